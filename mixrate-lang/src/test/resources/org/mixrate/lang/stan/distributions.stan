// The distributions: densities, both tails and truncation.
data {
  int which;
}
transformed data {
  array[3] int ks = {3, 1, 7};
  array[3] int flips = {1, 0, 1};
  array[3] int ys = {3, 1, 2};
  array[3] real xs = {-0.4, 0.1, 0.9};
  matrix[3, 2] X = [[1, 0.5], [-2, 0], [0.3, 1]];
}
parameters {
  real a, b;
  real<lower=0> s;
  real<lower=0, upper=1> p;
  vector[3] v;
}
model {
  vector[3] w = exp(reverse(v) + b);
  vector[3] q = inv_logit(v + a);
  vector[3] theta = softmax(v);
  vector[2] cuts = [b, b + s]';
  matrix[3, 3] L = [[s, 0, 0], [a, 1 + p, 0], [b, v[1], 2]];
  matrix[3, 3] S = tcrossprod(L);
  matrix[3, 3] C = quad_form_diag(S, inv_sqrt(diagonal(S)));
  if (which == 1) target += normal_lpdf(v | a, s) + 2 * normal_lcdf(v | a, s) + 3 * normal_lccdf(v | a, s);
  if (which == 2) target += std_normal_lpdf(v) + 2 * std_normal_lcdf(v) + 3 * std_normal_lccdf(v);
  if (which == 3) target += student_t_lpdf(v | 2 + s, a, p) + 2 * student_t_lcdf(v | 2 + s, a, p) + 3 * student_t_lccdf(v | 2 + s, a, p);
  if (which == 4) target += cauchy_lpdf(v | a, s) + 2 * cauchy_lcdf(v | a, s) + 3 * cauchy_lccdf(v | a, s);
  if (which == 5) target += logistic_lpdf(v | a, s) + 2 * logistic_lcdf(v | a, s) + 3 * logistic_lccdf(v | a, s);
  if (which == 6) target += double_exponential_lpdf(v | a, s) + 2 * double_exponential_lcdf(v | a, s) + 3 * double_exponential_lccdf(v | a, s);
  if (which == 7) target += gumbel_lpdf(v | a, s) + 2 * gumbel_lcdf(v | a, s) + 3 * gumbel_lccdf(v | a, s);
  if (which == 8) target += exp_mod_normal_lpdf(v | a, s, p) + 2 * exp_mod_normal_lcdf(v | a, s, p) + 3 * exp_mod_normal_lccdf(v | a, s, p);
  if (which == 9) target += lognormal_lpdf(w | a, s) + 2 * lognormal_lcdf(w | a, s) + 3 * lognormal_lccdf(w | a, s);
  if (which == 10) target += exponential_lpdf(w | s) + 2 * exponential_lcdf(w | s) + 3 * exponential_lccdf(w | s);
  if (which == 11) target += gamma_lpdf(w | s, 1 + p) + 2 * gamma_lcdf(w | s, 1 + p) + 3 * gamma_lccdf(w | s, 1 + p);
  if (which == 12) target += inv_gamma_lpdf(w | s, p) + 2 * inv_gamma_lcdf(w | s, p) + 3 * inv_gamma_lccdf(w | s, p);
  if (which == 13) target += chi_square_lpdf(w | s) + 2 * chi_square_lcdf(w | s) + 3 * chi_square_lccdf(w | s);
  if (which == 14) target += inv_chi_square_lpdf(w | s) + 2 * inv_chi_square_lcdf(w | s) + 3 * inv_chi_square_lccdf(w | s);
  if (which == 15) target += scaled_inv_chi_square_lpdf(w | s, p) + 2 * scaled_inv_chi_square_lcdf(w | s, p) + 3 * scaled_inv_chi_square_lccdf(w | s, p);
  if (which == 16) target += weibull_lpdf(w | s, p) + 2 * weibull_lcdf(w | s, p) + 3 * weibull_lccdf(w | s, p);
  if (which == 17) target += frechet_lpdf(w | s, p) + 2 * frechet_lcdf(w | s, p) + 3 * frechet_lccdf(w | s, p);
  if (which == 18) target += rayleigh_lpdf(w | s) + 2 * rayleigh_lcdf(w | s) + 3 * rayleigh_lccdf(w | s);
  if (which == 19) target += pareto_lpdf(1 + w | p, s) + 2 * pareto_lcdf(1 + w | p, s) + 3 * pareto_lccdf(1 + w | p, s);
  if (which == 20) target += pareto_type_2_lpdf(w | -p, s, p) + 2 * pareto_type_2_lcdf(w | -p, s, p) + 3 * pareto_type_2_lccdf(w | -p, s, p);
  if (which == 21) target += beta_lpdf(q | s, 1 + p) + 2 * beta_lcdf(q | s, 1 + p) + 3 * beta_lccdf(q | s, 1 + p);
  if (which == 22) target += beta_proportion_lpdf(q | p, s) + 2 * beta_proportion_lcdf(q | p, s) + 3 * beta_proportion_lccdf(q | p, s);
  if (which == 23) target += uniform_lpdf(v | -1 - s, 1 + p) + 2 * uniform_lcdf(v | -1 - s, 1 + p) + 3 * uniform_lccdf(v | -1 - s, 1 + p);
  if (which == 24) target += bernoulli_lpmf(flips | p) + 2 * bernoulli_lcdf(flips | p) + 3 * bernoulli_lccdf(0 | p);
  if (which == 25) target += binomial_lpmf(ks | 9, q) + 2 * binomial_lcdf(ks | 9, q) + 3 * binomial_lccdf(ks | 9, q);
  if (which == 26) target += poisson_lpmf(ks | w) + 2 * poisson_lcdf(ks | w) + 3 * poisson_lccdf(ks | w);
  if (which == 27) target += neg_binomial_lpmf(ks | s, p) + 2 * neg_binomial_lcdf(ks | s, p) + 3 * neg_binomial_lccdf(ks | s, p);
  if (which == 28) target += neg_binomial_2_lpmf(ks | w, s) + 2 * neg_binomial_2_lcdf(ks | w, s) + 3 * neg_binomial_2_lccdf(ks | w, s);
  if (which == 29) target += skew_normal_lpdf(v | a, s, b) + skew_double_exponential_lpdf(v | a, s, p) + loglogistic_lpdf(w | s, p) + normal_cdf(v | a, s);
  if (which == 30) target += bernoulli_logit_lpmf(flips | v) + binomial_logit_lpmf(ks | {3, 4, 7}, v) + beta_binomial_lpmf(ks | 9, s, w) + poisson_log_lpmf(ks | v) + neg_binomial_2_log_lpmf(ks | v, s) + discrete_range_lpmf(ks | 1, 9);
  if (which == 31) target += normal_lpdf(xs | v', w) + normal_lpdf(a | v, 2) + normal_lpdf(ks | a, s) + gamma_lpdf(2 | w, s) + poisson_lpmf(0 | w) + binomial_lpmf({0, 5} | 5, p);
  if (which == 32) target += gamma_lcdf(300 + 20 * a | 300 * (1 + p / 10), 1) + beta_lccdf(p | 200 + s, 150) + student_t_lccdf(0 | 3, 0, 2.5) + student_t_lcdf(-30 * s | 4, a, 1) + poisson_lccdf(60 | 40 + s);
  if (which == 33) a ~ normal(b, s) T[-2, 3];
  if (which == 34) v ~ normal(a, s) T[-2, ];
  if (which == 35) v ~ cauchy(q, s) T[, 1 + p];
  if (which == 36) { s ~ gamma(2 + p, 3) T[0.1, 9]; s ~ student_t(3, a, 2) T[0, ]; }
  if (which == 37) { ks[1] ~ poisson(s) T[2, 8]; ks ~ poisson(w) T[1, ]; ks[2] ~ binomial(9, p) T[, 5]; }
  if (which == 38) { s ~ lognormal(b, 1) T[0, ]; }
  if (which == 39) target += multi_normal_lpdf(v | q, S) + multi_normal_lpdf({v, w} | q, S) + multi_normal_lpdf(v' | {q', w'}, S);
  if (which == 40) target += multi_normal_cholesky_lpdf({v, w} | {q, v}, L) + multi_normal_prec_lpdf({v, w} | q, S);
  if (which == 41) target += multi_student_t_lpdf({v, w} | 2 + s, q, S) + multi_student_t_cholesky_lpdf(v | 4, q, L);
  if (which == 42) target += lkj_corr_lpdf(C | s) + lkj_corr_lpdf(C | 1) + lkj_corr_cholesky_lpdf(cholesky_decompose(C) | 1 + p);
  if (which == 43) target += wishart_lpdf(S | 3 + s, C) + 2 * inv_wishart_lpdf(S | 3 + p, C);
  if (which == 44) target += dirichlet_lpdf(theta | w) + dirichlet_lpdf({theta, reverse(theta)} | [1, 2, 0.5]');
  if (which == 45) target += categorical_lpmf(2 | theta) + categorical_lpmf(ys | theta) + categorical_logit_lpmf(ys | v) + categorical_logit_lpmf(3 | w);
  if (which == 46) target += multinomial_lpmf({2, 0, 5} | theta) + multinomial_logit_lpmf(ks | v) + dirichlet_multinomial_lpmf({2, 0, 5} | w);
  if (which == 47) target += ordered_logistic_lpmf(ys | v, cuts) + ordered_logistic_lpmf(2 | a, cuts) + ordered_probit_lpmf(ys | v, cuts) + ordered_logistic_lpmf(ys | v, {cuts, cuts + 1, 2 * cuts});
  if (which == 48) target += normal_id_glm_lpdf(w | X, a, v[:2], s) + bernoulli_logit_glm_lpmf(flips | X, q, v[:2]) + poisson_log_glm_lpmf(ks | X, a, v[2:]) + neg_binomial_2_log_glm_lpmf(ks | X, a, v[2:], s) + binomial_logit_glm_lpmf(ks | 9, X, b, v[:2]) + bernoulli_logit_glm_lpmf(flips | X[1], a, v[:2]);
  if (which == 49) target += ordered_logistic_glm_lpmf(ys | X, v[:2], cuts) + categorical_logit_glm_lpmf(ys | X, v, append_row(w', q'));
  if (which == 50) target += hmm_marginal(append_row(v', w'), [[p, 1 - p], [q[1], 1 - q[1]]], [q[2], 1 - q[2]]');
  if (which == 51) { v ~ multi_normal(q, S); theta ~ dirichlet(w); ys ~ categorical(theta); flips ~ bernoulli_logit_glm(X, a, v[:2]); C ~ lkj_corr(2); }
  if (which == 52) { flips ~ bernoulli(inv_logit(v)); ks ~ poisson(exp(v)); log(w) ~ normal(a, s); 1 ~ bernoulli(p); q ~ beta(1, 1); -a ~ uniform(-5, 5); }
}
