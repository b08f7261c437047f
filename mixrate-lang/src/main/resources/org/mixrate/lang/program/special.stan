// Functions that rest on Java code, and the first-passage time of a Wiener process.

matrix spectrum__(matrix A) {
  symmetric__(A);
  return eigen__(A);
}
vector eigenvalues_sym(matrix A) { return spectrum__(A)[1]'; }
matrix eigenvectors_sym(matrix A) { return spectrum__(A)[2:]; }
tuple(matrix, vector) eigendecompose_sym(matrix A) { return (eigenvectors_sym(A), eigenvalues_sym(A)); }

matrix matrix_exp(matrix A) {
  square__(A);
  return matrix_exp__(A);
}
matrix matrix_exp_multiply(matrix A, matrix B) { return matrix_exp(A) * B; }
matrix scale_matrix_exp_multiply(real t, matrix A, matrix B) { return matrix_exp(t * A) * B; }

real bessel_first_kind(int v, real x) { return bessel_j__(v, x); }
real bessel_second_kind(int v, real x) { return bessel_y__(v, x); }
real modified_bessel_first_kind(int v, real x) { return bessel_i__(v, x); }
real modified_bessel_second_kind(int v, real x) { return bessel_k__(v, x); }
real log_modified_bessel_first_kind(real v, real x) {
  if (is_zero__(v)) require__(x, "needs x >= 0");
  return is_zero__(v) ? log_scaled_bessel_i0__(x) + x : log_bessel_i__(v, x);
}
real owens_t(real h, real a) { return (Phi(-abs(h)) - exp(skew_normal_below__(-abs(h), a))) / 2; }

real skew_normal_tail__(real y, int side, real xi, real omega, real alpha) {
  if (is_data__(y) && is_inf(y)) return log(side * y > 0);
  return skew_normal_below__(side * (y - xi) / omega, side * alpha);
}
// The mass of the arc from -pi to y, or by reflection of that from y to pi. The tangent wraps each end round the circle.
real von_mises_tail__(real y, int side, real mu, real kappa) {
  if (abs(y) >= pi()) return log(side * y > 0);
  real from = asinh(tan((-pi() - side * mu) / 2));
  real to = asinh(tan(side * (y - mu) / 2));
  int flip = from + to > 0;
  real low = flip ? -to : from;
  real high = flip ? -from : to;
  real first = von_mises_below__(high, kappa);
  real second = von_mises_below__(to < from ? -low : low, kappa);
  return to < from ? log_sum_exp(first, second) : log_diff_exp(first, second);
}

// A single number as it is, and any list as a vector, so that the two can be mixed element by element.
real listed__(real x) { return x; }
vector listed__(any x) { return to_vector(x); }

// At the upper boundary, from the share w of the way below it, where the drift is normal with the sd sv.
any first_passage__(any t, any a, any w, any v, any sv) {
  any spread = square(sv) .* t;
  return wiener_series__(t ./ square(a), w) - 2 * log(a) - log1p(spread) / 2
      + (square(sv .* a .* w) + 2 * v .* a .* w - square(v) .* t) ./ (2 * (1 + spread));
}
void diffusion__(any y, any a, any t0, any w, any sv) {
  require_positive__(a, "needs a positive boundary separation");
  require__(t0, "needs a nondecision time that is not negative");
  require_positive__(y - t0, "needs a variate above the nondecision time");
  require_positive__(w .* (1 - w), "needs a bias between 0 and 1");
  require__(sv, "needs a variability that is not negative");
}
real wiener_lpdf(any y, any a, any t0, any w, any v) { return wiener_lpdf(y | a, t0, w, v, 0); }
real wiener_lpdf(any y, any a, any t0, any w, any v, any sv) {
  diffusion__(listed__(y), listed__(a), listed__(t0), listed__(w), listed__(sv));
  return sum(first_passage__(listed__(y) - listed__(t0), listed__(a), 1 - listed__(w), listed__(v), listed__(sv)));
}
real wiener_lpdf(any y, any a, any t0, any w, any v, any sv, real precision) { return wiener_lpdf(y | a, t0, w, v, sv); }
real wiener_lpdf(any y, any a, any t0, any w, any v, any sv, any sw, any st0, real precision) {
  return wiener_lpdf(y | a, t0, w, v, sv, sw, st0);
}
real wiener_lpdf(vector y, vector a, vector t0, vector w, vector v, vector sv, vector sw, vector st0) {
  int N = size(y);
  vector[N] terms;
  for (n in 1:N) {
    terms[n] = wiener_lpdf(y[n] | nth__(a, n, N), nth__(t0, n, N), nth__(w, n, N), nth__(v, n, N), nth__(sv, n, N),
        nth__(sw, n, N), nth__(st0, n, N));
  }
  return sum(terms);
}
// The bias is uniform over the width sw, and the nondecision time over st0. Both are integrated by Gauss's rule of eight
// points: the time in four parts on the log scale, from where the density is e^-30 of that at the variate.
real wiener_lpdf(real y, real a, real t0, real w, real v, real sv, real sw, real st0) {
  vector[4] half = [0.1834346424956498, 0.5255324099163290, 0.7966664774136267, 0.9602898564975363]';
  vector[4] masses = [0.3626837833783620, 0.3137066458778873, 0.2223810344533745, 0.1012285362903763]';
  vector[8] nodes = append_row(-half, half) / 2;
  vector[8] log_weights = log(append_row(masses, masses) / 2);
  vector[32] shares = to_vector(rep_matrix(nodes, 4) + rep_matrix([0.5, 1.5, 2.5, 3.5], 8)) / 4;
  vector[is_zero__(sw) ? 1 : 8] terms;
  real t = y - t0;
  diffusion__(y, a, t0, w, sv);
  require__([sw, st0], "needs a variability that is not negative");
  require_positive__(fmin(w, 1 - w) - sw / 2, "needs a bias that stays between 0 and 1");
  for (k in 1:size(terms)) {
    real below = 1 - w + sw * nodes[k];
    if (is_zero__(st0)) {
      terms[k] = first_passage__(t, a, below, v, sv);
    } else {
      real width = -log1m(fmin(st0 / t, 1 / (1 + square(a * below) / (60 * t))));
      vector[32] times = t * exp(-width * shares);
      terms[k] = log(width / (4 * st0))
          + log_sum_exp(to_vector(rep_matrix(log_weights, 4)) + log(times) + first_passage__(times, a, below, v, sv));
    }
  }
  return is_zero__(sw) ? terms[1] : log_sum_exp(log_weights + terms);
}
