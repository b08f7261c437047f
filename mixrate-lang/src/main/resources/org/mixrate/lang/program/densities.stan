// Distributions of vectors and matrices, and those whose parameters are vectors.

// Variates less their locations, one in each row. Either may be a vector or an array of vectors.
matrix residuals__(any y, any mu) {
  any Y = as_rows__(y);
  any M = as_rows__(mu);
  if (rows(M) == 1) return Y - rep_matrix(M[1], rows(Y));
  return (rows(Y) == 1 ? rep_matrix(Y[1], rows(M)) : Y) - M;
}
real multi_normal_lpdf(any y, any mu, matrix Sigma) {
  return multi_normal_cholesky_lpdf(y | mu, cholesky_decompose(Sigma));
}
real multi_normal_cholesky_lpdf(any y, any mu, matrix L) {
  any Z = mdivide_left_tri_low(L, residuals__(y, mu)');
  return std_normal_lpdf(to_vector(Z)) - cols(Z) * sum(log(diagonal(L)));
}
real multi_normal_prec_lpdf(any y, any mu, matrix Omega) {
  any L = cholesky_decompose(Omega);
  any Z = residuals__(y, mu) * L;
  return std_normal_lpdf(to_vector(Z)) + rows(Z) * sum(log(diagonal(L)));
}
real multi_student_t_lpdf(any y, real nu, any mu, matrix Sigma) {
  return multi_student_t_cholesky_lpdf(y | nu, mu, cholesky_decompose(Sigma));
}
real multi_student_t_cholesky_lpdf(any y, real nu, any mu, matrix L) {
  any Z = mdivide_left_tri_low(L, residuals__(y, mu)');
  real k = rows(L);
  require_positive__(nu, "needs nu > 0");
  return cols(Z) * (log_rising_ratio__(nu / 2, k / 2) - k / 2 * log(2 * pi()) - sum(log(diagonal(L))))
      - sum((nu + k) / 2 * log1p(columns_dot_self(Z) / nu));
}

// By Legendre's duplication formula, 2^(2h - 1) B(h, h) is B(h, 1/2), which has no huge terms to cancel.
real lkj_constant__(int K, real eta) {
  real total = 0;
  require_positive__(eta, "needs eta > 0");
  for (k in 1:(K - 1)) total -= k * lbeta(eta + (k - 1) / 2.0, 0.5);
  return total;
}
real lkj_corr_lpdf(matrix y, real eta) {
  corr_matrix_check__(y);
  return lkj_constant__(rows(y), eta) + (eta - 1) * log_determinant_spd(y);
}
real lkj_corr_cholesky_lpdf(matrix L, real eta) {
  int K = rows(L);
  real total = lkj_constant__(K, eta);
  for (k in 2:K) total += (K - k + 2 * eta - 2) * log(L[k, k]);
  return total;
}

real lmgamma(int K, real x) {
  real total = K * (K - 1) / 4.0 * log(pi());
  for (k in 1:K) total += lgamma(x + (1 - k) / 2.0);
  return total;
}
// The density of A A' under a Wishart law of scale B B', but for the power of A's determinant.
real wishart_core__(matrix A, real nu, matrix B) {
  int K = rows(A);
  require_positive__(nu - K + 1, "needs nu > K - 1");
  any T = mdivide_left_tri_low(B, A);
  any logs = log(diagonal(A)) - log(diagonal(B));
  if (is_data__(nu)) return -dot_self(T) / 2 - nu * K / 2 * log(2) - lmgamma(K, nu / 2) + nu * sum(logs);
  // Bartlett's decomposition: half the squares on the diagonal are gamma variates, whose density keeps its digits at a huge nu.
  real total = -K * (K - 1) / 4.0 * log(pi());
  for (k in 1:K) {
    real log_half = 2 * logs[k] - log(2);
    total += gamma_kernel__((nu + 1 - k) / 2, square(T[k, k]) / 2, log_half) + (k - 1) / 2.0 * log_half;
    if (k > 1) total -= dot_self(T[k, 1:(k - 1)]) / 2;
  }
  return total;
}
real wishart_lpdf(matrix W, real nu, matrix S) {
  any L = cholesky_decompose(W);
  return wishart_core__(L, nu, cholesky_decompose(S)) - (rows(W) + 1) * sum(log(diagonal(L)));
}
real inv_wishart_lpdf(matrix W, real nu, matrix S) {
  any L = cholesky_decompose(W);
  return wishart_core__(cholesky_decompose(S), nu, L) - (rows(W) + 1) * sum(log(diagonal(L)));
}

real dirichlet_lpdf(any theta, any alpha) {
  any T = as_rows__(theta);
  any A = as_rows__(alpha);
  real total = 0;
  if (cols(T) != cols(A) || (rows(T) != rows(A) && min(rows(T), rows(A)) != 1)) {
    fatal_error("has sizes that do not match: ", theta, " and ", alpha);
  }
  require_positive__(A, "needs alpha > 0");
  for (n in 1:max(rows(T), rows(A))) {
    any t = T[min(n, rows(T))]';
    any a = A[min(n, rows(A))]';
    simplex_check__(t);
    real whole = sum(a);
    if (is_data__(a)) total += lgamma(whole) - sum(lgamma(a)) + sum(lmultiply(a - 1, t));
    else total += sum(dirichlet_part__(a, whole, t)) - gamma_peak__(whole);
  }
  return total;
}

void categories__(any y, int K) {
  if (size(y) > 0 && (min(y) < 1 || max(y) > K)) {
    reject("needs a variate from 1 to ", K, ", but one is ", min(y) < 1 ? min(y) : max(y));
  }
}
real categorical_lpmf(any y, vector theta) {
  simplex_check__(theta);
  categories__(y, size(theta));
  return sum(log(theta[y]));
}
real categorical_logit_lpmf(any y, vector beta) {
  categories__(y, size(beta));
  return sum(beta[y]) - size(y) * log_sum_exp(beta);
}
real count_terms__(array[] int y, vector log_theta) {
  real total = lgamma(sum(y) + 1);
  if (size(y) != size(log_theta)) fatal_error("has sizes that do not match: ", y, " and ", log_theta);
  require__(y, "needs counts that are not negative");
  for (k in 1:size(y)) if (y[k] > 0) total += y[k] * log_theta[k] - lgamma(y[k] + 1);
  return total;
}
real multinomial_lpmf(array[] int y, vector theta) {
  simplex_check__(theta);
  return count_terms__(y, log(theta));
}
real multinomial_logit_lpmf(array[] int y, vector beta) { return count_terms__(y, log_softmax(beta)); }
real dirichlet_multinomial_lpmf(array[] int y, vector alpha) {
  require_positive__(alpha, "needs alpha > 0");
  real total = sum(alpha);
  return count_terms__(y, log(alpha / total)) + sum(log_rising_ratio__(alpha, to_vector(y)))
      - log_rising_ratio__(total, sum(y));
}

// One element for each variate: of a list, or the same one for all.
real nth__(real x, int n, int count) { return x; }
real nth__(any x, int n, int count) {
  if (size(x) != count) fatal_error("has sizes that do not match: ", count, " variates and ", x);
  return x[n];
}
real ordinal__(int y, real eta, vector c, int probit) {
  int K = size(c) + 1;
  if (y == 1) return probit ? std_normal_lcdf(c[1] - eta) : log1m_inv_logit(eta - c[1]);
  if (y == K) return probit ? std_normal_lcdf(eta - c[K - 1]) : log_inv_logit(eta - c[K - 1]);
  if (probit) return log_normal_band__(eta - c[y], eta - c[y - 1], c[y] - c[y - 1]);
  return log_inv_logit(eta - c[y - 1]) + log1m_inv_logit(eta - c[y]) + log1m_exp(c[y - 1] - c[y]);
}
real ordinals__(int y, any eta, vector c, int probit) { return ordinals__(rep_array(y, size(eta)), eta, c, probit); }
real ordinals__(array[] int y, any eta, any c, int probit) {
  any C = as_rows__(c);
  vector[size(y)] terms;
  if (rows(C) != 1 && rows(C) != size(y)) fatal_error("has sizes that do not match: ", y, " and ", c);
  categories__(y, cols(C) + 1);
  for (n in 1:rows(C)) ordered_check__(C[n]');
  for (n in 1:size(y)) terms[n] = ordinal__(y[n], nth__(eta, n, size(y)), C[min(n, rows(C))]', probit);
  return sum(terms);
}
real ordered_logistic_lpmf(any y, any eta, any c) { return ordinals__(y, eta, c, 0); }
real ordered_probit_lpmf(any y, any eta, any c) { return ordinals__(y, eta, c, 1); }

// The linear predictor of a generalised linear model. One row of predictors serves every variate.
any predictor__(any x, any alpha, vector beta) { return alpha + x * beta; }
real normal_id_glm_lpdf(any y, any x, any alpha, vector beta, any sigma) {
  return normal_lpdf(y | predictor__(x, alpha, beta), sigma);
}
real bernoulli_logit_glm_lpmf(any y, any x, any alpha, vector beta) {
  return bernoulli_logit_lpmf(y | predictor__(x, alpha, beta));
}
real binomial_logit_glm_lpmf(any y, any N, any x, any alpha, vector beta) {
  return binomial_logit_lpmf(y | N, predictor__(x, alpha, beta));
}
real poisson_log_glm_lpmf(any y, any x, any alpha, vector beta) {
  return poisson_log_lpmf(y | predictor__(x, alpha, beta));
}
real neg_binomial_2_log_glm_lpmf(any y, any x, any alpha, vector beta, any phi) {
  return neg_binomial_2_log_lpmf(y | predictor__(x, alpha, beta), phi);
}
real ordered_logistic_glm_lpmf(any y, any x, vector beta, vector c) { return ordered_logistic_lpmf(y | x * beta, c); }
real categorical_logit_glm_lpmf(any y, row_vector x, vector alpha, matrix beta) {
  return categorical_logit_lpmf(y | alpha + (x * beta)');
}
real categorical_logit_glm_lpmf(int y, matrix x, vector alpha, matrix beta) {
  return categorical_logit_glm_lpmf(rep_array(y, rows(x)) | x, alpha, beta);
}
real categorical_logit_glm_lpmf(array[] int y, matrix x, vector alpha, matrix beta) {
  any eta = x * beta;
  vector[size(y)] terms;
  if (rows(x) != size(y)) fatal_error("has sizes that do not match: ", y, " and ", x);
  for (n in 1:size(y)) terms[n] = categorical_logit_lpmf(y[n] | alpha + eta[n]');
  return sum(terms);
}

// The forward algorithm. Each step is scaled to sum to 1.
real hmm_marginal(matrix log_omega, matrix Gamma, vector rho) {
  vector[size(rho)] alpha = rho;
  real total = 0;
  simplex_check__(rho);
  for (k in 1:rows(Gamma)) simplex_check__(Gamma[k]');
  for (n in 1:cols(log_omega)) {
    real shift = log_sum_exp(log_omega[:, n]);
    alpha = exp(log_omega[:, n] - shift) .* (n == 1 ? alpha : Gamma' * alpha);
    real mass = sum(alpha);
    total += shift + log(mass);
    alpha /= mass;
  }
  return total;
}
// The probabilities of the states given the observations so far, one step in each column.
matrix filtered__(matrix log_omega, matrix Gamma, vector rho) {
  any alpha = log_omega;
  simplex_check__(rho);
  for (k in 1:rows(Gamma)) simplex_check__(Gamma[k]');
  for (n in 1:cols(alpha)) alpha[:, n] = softmax(log_omega[:, n] + log(n == 1 ? rho : Gamma' * alpha[:, n - 1]));
  return alpha;
}
matrix hmm_hidden_state_prob(matrix log_omega, matrix Gamma, vector rho) {
  any smoothed = filtered__(log_omega, Gamma, rho);
  vector[size(rho)] beta = ones_vector(size(rho));
  for (back in 1:(cols(smoothed) - 1)) {
    int n = cols(smoothed) - back;
    beta = Gamma * softmax(log_omega[:, n + 1] + log(beta));
    smoothed[:, n] .*= beta / dot_product(smoothed[:, n], beta);
  }
  return smoothed;
}
