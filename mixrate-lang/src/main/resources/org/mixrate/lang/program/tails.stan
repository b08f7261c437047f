// Log probabilities below y where side is 1, and above it where side is -1, for the laws without a closed form.
// An expansion runs for a length that suits its shapes, so that its derivatives settle too. That length grows as the
// root of a shape, but only at the centre of the law. So under a huge shape that is a parameter, it ends once settled.

// log Gamma(x + h) - log Gamma(x) for x >= 1 and h < 0.001, to a relative 1e-14, by Gauss's rule on digamma.
real lgamma_step__(real x, real h) {
  return h / 2 * (digamma(x + h * (0.5 - sqrt(3) / 6)) + digamma(x + h * (0.5 + sqrt(3) / 6)));
}

// log P(a, x) for a tiny shape and x < a + 1. Each term is a multiple of a, so 1 - P keeps its digits.
real tiny_gamma__(real x, real a) {
  real term = 1;
  real series = 0;
  for (m in 1:20) {
    term *= -x / m;
    series += term / (a + m);
  }
  return a * log(x) - lgamma_step__(1, a) + log1p(a * series);
}

// The regularised incomplete gamma function: by its series up to a + 1, and then by Legendre's continued fraction.
real incomplete_gamma__(real x, int side, real a) {
  if (x <= 0) return log(side < 0);
  if (x == positive_infinity()) return log(side > 0);
  real front = gamma_kernel__(a, expanded__(x), log(x));
  real length = 9 * sqrt(a);
  int huge = !is_data__(a) && rarely__(a > 700);
  int m = 0;
  if (x < a + 1) {
    real term = 1;
    real series = 1;
    while (m < 30 || m < (huge && term < 1e-20 ? 0 : length + 20)) {
      m += 1;
      term *= x / (a + m);
      series += term;
    }
    real below = front + log(series / a);
    if (side > 0) return below;
    return log1m_exp(rarely__(a < 0.001) ? tiny_gamma__(x, a) : below);
  }
  real b = x + 1 - a;
  real c = positive_infinity();
  real d = 1 / b;
  real fraction = d;
  while (m < 80 || m < (huge && abs(c * d - 1) < 1e-15 ? 0 : length)) {
    m += 1;
    d = 1 / (m * (a - m) * d + b + 2 * m);
    c = b + 2 * m + m * (a - m) / c;
    fraction *= c * d;
  }
  return side < 0 ? front + log(fraction) : log1m_exp(front + log(fraction));
}

// As tiny_gamma__, for log I(a, b) at an x below (a + 1) / (a + b + 2), where the terms fall at least as 2^-m.
real tiny_beta__(real log_x, real a, real b) {
  real x = exp(log_x);
  real term = 1;
  real series = 0;
  for (m in 1:50) {
    term *= (1 - b / m) * x;
    series += term / (a + m);
  }
  return a * log_x - log1p(a / b) + lgamma_step__(b + 1, a) - lgamma_step__(1, a) + log1p(a * series);
}

// The regularised incomplete beta function, at the x with the given log odds, from the nearer end. It is the even part
// of the usual continued fraction, in which x and 1 - x stand apart, so that nothing cancels at a huge shape.
real incomplete_beta__(real log_odds, int side, real a, real b) {
  if (is_inf(log_odds)) return log(side * log_odds > 0);
  int low = log_odds < log1p(a) - log1p(b);
  real w = low ? log_odds : -log_odds;
  real p = low ? a : b;
  real q = low ? b : a;
  real u = inv_logit(expanded__(w));
  real v = inv_logit(-w);
  real lead = p * v - q * u + 1;
  real c = 1;
  real d = 1;
  real fraction = 1;
  real length = 3 * sqrt(a + b) + 10;
  int huge = !is_data__(a + b) && rarely__(a + b > 700);
  int m = 0;
  while (m < 25 || m < (huge && abs(c * d - 1) < 1e-15 ? 80 : length)) {
    m += 1;
    // No variable is of the size 1 / p, whose slope would underflow.
    real even = m * ((q - m) * u);
    real top = even * ((p + q + (m - 1)) * u / (p + (2 * m - 1))) * (m == 1 ? 1 : (p + (m - 1)) / (p + (2 * m - 1)));
    real bottom = m + even / (p + (2 * m - 1)) + (p + m) / (p + (2 * m + 1)) * (lead + m * (1 + v));
    d = 1 / (m == 1 ? bottom : bottom + top * d);
    c = bottom + top / (m == 1 ? lead : c);
    fraction *= c * d;
  }
  real near = p * log_inv_logit(w) + q * log1m_inv_logit(w) - lbeta(a, b) + (log1p(p) - log(p)) - log(lead * fraction);
  if (low == (side > 0)) return near;
  if (!rarely__(fmin(a, b) < 0.001)) return log1m_exp(near);
  return log1m_exp(p < 0.001 ? tiny_beta__(log_inv_logit(w), p, q) : near);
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
real beta_tail__(real y, int side, real alpha, real beta) {
  return y <= 0 ? log(side < 0) : y >= 1 ? log(side > 0) : incomplete_beta__(logit(y), side, alpha, beta);
}
real beta_proportion_tail__(real y, int side, real mu, real kappa) {
  return beta_tail__(y, side, mu * kappa, (1 - mu) * kappa);
}
// At the centre the beta function has a square root, whose slope the tangent line avoids.
real student_t_tail__(real y, int side, real nu, real mu, real sigma) {
  if (is_data__(y) && is_inf(y)) return log(side * y > 0);
  real t = side * (y - mu) / sigma;
  if (abs(t) < 1e-6) return log(0.5 + t * exp(student_t_lpdf(0 | nu, 0, 1)));
  real far = incomplete_beta__(log(nu) - 2 * log(abs(t)), 1, nu / 2, 0.5) - log(2);
  return t < 0 ? far : log1m_exp(far);
}
// The lower tail is a difference, whose terms have the log ratio -int (u + phi(u) / Phi(u)) du from z - k to z.
// At a small k that keeps its digits by Gauss's rule.
real exp_mod_normal_tail__(real y, int side, real mu, real sigma, real lambda) {
  real normal = std_normal_lcdf(side * (y - mu) / sigma);
  real delay = exp_mod_normal_lpdf(y | mu, sigma, lambda) - log(lambda);
  if (side < 0) return log_sum_exp(normal, delay);
  real k = lambda * sigma;
  if (k >= 0.003) return log_diff_exp(normal, delay);
  real middle = (y - mu) / sigma - k / 2;
  return normal + log1m_exp(-k / 2 * (mills_excess__(middle - k / sqrt(12)) + mills_excess__(middle + k / sqrt(12))));
}

real poisson_tail__(real y, int side, real lambda) {
  return y < 0 ? log(side < 0) : incomplete_gamma__(lambda, -side, y + 1);
}
real binomial_tail__(real y, int side, real N, real theta) {
  if (y < 0 || y >= N) return log((y < 0) == (side < 0));
  return incomplete_beta__(-logit(theta), side, N - y, y + 1);
}
real beta_binomial_tail__(real y, int side, real N, real alpha, real beta) {
  if (y < 0 || y >= N) return log((y < 0) == (side < 0));
  vector[to_int(side > 0 ? y + 1 : N - y)] terms;
  for (k in 1:size(terms)) terms[k] = beta_binomial_lpmf(to_int(side > 0 ? k - 1 : y + k) | N, alpha, beta);
  return log_sum_exp(terms);
}
real neg_binomial_tail__(real y, int side, real alpha, real beta) {
  return y < 0 ? log(side < 0) : incomplete_beta__(log(beta), side, alpha, y + 1);
}
real neg_binomial_2_tail__(real y, int side, real mu, real phi) {
  return y < 0 ? log(side < 0) : incomplete_beta__(log(phi) - log(mu), side, phi, y + 1);
}
