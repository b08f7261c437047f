// Log probabilities below y where side is 1, and above it where side is -1, for the laws without a closed form.
// The expansions run for a length that suits the shapes, not until the value settles, so derivatives settle too.

// The regularised incomplete gamma function: by its series up to a + 1, and then by Legendre's continued fraction.
real incomplete_gamma__(real x, int side, real a) {
  if (x <= 0) return log(side < 0);
  if (x == positive_infinity()) return log(side > 0);
  real front = a * log(x) - x - lgamma(a);
  int m = 0;
  if (x < a + 1) {
    real term = 1 / a;
    real series = term;
    while (m < 30 || m < 9 * sqrt(a) + 20) {
      m += 1;
      term *= x / (a + m);
      series += term;
    }
    return side > 0 ? front + log(series) : log1m_exp(front + log(series));
  }
  real b = x + 1 - a;
  real c = positive_infinity();
  real d = 1 / b;
  real fraction = d;
  while (m < 80 || m < 9 * sqrt(a)) {
    m += 1;
    d = 1 / (m * (a - m) * d + b + 2 * m);
    c = b + 2 * m + m * (a - m) / c;
    fraction *= c * d;
  }
  return side < 0 ? front + log(fraction) : log1m_exp(front + log(fraction));
}

// The regularised incomplete beta function at x = 1 - y, by its continued fraction from the nearer end.
real incomplete_beta__(real x, real y, int side, real a, real b) {
  if (x <= 0) return log(side < 0);
  if (y <= 0) return log(side > 0);
  int low = x < (a + 1) / (a + b + 2);
  real u = low ? x : y;
  real p = low ? a : b;
  real q = low ? b : a;
  real c = 1;
  real d = 1 / (1 - (a + b) * u / (p + 1));
  real fraction = d;
  int m = 0;
  while (m < 25 || m < 3 * sqrt(a + b) + 10) {
    m += 1;
    for (step in {m * (q - m) * u / ((p + 2 * m - 1) * (p + 2 * m)),
        -(p + m) * (a + b + m) * u / ((p + 2 * m) * (p + 2 * m + 1))}) {
      d = 1 / (1 + step * d);
      c = 1 + step / c;
      fraction *= c * d;
    }
  }
  real near = a * log(x) + b * log(y) - lbeta(a, b) + log(fraction / p);
  return low == (side > 0) ? near : log1m_exp(near);
}

real gamma_p(real a, real x) {
  require_positive__(a, "needs a > 0");
  require__(x, "needs x >= 0");
  return exp(incomplete_gamma__(x, 1, a));
}
real gamma_q(real a, real x) {
  require_positive__(a, "needs a > 0");
  require__(x, "needs x >= 0");
  return exp(incomplete_gamma__(x, -1, a));
}
real inc_beta(real a, real b, real x) {
  require__(x * (1 - x), "needs x from 0 to 1");
  return beta_cdf(x | a, b);
}

real gamma_tail__(real y, int side, real alpha, real beta) { return incomplete_gamma__(beta * y, side, alpha); }
real chi_square_tail__(real y, int side, real nu) { return gamma_tail__(y, side, nu / 2, 0.5); }
real inv_gamma_tail__(real y, int side, real alpha, real beta) {
  return y <= 0 ? log(side < 0) : incomplete_gamma__(beta / y, -side, alpha);
}
real inv_chi_square_tail__(real y, int side, real nu) { return inv_gamma_tail__(y, side, nu / 2, 0.5); }
real scaled_inv_chi_square_tail__(real y, int side, real nu, real s) {
  return inv_gamma_tail__(y, side, nu / 2, nu / 2 * square(s));
}
real beta_tail__(real y, int side, real alpha, real beta) { return incomplete_beta__(y, 1 - y, side, alpha, beta); }
real beta_proportion_tail__(real y, int side, real mu, real kappa) {
  return beta_tail__(y, side, mu * kappa, (1 - mu) * kappa);
}
// At the centre the beta function has a square root, whose slope the tangent line avoids.
real student_t_tail__(real y, int side, real nu, real mu, real sigma) {
  if (is_data__(y) && is_inf(y)) return log(side * y > 0);
  real t = side * (y - mu) / sigma;
  if (abs(t) < 1e-6) return log(0.5 + t * exp(student_t_lpdf(0 | nu, 0, 1)));
  real far = incomplete_beta__(nu / (nu + square(t)), square(t) / (nu + square(t)), 1, nu / 2, 0.5) - log(2);
  return t < 0 ? far : log1m_exp(far);
}
real exp_mod_normal_tail__(real y, int side, real mu, real sigma, real lambda) {
  real normal = std_normal_lcdf(side * (y - mu) / sigma);
  real delay = exp_mod_normal_lpdf(y | mu, sigma, lambda) - log(lambda);
  return side > 0 ? log_diff_exp(normal, delay) : log_sum_exp(normal, delay);
}

real poisson_tail__(real y, int side, real lambda) {
  return y < 0 ? log(side < 0) : incomplete_gamma__(lambda, -side, y + 1);
}
real binomial_tail__(real y, int side, real N, real theta) {
  if (y < 0 || y >= N) return log((y < 0) == (side < 0));
  return incomplete_beta__(1 - theta, theta, side, N - y, y + 1);
}
real neg_binomial_tail__(real y, int side, real alpha, real beta) {
  return y < 0 ? log(side < 0) : incomplete_beta__(beta / (1 + beta), 1 / (1 + beta), side, alpha, y + 1);
}
real neg_binomial_2_tail__(real y, int side, real mu, real phi) { return neg_binomial_tail__(y, side, phi, phi / mu); }

// Newton's steps on log Phi, which is concave, from below. Five settle the value, and two more its derivatives.
real inv_Phi(real p) {
  require__(p * (1 - p), "needs a probability");
  if (p == 0 || p == 1) return p == 0 ? negative_infinity() : positive_infinity();
  real log_tail = log(p < 0.5 ? p : 1 - p);
  real z = -sqrt(-2 * log_tail);
  for (i in 1:7) z -= (std_normal_lcdf(z) - log_tail) * exp(std_normal_lcdf(z) - std_normal_lpdf(z));
  return p < 0.5 ? z : -z;
}
matrix inv_Phi(matrix p) { return to_matrix(inv_Phi(to_vector(p)), rows(p), cols(p)); }
any inv_Phi(any p) {
  any z = p;
  for (i in 1:size(p)) z[i] = inv_Phi(p[i]);
  return z;
}
