// The chance of heads, after 6 heads in 10 tosses.
parameters {
  real<lower=0, upper=1> theta;
}
model {
  6 ~ binomial(10, theta);
}
