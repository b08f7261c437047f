// Draws of vectors and matrices, from draws of single numbers.

vector scores__(int n) { return to_vector(normal_rng(zeros_vector(n), 1)); }
vector multi_normal_cholesky_rng(any mu, matrix L) { return to_vector(mu) + lower__(L) * scores__(rows(L)); }
any multi_normal_rng(any mu, matrix Sigma) { return multi_normal_cholesky_rng(mu, cholesky_decompose(Sigma)); }
vector multi_normal_prec_rng(any mu, matrix Omega) {
  return to_vector(mu) + solve_upper__(cholesky_decompose(Omega)', scores__(rows(Omega)));
}
any multi_student_t_rng(real nu, any mu, matrix Sigma) {
  return multi_student_t_cholesky_rng(nu, mu, cholesky_decompose(Sigma));
}
vector multi_student_t_cholesky_rng(real nu, any mu, matrix L) {
  return to_vector(mu) + multi_normal_cholesky_rng(zeros_vector(size(mu)), L) * sqrt(nu / chi_square_rng(nu));
}
vector dirichlet_rng(vector alpha) {
  any weights = to_vector(gamma_rng(alpha, 1));
  return weights / sum(weights);
}
int categorical_rng(vector theta) {
  real u = uniform_rng(0, 1);
  int k = 1;
  simplex_check__(theta);
  if (is_data__(sum(theta))) {
    // The rarest categories go first, where a search of the draw's tails finds them.
    array[size(theta)] int order = sort_indices_asc(theta);
    real edge = 0;
    k = order[1];
    for (i in 2:size(theta)) {
      edge += theta[order[i - 1]];
      k += (u > edge) * (order[i] - order[i - 1]);
    }
    return k;
  }
  for (edge in cumulative_sum(theta[:(size(theta) - 1)])) k += u > edge;
  return k;
}
int categorical_logit_rng(vector beta) { return categorical_rng(softmax(beta)); }
array[] int multinomial_rng(vector theta, int N) {
  array[size(theta)] int counts;
  int left = N;
  simplex_check__(theta);
  for (k in 1:(size(theta) - 1)) {
    counts[k] = binomial_rng(left, theta[k] == 0 ? 0 : theta[k] / sum(theta[k:]));
    left -= counts[k];
  }
  counts[size(theta)] = left;
  return counts;
}
// Bartlett's decomposition.
matrix wishart_rng(real nu, matrix S) {
  any A = identity_matrix(rows(S));
  for (i in 1:rows(S)) {
    A[i, :(i - 1)] = scores__(i - 1)';
    A[i, i] = sqrt(chi_square_rng(nu - i + 1));
  }
  return tcrossprod(cholesky_decompose(S) * A);
}
matrix inv_wishart_rng(real nu, matrix S) { return inverse_spd(wishart_rng(nu, inverse_spd(S))); }
// A draw from q that equals the draw k from p as often as any can. Otherwise it comes from the excess of q over p.
// In a branch that the first chain does not take, p need not be a law, and k then tells nothing.
int categorical_partner__(vector p, vector q, int k) {
  real u = uniform_rng(0, 1);
  real over = u * p[k] - q[k];
  vector[size(p)] edges = cumulative_sum(fmax(q - p, 0));
  int other = 1;
  int alone = 1;
  for (edge in edges[:(size(p) - 1)]) other += over * edges[size(p)] >= edge * (p[k] - q[k]);
  for (edge in cumulative_sum(q[:(size(p) - 1)])) alone += u > edge;
  return abs(sum(p) - 1) < 1e-7 && sum(abs(p)) < 1 + 1e-7 ? (over <= 0 ? k : other) : alone;
}
matrix lkj_corr_rng(int K, real eta) { return tcrossprod(lkj_corr_cholesky_rng(K, eta)); }
// By the partial correlations of a vine (Lewandowski, Kurowicka and Joe 2009).
matrix lkj_corr_cholesky_rng(int K, real eta) {
  matrix[K, K] Y;
  require_positive__(eta, "needs eta > 0");
  for (i in 2:K) for (j in 1:(i - 1)) Y[i, j] = logit(beta_rng(eta + (K - 1 - j) / 2.0, eta + (K - 1 - j) / 2.0)) / 2;
  return from_partial_correlations__(Y);
}

array[] vector multi_normal_cholesky_rng(array[] any mu, matrix L) {
  array[size(mu)] vector[rows(L)] draws;
  for (n in 1:size(mu)) draws[n] = multi_normal_cholesky_rng(mu[n], L);
  return draws;
}
array[] vector multi_student_t_cholesky_rng(real nu, array[] any mu, matrix L) {
  array[size(mu)] vector[rows(L)] draws;
  for (n in 1:size(mu)) draws[n] = multi_student_t_cholesky_rng(nu, mu[n], L);
  return draws;
}

array[] int multinomial_logit_rng(vector beta, int N) { return multinomial_rng(softmax(beta), N); }
array[] int dirichlet_multinomial_rng(vector alpha, int N) { return multinomial_rng(dirichlet_rng(alpha), N); }
array[] int bernoulli_logit_glm_rng(any x, vector alpha, vector beta) {
  return bernoulli_logit_rng(predictor__(x, alpha, beta));
}
int category__(real latent, vector c) {
  int k = 1;
  ordered_check__(c);
  real size = abs(latent);
  require__(size, "needs parameters that are numbers");
  for (cut in c) k += latent > cut;
  return k;
}
int ordered_logistic_rng(real eta, vector c) { return category__(logistic_rng(eta, 1), c); }
int ordered_probit_rng(real eta, vector c) { return category__(normal_rng(eta, 1), c); }
// Forward filtering, backward sampling.
array[] int hmm_latent_rng(matrix log_omega, matrix Gamma, vector rho) {
  any alpha = filtered__(log_omega, Gamma, rho);
  array[cols(alpha)] int states;
  for (back in 1:cols(alpha)) {
    int n = cols(alpha) + 1 - back;
    any weights = back == 1 ? alpha[:, n] : alpha[:, n] .* Gamma[:, states[n + 1]];
    states[n] = categorical_rng(weights / sum(weights));
  }
  return states;
}
