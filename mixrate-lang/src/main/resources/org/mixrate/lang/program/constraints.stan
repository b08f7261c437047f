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

// The inverses. Each takes a value that rounding has moved a little off its type as the nearby one that is of it.
vector ordered_free__(vector x) {
  if (size(x) < 2) return x;
  return append_row(x[1], log(x[2:] - x[:(size(x) - 1)]));
}
vector positive_ordered_free__(vector x) { return ordered_free__(append_row(0, x))[2:]; }
vector sum_to_zero_vector_free__(vector z) {
  vector[size(z)] sums = cumulative_sum(z);
  vector[size(z) - 1] y;
  for (i in 1:(size(z) - 1)) y[i] = (sums[i] - i * z[i + 1]) * inv_sqrt(i * (i + 1.0));
  return y;
}
vector simplex_free__(vector x) { return sum_to_zero_vector_free__(log(x)); }
vector unit_vector_free__(vector x) { return x / norm2(x); }
vector unit_vector_stretch__(vector x, vector other) { return x * norm2(other); }
// The sinh of an entry of Y is that of L over the length of the rest of its row, which needs no subtraction.
matrix to_partial_correlations__(matrix L) {
  matrix[rows(L), rows(L)] Y;
  for (i in 2:rows(L)) {
    real rest = square(L[i, i]);
    for (back in 1:(i - 1)) {
      Y[i, i - back] = asinh(L[i, i - back] / sqrt(rest));
      rest += square(L[i, i - back]);
    }
  }
  return Y;
}
vector cholesky_factor_corr_free__(matrix L) {
  matrix[rows(L), rows(L)] Y = to_partial_correlations__(L);
  vector[(rows(L) * (rows(L) - 1)) %/% 2] y;
  for (i in 2:rows(L)) for (j in 1:(i - 1)) y[((i - 1) * (i - 2)) %/% 2 + j] = Y[i, j];
  return y;
}
vector corr_matrix_free__(matrix A) {
  int n = rows(A);
  matrix[n, n] Y = to_partial_correlations__(cholesky_decompose((A + A') / 2));
  vector[(n * (n - 1)) %/% 2] y;
  int next = 0;
  for (j in 1:n) for (i in (j + 1):n) {
    next += 1;
    y[next] = Y[i, j];
  }
  return y;
}
vector cholesky_factor_cov_free__(matrix L) {
  vector[rows(L) * cols(L)] y;
  int next = 0;
  for (i in 1:rows(L)) for (j in 1:min(i, cols(L))) {
    next += 1;
    y[next] = i == j ? log(L[i, j]) : L[i, j];
  }
  return y[:next];
}
vector cov_matrix_free__(matrix A) { return cholesky_factor_cov_free__(cholesky_decompose((A + A') / 2)); }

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
