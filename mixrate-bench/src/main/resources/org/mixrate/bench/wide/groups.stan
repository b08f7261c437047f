data {
  int N;
  int J;
  array[N] int group;
  vector[N] t;
  array[N] int count;
}
parameters {
  real mu;
  real slope;
  real<lower=0> tau;
  vector[J] effect;
}
model {
  mu ~ normal(0, 2);
  slope ~ normal(0, 1);
  tau ~ normal(0, 1);
  effect ~ normal(mu, tau);
  for (n in 1:N) count[n] ~ poisson_log(effect[group[n]] + slope * t[n]);
}
