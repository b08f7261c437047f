// Where the compiler does what its manual does not say, or a type decides a value.
functions {
  real max(real a, real b) { return a + 3 * b; }
  real choose(real n, real k) { return n - k; }
  real part(array[] real y, int from, int to, real mu) { return normal_lpdf(y | mu, 1); }
  real sink(real x, int n) { return n == 0 ? x : sin(x) + sink(0.99 * x, n - 1); }
}
data {
  int which;
}
transformed data {
  int seven = 7;
  real wide = 3;
  array[3] int counts = {3, 0, 5};
  matrix[2, 2] D = [[2, 0.5], [0.5, 1]];
}
parameters {
  real a, b;
  vector[3] v;
  matrix[2, 3] M;
}
transformed parameters {
  real narrow = 0.5;
}
model {
  if (which == 1) {
    real total = 0;
    for (x in M) total = 0.5 * total + x;
    target += total;
  }
  if (which == 2) {
    vector[3] w = v;
    for (x in w) {
      w[3] = a * x;
      target += square(x);
    }
    for (x in 2 * w) {
      w[3] = b;
      target += sin(x);
    }
  }
  if (which == 3) target += (seven ./ 2) * a + ((seven .* 3) / 2) * b + (seven .^ 2) / 2 * v[1] + (-seven ./ 2) * v[2];
  if (which == 4) target += max(seven, 2) / 2 * a + max(seven, 2.0) * b + choose(seven, 2) / 2 * v[1] + choose(7.0, 2) * v[2];
  if (which == 5) target += (choose(60000, 2) - 1799970000) * a + (choose(2000000000, 1) - 1999999999) * b + choose(33, 16) % 1000 * v[1] + choose(3, 5) * v[2] + choose(0, 0) * v[3];
  if (which == 6) {
    target += (seven > 0 ? 1 : ones_int_array(2)[1]) / 2 * a + (seven > 0 ? 3 : sort_indices_asc(counts)[1]) / 2 * b;
    target += (seven > 0 ? 1 : reduce_sum(part, {1.0, 2.0}, 1, a)) / 2 * v[1];
  }
  if (which == 7) {
    real local = 2;
    if (a > 0) b ~ normal(0, local);
    else b ~ normal(0, narrow);
    if (b > 0) v ~ normal(0, wide * size(v));
    if (v[1] > 0) 1.5 ~ exponential(2 * local);
  }
  if (which == 8) target += sink(a, 500);
  if (which == 9) {
    if (a > 0) b ~ student_t(4, v[1], wide);
    else b ~ cauchy(v[1], exp(v[2]));
    if (b > 0) counts ~ poisson_log(v);
    if (v[1] > 0) exp(a) ~ gamma(wide, 2);
    if (v[2] > 0) exp(b) ~ weibull(wide, exp(a));
    if (v[3] > 0) counts ~ binomial(seven, inv_logit(a));
  }
  if (which == 10) {
    if (a > 0) b ~ logistic(v[1], wide) T[-2, 4];
  }
  if (which == 11) target += sum(quad_form_sym(D, M) .* (M' * M)) + quad_form_sym(D, v[:2]);
}
