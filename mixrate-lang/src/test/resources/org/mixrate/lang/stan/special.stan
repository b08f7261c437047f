// Functions that Java code works out, later tails and signatures, and tuples.
functions {
  tuple(real, tuple(vector, int)) split(vector x, real cut) {
    if (x[1] > cut) return (1, (2 * x, 3));
    return (x[2], (-x, 5));
  }
  real weigh(array[] tuple(real, vector) pairs) {
    real total = 0;
    for (pair in pairs) total = total / 2 + pair.1 * sum(sin(pair.2));
    return total;
  }
}
data {
  int which;
}
transformed data {
  matrix[3, 3] W = [[1, 2, -1], [0.5, -3, 1], [2, 0.25, 4]];
  array[3] int counts = {3, 1, 2};
}
parameters {
  real a, b;
  vector[3] v;
  tuple(real<lower=0>, simplex[3]) t;
  matrix[3, 3] M;
}
model {
  vector[3] p = exp(v);
  if (which == 1) {
    matrix[3, 3] Q = eigenvectors_sym(M + M');
    target += W .* (diag_post_multiply(Q, sin(eigenvalues_sym(M + M'))) * Q') + square(Q) .* W';
  }
  if (which == 2) {
    tuple(matrix[3, 3], vector[3]) e = eigendecompose_sym(M * M');
    target += dot_product(square(e.1' * v), e.2) + eigenvalues_sym(W + W')[1] * a;
  }
  if (which == 3) target += W .* matrix_exp(3 * M) + matrix_exp_multiply(M, W) + scale_matrix_exp_multiply(a, W, M);
  if (which == 4) {
    for (n in {-3, 0, 1, 8, 60}) for (x in {-2.0, 0.01, 9.0, 40.0}) target += bessel_first_kind(n, x * p[1]) * (n + x);
    target += bessel_first_kind(counts, v) + 1e30 * bessel_first_kind(22, p);
  }
  if (which == 5) for (n in {-3, 0, 1, 8}) for (x in {4.0, 12.0, 400.0}) target += atan(bessel_second_kind(n, x * p));
  if (which == 6) {
    for (n in {-3, 0, 1, 8}) for (x in {-2.0, 0.01, 90.0}) target += log(abs(modified_bessel_first_kind(n, x * p)));
  }
  if (which == 7) for (n in {-3, 0, 1, 40}) for (x in {0.01, 2.0, 90.0}) target += log(modified_bessel_second_kind(n, x * p));
  if (which == 8) {
    for (x in {0.1, 3.0, 30.0}) target += log_modified_bessel_first_kind(3 * t.1, x * p) + log_modified_bessel_first_kind(0, x * p);
  }
  if (which == 9) target += wiener_lpdf({0.7, 1.2, 4.0} | p, inv_logit(a) / 2, inv_logit(b), M[1]);
  if (which == 10) target += wiener_lpdf(1.1 | p[1], inv_logit(a) / 2, inv_logit(b), M[1, 1], t.1, 1e-12);
  if (which == 11) {
    target += wiener_lpdf(0.8 | p[1], inv_logit(a) / 2, inv_logit(b), M[1, 1], t.1, t.2[1] / 2, p[2] / 3, 1e-8);
  }
  if (which == 12) {
    target += skew_normal_lcdf(v | a, t.1 + 1, b) + 2 * skew_normal_lccdf(v | a, t.1 + 1, b) + sum(owens_t(v, p));
  }
  if (which == 13) target += von_mises_lcdf(3 * v | 4 * a, t.1) + 2 * von_mises_lccdf(3 * v | b, 2 * t.1);
  if (which == 14) {
    target += skew_double_exponential_lcdf(v | a, t.1, inv_logit(b)) + 2 * skew_double_exponential_lccdf(v | a, t.1, inv_logit(b));
  }
  if (which == 15) target += beta_binomial_lcdf(counts | 5, p, t.1) + 2 * beta_binomial_lccdf(counts | 5, p, t.1);
  if (which == 16) {
    target += categorical_logit_glm_lpmf(2 | W, v, M) + categorical_logit_glm_lpmf(counts | M[1], v, W);
    target += categorical_logit_glm_lpmf(3 | v', p, M) + ordered_logistic_glm_lpmf(2 | M, v, cumulative_sum(p));
  }
  if (which == 17) target += dot_product(to_vector(choose(6, counts)), v) + sum(lmgamma(counts, p + 1) + gamma_p(1.5, p));
  if (which == 18) {
    array[2] tuple(real, vector[3]) pairs = {(a, v), (2, t.2)};
    tuple(real, tuple(vector[3], int)) parts = split(v, a);
    real first;
    int last;
    (first, (pairs[2].2, last)) = split(p, 1);
    (first, pairs[1].1) = (pairs[1].1, first);
    if (b > 0) pairs[1] = pairs[2];
    target += weigh(pairs) + parts.1 / 2 * parts.2.1[3] + first * last + split(v, b).2.2 * b;
  }
}
