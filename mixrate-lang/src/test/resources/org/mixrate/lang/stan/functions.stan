// The functions of numbers and containers.
functions {
  real weigh(vector v) {
    real total = 0;
    for (i in 1:size(v)) total += sin(i + v[i]);
    return total;
  }
  real weigh(matrix m) { return weigh(to_vector(m)) + 0.1 * rows(m); }
}
data {
  int which;
}
transformed data {
  array[3] int ks = {3, 1, 7};
  array[3] real xs = {-0.4, 0.1, 0.9};
  array[3] vector[2] points = {[0, 1]', [0.5, 0.2]', [-0.3, 0.4]'};
  matrix[2, 3] D = [[1, 0, -2], [0, 3, 0]];
}
parameters {
  real a, b;
  real<lower=0> s;
  real<lower=0, upper=1> p;
  vector[4] v;
  matrix[2, 3] M;
}
model {
  matrix[3, 3] S = add_diag(M' * M, s);
  matrix[3, 3] G = append_row(M, [a, 2 + b, p * s]);
  if (which == 1) target += exp2(a) + expm1(b) + log2(p) + log10(s) + log1p(p) + log1m(p) + cbrt(a) + inv(s) + inv_sqrt(s) + inv_square(s) + hypot(a, b) + fma(a, b, s);
  if (which == 2) target += fmin(a, b) + fmax(a, p) + fdim(a, b) + step(a) * b + floor(3 * a) * b + ceil(3 * a) * b + round(3 * a) * b + trunc(3 * a) * b + fmod(5 * s, p) + abs(a) + min(ks[1], 2) * a + max(ks[1], 2) * b;
  if (which == 3) target += tan(a) + asin(p) + acos(p) + atan(a) + atan2(a, b) + sinh(a) + cosh(b) + asinh(a) + acosh(1 + s) + atanh(p) + erf(a) + erfc(b) + Phi(a) + Phi_approx(b) + inv_cloglog(a);
  if (which == 4) target += tgamma(s) + lgamma(s) + digamma(s) + lbeta(s, p) + beta(s, p) + lchoose(5 + s, p) + log_rising_factorial(s, p) + log_falling_factorial(s + 3, p) + lmgamma(3, s + 2) + choose(6, 2) * a;
  if (which == 5) target += logit(p) + log_inv_logit(a) + log1m_inv_logit(b) + log1p_exp(a) + log1m_exp(-s) + log_sum_exp(a, b) + log_diff_exp(a + s, a) + log_mix(p, a, b) + lmultiply(a, s) + log_inv_logit_diff(a + s, a);
  if (which == 6) target += inv_Phi(p) + inv_Phi(p * 1e-12) + weigh(inv_Phi(inv_logit(v))) + log2() * a + log10() * b + e() * p + sqrt2() * s + int_step(a) * b;
  if (which == 7) target += weigh(exp(v)) + weigh(inv_logit(M)) + weigh(to_vector(square({a, b}))) + weigh(pow(exp(v), v)) + weigh(fmax(v, a)) + weigh(log(to_vector(ks))) * a;
  if (which == 8) target += sum(v) + prod(v) + mean(M) + variance(v) + sd(M) + min(v) + max(M) + log_sum_exp(v) + log_sum_exp(M) + mean(ks) * a + sum(ks) * b + prod(ks) * p + max(ks) / 2 * s + sd(ks) * a;
  if (which == 9) target += dot_self(v) + dot_product(v, reverse(v)) + dot_product(M[1], v[:3]) + norm1(v) + norm2(v) + distance(v[:3], M[2]) + squared_distance(v, 2 * v);
  if (which == 10) target += weigh(cumulative_sum(v)) + weigh(softmax(v)) + weigh(log_softmax(v)) + weigh(sort_asc(v)) + weigh(sort_desc(v)) + weigh(v[sort_indices_asc({2.5, 0.1, 7.0})]) + weigh(v[sort_indices_desc(ks)]) + rank(ks, 1) * a;
  if (which == 11) target += weigh(head(v, 2)) + weigh(tail(v, 3)) + weigh(segment(v, 2, 2)) + weigh(col(M, 2)) + weigh(row(M, 2)') + weigh(block(M, 1, 2, 2, 2)) + weigh(sub_col(M, 2, 3, 1)) + weigh(sub_row(M, 2, 2, 2)');
  if (which == 12) target += weigh(rep_vector(a, 3)) + weigh(rep_row_vector(b, 2)') + weigh(rep_matrix(a, 2, 3)) + weigh(rep_matrix(v, 2)) + weigh(rep_matrix(v', 3)) + weigh(to_matrix(rep_array(b, 2, 3)));
  if (which == 13) target += weigh(to_matrix(v, 2, 2)) + weigh(to_matrix(M, 3, 2)) + weigh(to_matrix(to_array_1d(M), 3, 2, 0)) + weigh(to_row_vector(M)') + weigh(to_vector(to_array_1d(to_array_2d(M)))) + weigh(to_matrix(v')) + weigh(to_vector(to_array_1d({{a, b}, {p, s}})));
  if (which == 14) target += weigh(append_row(v, a)) + weigh(append_row(v, v)) + weigh(append_row(M, M[1])) + weigh(append_row(v', v')) + weigh(append_col(M, v[:2])) + weigh(append_col(v, v)) + weigh(append_col(a, M[1])') + weigh(to_vector(append_array({a}, {b, p})));
  if (which == 15) target += size(M) * a + size({v, v}) * b + num_elements({v, v}) * p + rows(M) * v[1] + cols(M) * v[2] + dims({M})[3] * v[3] + size(dims(v)) * v[4] + rows(v') * s;
  if (which == 16) target += weigh(linspaced_vector(4, 1, 2) .* v) + weigh(one_hot_vector(4, 2) + v) + weigh(uniform_simplex(4) + zeros_vector(4) + ones_vector(4) .* v) + weigh(to_vector(linspaced_int_array(4, 1, 9)) .* v) + weigh(to_vector(linspaced_int_array(4, 1, 3)) .* v) + linspaced_vector(1, 2, 5)[1] * a;
  if (which == 17) target += weigh(diag_matrix(v)) + weigh(diagonal(M)) + trace(S) + weigh(add_diag(M, a)) + weigh(add_diag(S, v[:3])) + weigh(diag_pre_multiply(v[:2], M)) + weigh(diag_post_multiply(M, v[2:])) + weigh(quad_form_diag(S, v[:3])) + weigh(identity_matrix(2) * a);
  if (which == 18) target += weigh(crossprod(M)) + weigh(tcrossprod(M)) + weigh(multiply_lower_tri_self_transpose(G)) + quad_form(G, v[:3]) + weigh(quad_form(G, M')) + weigh(quad_form_sym(S, M')) + trace_quad_form(G, M') + weigh(symmetrize_from_lower_tri(G));
  if (which == 19) target += weigh(rows_dot_product(M, exp(M))) + weigh(columns_dot_product(M, exp(M))') + weigh(rows_dot_self(M)) + weigh(columns_dot_self(M)') + weigh(rows_dot_product(v, v));
  if (which == 20) target += weigh(cholesky_decompose(S)) + weigh(mdivide_left_tri_low(S, v[:3])) + weigh(mdivide_right_tri_low(M, S)) + weigh(mdivide_left_spd(S, M')) + weigh(mdivide_right_spd(M[1], S)') + weigh(inverse_spd(S)) + weigh(chol2inv(cholesky_decompose(S))) + log_determinant_spd(S);
  if (which == 21) target += weigh(inverse(G)) + determinant(G) + log_determinant(G) + weigh(G \ v[:3]) + weigh(M / G) + weigh(matrix_power(G, 3)) + weigh(inverse([[0, 1], [a, 0]]));
  if (which == 22) target += weigh(qr_thin_Q(M')) + weigh(qr_thin_R(M'));
  if (which == 23) target += weigh(gp_exp_quad_cov(xs, s, p)) + weigh(gp_exp_quad_cov(xs, {0.2, a}, s, p)) + weigh(gp_exp_quad_cov(points, s, p)) + weigh(gp_exp_quad_cov(points, s, {p, s}));
  if (which == 24) target += weigh(gp_matern32_cov(xs, s, p)) + weigh(gp_matern52_cov(xs, s, p)) + weigh(gp_exponential_cov(points, s, p)) + weigh(gp_periodic_cov(xs, s, p, 1 + s));
  if (which == 25) target += weigh(csr_matrix_times_vector(2, 3, csr_extract_w(D), csr_extract_v(D), csr_extract_u(D), v[:3]));
  if (which == 26) target += log_mix(softmax(v), exp(v)) + log_mix(softmax(v), {v, exp(v)}) + log_mix({p, 1 - p}, {a, b});
}
