// The constrained types of Stan 2.39. A transform takes the free values and the rows and columns of its result.

vector ordered_constrain__(vector y, int n, int one) {
  if (n == 0) return y;
  target += y[2:];
  return cumulative_sum(append_row(y[1], exp(y[2:])));
}
vector positive_ordered_constrain__(vector y, int n, int one) {
  target += y;
  return cumulative_sum(exp(y));
}
// Coordinates in an orthonormal basis, Helmert's, of the vectors that sum to zero.
vector sum_to_zero_vector_constrain__(vector y, int n, int one) {
  vector[n] z;
  real later = 0;
  for (back in 1:(n - 1)) {
    int i = n - back;
    real w = y[i] * inv_sqrt(i * (i + 1.0));
    z[i + 1] = later - i * w;
    later += w;
  }
  z[1] = later;
  return z;
}
vector simplex_constrain__(vector y, int n, int one) {
  vector[n] logs = log_softmax(sum_to_zero_vector_constrain__(y, n, 1));
  target += sum(logs) + log(n) / 2;
  return exp(logs);
}
vector unit_vector_constrain__(vector y, int n, int one) {
  target += -dot_self(y) / 2;
  require_positive__(dot_self(y), "is a unit vector, which has no direction at zero");
  return y / norm2(y);
}

// The Cholesky factor that has the partial correlations tanh(Y) below its diagonal.
matrix from_partial_correlations__(matrix Y) {
  matrix[rows(Y), rows(Y)] L = identity_matrix(rows(Y));
  for (i in 2:rows(Y)) for (j in 1:(i - 1)) {
    L[i, j] = tanh(Y[i, j]) * L[i, i];
    L[i, i] /= cosh(Y[i, j]);
  }
  return L;
}
matrix cholesky_factor_corr_constrain__(vector y, int n, int same) {
  matrix[n, n] Y;
  for (i in 2:n) for (j in 1:(i - 1)) {
    Y[i, j] = y[((i - 1) * (i - 2)) %/% 2 + j];
    target += -(i - j + 1) * log(cosh(Y[i, j]));
  }
  return from_partial_correlations__(Y);
}
matrix corr_matrix_constrain__(vector y, int n, int same) {
  matrix[n, n] Y;
  int next = 0;
  for (j in 1:n) for (i in (j + 1):n) {
    next += 1;
    Y[i, j] = y[next];
    target += -(n - j + 1) * log(cosh(Y[i, j]));
  }
  return tcrossprod(from_partial_correlations__(Y));
}
matrix cholesky_factor_cov_constrain__(vector y, int m, int n) {
  matrix[m, n] L = rep_matrix(0, m, n);
  int next = 0;
  for (i in 1:m) for (j in 1:min(i, n)) {
    next += 1;
    L[i, j] = i == j ? exp(y[next]) : y[next];
    if (i == j) target += y[next];
  }
  return L;
}
matrix cov_matrix_constrain__(vector y, int n, int same) {
  for (k in 1:n) target += log(2) + (n - k + 1) * y[(k * (k + 1)) %/% 2];
  return tcrossprod(cholesky_factor_cov_constrain__(y, n, n));
}

// Stan's tolerance is 1e-8.
void simplex_check__(vector x) {
  require__(x, "needs probabilities that are not negative");
  require__(1e-8 - abs(sum(x) - 1), "needs probabilities that sum to 1");
}
void ordered_check__(vector x) {
  if (size(x) > 1) require_positive__(x[2:] - x[:(size(x) - 1)], "needs values that increase");
}
void positive_ordered_check__(vector x) {
  require__(x, "needs values that are not negative");
  ordered_check__(x);
}
void sum_to_zero_vector_check__(vector x) { require__(1e-8 - abs(sum(x)), "needs values that sum to 0"); }
void unit_vector_check__(vector x) { require__(1e-8 - abs(dot_self(x) - 1), "needs a length of 1"); }
void cov_matrix_check__(matrix A) { any L = cholesky_decompose(A); }
void corr_matrix_check__(matrix A) {
  require__(1e-8 - abs(diagonal(A) - 1), "needs ones on the diagonal");
  cov_matrix_check__(A);
}
void cholesky_factor_cov_check__(matrix L) {
  require__(-abs(L - lower__(L)), "needs zeros above the diagonal");
  require_positive__(diagonal(L), "needs a positive diagonal");
}
void cholesky_factor_corr_check__(matrix L) {
  cholesky_factor_cov_check__(L);
  require__(1e-8 - abs(rows_dot_self(L) - 1), "needs rows of length 1");
}
