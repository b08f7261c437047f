// Linear algebra. Nothing here pivots, so that every lane takes the same path.

matrix identity_matrix(int n) { return diag_matrix(ones_vector(n)); }
matrix diag_matrix(vector d) { return add_diag(rep_matrix(0, size(d), size(d)), d); }
vector diagonal(matrix A) {
  vector[min(rows(A), cols(A))] d;
  for (i in 1:size(d)) d[i] = A[i, i];
  return d;
}
real trace(matrix A) { return sum(diagonal(A)); }
matrix add_diag(matrix A, real d) { return add_diag(A, rep_vector(d, min(rows(A), cols(A)))); }
matrix add_diag(matrix A, any d) {
  any sums = diagonal(A) + to_vector(d);
  any B = A;
  for (i in 1:size(sums)) B[i, i] = sums[i];
  return B;
}
matrix diag_pre_multiply(any d, matrix A) { return scale_entries__(rep_matrix(to_vector(d), cols(A)), A); }
matrix diag_post_multiply(matrix A, any d) { return scale_entries__(rep_matrix(to_row_vector(d), rows(A)), A); }
matrix quad_form_diag(matrix A, any d) { return diag_pre_multiply(d, diag_post_multiply(A, d)); }
// The zeros of a triangular matrix stay data.
matrix scale_entries__(matrix S, matrix A) {
  any B = S .* A;
  for (i in 1:rows(A)) for (j in 1:cols(A)) if (is_zero__(A[i, j])) B[i, j] = 0;
  return B;
}
int is_zero__(real x) { return is_data__(x) && x == 0; }
matrix lower__(matrix A) {
  any L = A;
  for (i in 1:min(rows(A), cols(A) - 1)) L[i, (i + 1):] = zeros_row_vector(cols(A) - i);
  return L;
}
matrix symmetrize_from_lower_tri(matrix A) {
  any B = A;
  for (i in 2:rows(A)) B[:(i - 1), i] = A[i, :(i - 1)]';
  return B;
}

matrix tcrossprod(matrix A) {
  matrix[rows(A), rows(A)] B;
  for (i in 1:rows(A)) for (j in 1:i) B[i, j] = dot_product(A[i], A[j]);
  return symmetrize_from_lower_tri(B);
}
matrix crossprod(matrix A) { return tcrossprod(A'); }
matrix multiply_lower_tri_self_transpose(matrix L) { return tcrossprod(lower__(L)); }
any quad_form(matrix A, any B) { return B' * (A * B); }
real quad_form_sym(matrix A, vector b) { return quad_form(A, b); }
matrix quad_form_sym(matrix A, matrix B) { return symmetrize_from_lower_tri(quad_form(A, B)); }
real trace_quad_form(matrix A, any B) { return sum(B .* (A * B)); }
vector rows_dot_product(any A, any B) {
  any products = to_matrix(A .* B);
  return products * ones_vector(cols(products));
}
row_vector columns_dot_product(any A, any B) { return rows_dot_product(A', B')'; }
vector rows_dot_self(any A) { return rows_dot_product(A, A); }
row_vector columns_dot_self(any A) { return columns_dot_product(A, A); }

vector csr_matrix_times_vector(int m, int n, vector w, array[] int v, array[] int u, vector b) {
  vector[m] y;
  if (size(b) != n || size(u) != m + 1) fatal_error("has sizes that do not match");
  for (i in 1:m) y[i] = dot_product(w[u[i]:(u[i + 1] - 1)], b[v[u[i]:(u[i + 1] - 1)]]);
  return y;
}
// An entry that depends on the parameters is kept, whatever its value.
array[] int csr_extract_u(matrix A) {
  array[rows(A) + 1] int u = rep_array(1, rows(A) + 1);
  for (i in 1:rows(A)) {
    u[i + 1] = u[i];
    for (a in A[i]) u[i + 1] += !is_zero__(a);
  }
  return u;
}
array[] int csr_extract_v(matrix A) {
  array[csr_extract_u(A)[rows(A) + 1] - 1] int v;
  int next = 0;
  for (i in 1:rows(A)) for (j in 1:cols(A)) if (!is_zero__(A[i, j])) {
    next += 1;
    v[next] = j;
  }
  return v;
}
vector csr_extract_w(matrix A) {
  any u = csr_extract_u(A);
  any v = csr_extract_v(A);
  vector[size(v)] w;
  for (i in 1:rows(A)) for (k in u[i]:(u[i + 1] - 1)) w[k] = A[i, v[k]];
  return w;
}

tuple(vector, array[] int, array[] int) csr_extract(matrix A) {
  return (csr_extract_w(A), csr_extract_v(A), csr_extract_u(A));
}

void square__(matrix A) {
  if (rows(A) != cols(A)) fatal_error("needs a square matrix, not ", A);
}
void symmetric__(matrix A) {
  square__(A);
  for (i in 2:rows(A)) require__(1e-8 - abs(A[i, :(i - 1)]' - A[:(i - 1), i]), "needs a symmetric matrix");
}
matrix cholesky_decompose(matrix A) {
  int n = rows(A);
  matrix[n, n] L = rep_matrix(0, n, n);
  symmetric__(A);
  for (j in 1:n) {
    any before = L[j, :(j - 1)]';
    real pivot = A[j, j] - dot_product(before, before);
    require_positive__(pivot, "needs a positive definite matrix");
    L[j, j] = sqrt(pivot);
    L[(j + 1):, j] = (A[(j + 1):, j] - L[(j + 1):, :(j - 1)] * before) / L[j, j];
  }
  return L;
}
vector mdivide_left_tri_low(matrix L, vector b) { return mdivide_left_tri_low(L, to_matrix(b))[:, 1]; }
matrix mdivide_left_tri_low(matrix L, matrix B) {
  any X = B;
  square__(L);
  if (rows(L) != rows(B)) fatal_error("has sizes that do not match: ", L, " and ", rows(B), " rows");
  for (i in 1:rows(L)) X[i] = (B[i] - L[i, :(i - 1)] * X[:(i - 1)]) / L[i, i];
  return X;
}
any mdivide_right_tri_low(any B, matrix L) { return solve_upper__(L', B')'; }
// In reverse order an upper triangle is a lower one.
any solve_upper__(matrix U, any B) {
  any back = reverse(linspaced_int_array(rows(U), 1, rows(U)));
  if (rows(U) != rows(B)) fatal_error("has sizes that do not match: ", U, " and ", rows(B), " rows");
  return mdivide_left_tri_low(U[back, back], B[back])[back];
}
any mdivide_left_spd(matrix A, any B) {
  any L = cholesky_decompose(A);
  return solve_upper__(L', mdivide_left_tri_low(L, B));
}
any mdivide_right_spd(any B, matrix A) { return mdivide_left_spd(A, B')'; }
matrix chol2inv(matrix L) { return crossprod(mdivide_left_tri_low(L, identity_matrix(rows(L)))); }
matrix inverse_spd(matrix A) { return chol2inv(cholesky_decompose(A)); }
real log_determinant_spd(matrix A) { return 2 * sum(log(diagonal(cholesky_decompose(A)))); }

// Clears the first columns below the diagonal by Givens rotations, whose determinant is 1.
matrix triangulate__(matrix A) {
  any R = A;
  for (j in 1:rows(A)) for (i in (j + 1):rows(A)) if (!is_zero__(R[i, j])) {
    real radius = hypot(R[j, j], R[i, j]);
    real c = radius == 0 ? 1 : R[j, j] / radius;
    real s = radius == 0 ? 0 : R[i, j] / radius;
    any top = R[j, j:];
    R[j, j:] = c * top + s * R[i, j:];
    R[i, j:] = c * R[i, j:] - s * top;
  }
  return R;
}
vector mdivide_left(matrix A, vector b) { return mdivide_left(A, to_matrix(b))[:, 1]; }
matrix mdivide_left(matrix A, matrix B) {
  square__(A);
  any R = triangulate__(append_col(A, B));
  return solve_upper__(R[:, :rows(A)], R[:, (rows(A) + 1):]);
}
any mdivide_right(any B, matrix A) { return mdivide_left(A', B')'; }
matrix inverse(matrix A) { return mdivide_left(A, identity_matrix(rows(A))); }
real determinant(matrix A) {
  square__(A);
  return prod(diagonal(triangulate__(A)));
}
real log_determinant(matrix A) {
  square__(A);
  return sum(log(abs(diagonal(triangulate__(A)))));
}
matrix matrix_power(matrix A, int n) {
  any P = identity_matrix(rows(A));
  if (n < 0) fatal_error("needs a power that is not negative");
  for (i in 1:n) P *= A;
  return P;
}

// Gram-Schmidt, twice over, which leaves R a positive diagonal as in Stan.
matrix qr_thin_Q(matrix A) {
  any Q = A[:, :min(rows(A), cols(A))]';
  for (j in 1:rows(Q)) {
    for (again in 1:2) Q[j] -= (Q[:(j - 1)] * Q[j]')' * Q[:(j - 1)];
    require_positive__(norm2(Q[j]) - 1e-13 * norm2(A[:, j]), "needs independent columns");
    Q[j] /= norm2(Q[j]);
  }
  return Q';
}
matrix qr_thin_R(matrix A) { return lower__(A' * qr_thin_Q(A))'; }

tuple(matrix, matrix) qr_thin(matrix A) { return (qr_thin_Q(A), qr_thin_R(A)); }

// Covariance functions, of points that are reals or vectors.
matrix squared_distances__(any x, any y) {
  matrix[size(x), size(y)] D;
  for (i in 1:size(x)) for (j in 1:size(y)) D[i, j] = squared_distance(x[i], y[j]);
  return D;
}
matrix scaled_distances__(any x, any y, real scale) {
  require_positive__(scale, "needs a positive length scale");
  return sqrt(squared_distances__(x, y)) / scale;
}
matrix scaled_distances__(array[] vector x, array[] vector y, array[] real scale) {
  matrix[size(x), size(y)] D;
  require_positive__(scale, "needs positive length scales");
  for (i in 1:size(x)) for (j in 1:size(y)) {
    D[i, j] = is_zero__(squared_distance(x[i], y[j])) ? 0 : norm2((x[i] - y[j]) ./ to_vector(scale));
  }
  return D;
}
real amplitude__(real sigma) {
  require_positive__(sigma, "needs a positive magnitude");
  return square(sigma);
}
matrix gp_exp_quad_cov(any x, real sigma, any scale) { return gp_exp_quad_cov(x, x, sigma, scale); }
matrix gp_exp_quad_cov(any x, any y, real sigma, real scale) {
  require_positive__(scale, "needs a positive length scale");
  return amplitude__(sigma) * exp(squared_distances__(x, y) * (-0.5 / square(scale)));
}
matrix gp_exp_quad_cov(any x, any y, real sigma, array[] real scale) {
  return amplitude__(sigma) * exp(-0.5 * square(scaled_distances__(x, y, scale)));
}
matrix cov_exp_quad(any x, real sigma, real scale) { return gp_exp_quad_cov(x, x, sigma, scale); }
matrix cov_exp_quad(any x, any y, real sigma, real scale) { return gp_exp_quad_cov(x, y, sigma, scale); }
matrix gp_exponential_cov(any x, real sigma, any scale) { return gp_exponential_cov(x, x, sigma, scale); }
matrix gp_exponential_cov(any x, any y, real sigma, any scale) {
  return amplitude__(sigma) * exp(-scaled_distances__(x, y, scale));
}
matrix gp_matern32_cov(any x, real sigma, any scale) { return gp_matern32_cov(x, x, sigma, scale); }
matrix gp_matern32_cov(any x, any y, real sigma, any scale) {
  any r = sqrt(3) * scaled_distances__(x, y, scale);
  return amplitude__(sigma) * (1 + r) .* exp(-r);
}
matrix gp_matern52_cov(any x, real sigma, any scale) { return gp_matern52_cov(x, x, sigma, scale); }
matrix gp_matern52_cov(any x, any y, real sigma, any scale) {
  any r = sqrt(5) * scaled_distances__(x, y, scale);
  return amplitude__(sigma) * (1 + r + square(r) / 3) .* exp(-r);
}
matrix gp_periodic_cov(any x, real sigma, real scale, real period) {
  return gp_periodic_cov(x, x, sigma, scale, period);
}
matrix gp_periodic_cov(any x, any y, real sigma, real scale, real period) {
  require_positive__(scale, "needs a positive length scale");
  return amplitude__(sigma) * exp(-2 * square(sin(pi() * scaled_distances__(x, y, period)) / scale));
}
matrix gp_dot_prod_cov(any x, real sigma) { return gp_dot_prod_cov(x, x, sigma); }
matrix gp_dot_prod_cov(any x, any y, real sigma) {
  matrix[size(x), size(y)] K;
  require__(sigma, "needs a sigma that is not negative");
  for (i in 1:size(x)) for (j in 1:size(y)) K[i, j] = inner__(x[i], y[j]);
  return square(sigma) + K;
}
real inner__(real a, real b) { return a * b; }
real inner__(vector a, vector b) { return dot_product(a, b); }
