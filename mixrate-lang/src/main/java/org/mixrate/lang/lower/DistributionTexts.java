package org.mixrate.lang.lower;

import java.util.List;

/** The distributions of the {@link Prelude}. */
final class DistributionTexts {
    static final List<String> CONTINUOUS = List.of(
            "normal(y | mu, sigma > 0) = -log(2 * pi()) / 2 - log(sigma) - ((y - mu) / sigma)^2 / 2"
                    + "; mu + sigma * z",
            "std_normal(y) = normal_lpdf(y | 0, 1)" + "; z",
            "student_t(y | nu > 0, mu, sigma > 0) = -log(2 * pi()) / 2 + log_rising_ratio__(nu / 2, 0.5) - log(sigma)"
                    + " - (nu + 1) / 2 * log1p(((y - mu) / sigma)^2 / nu)"
                    + "; mu + sigma * sqrt(nu) * sinh(LOGIT_BETA_QUANTILE(z, nu / 2, nu / 2) / 2)",
            "cauchy(y | mu, sigma > 0) = -log(pi()) - log(sigma) - log1p(((y - mu) / sigma)^2)"
                    + "; mu + sigma * (sin(pi() / 2 * erf(z / sqrt2()))"
                    + " / (2 * sin(pi() / 2 * Phi(z)) * sin(pi() / 2 * Phi(-z))))",
            "logistic(y | mu, sigma > 0) = -log(sigma) - 2 * log(2 * cosh((y - mu) / sigma / 2))"
                    + "; mu + sigma * (std_normal_lcdf(z) - std_normal_lccdf(z))",
            "double_exponential(y | mu, sigma > 0) = -log(2) - log(sigma) - abs(y - mu) / sigma"
                    + "; mu + sigma * (z < 0 ? log(2) + std_normal_lcdf(z) : -log(2) - std_normal_lccdf(z))",
            "skew_double_exponential(y | mu, sigma > 0, tau > 0 && tau < 1) = log(2 * tau) + log1m(tau) - log(sigma)"
                    + " - 2 * (y < mu ? tau - 1 : tau) * ((y - mu) / sigma)"
                    + "; mu + sigma / 2 * (std_normal_lcdf(z) < log(tau) ? (std_normal_lcdf(z) - log(tau)) / (1 - tau)"
                    + " : (log1m(tau) - std_normal_lccdf(z)) / tau)",
            "gumbel(y | mu, beta > 0) = -log(beta) - (y - mu) / beta - exp(-((y - mu) / beta))"
                    + "; mu - beta * log(-std_normal_lcdf(z))",
            "skew_normal(y | xi, omega > 0, alpha) = log(2) + normal_lpdf(y | xi, omega)"
                    + " + std_normal_lcdf(alpha * ((y - xi) / omega))"
                    + "; xi + omega * SKEW_NORMAL_QUANTILE(z, alpha)",
            "exp_mod_normal(y | mu, sigma > 0, lambda > 0) = log(lambda)"
                    + " + LOG_EXP_MOD_NORMAL((y - mu) / sigma, lambda * sigma)"
                    + "; mu + sigma * EXP_MOD_NORMAL_QUANTILE(z, lambda * sigma)",
            "lognormal(y > 0 | mu, sigma > 0) = normal_lpdf(log(y) | mu, sigma) - log(y)" + "; exp(mu + sigma * z)",
            "exponential(y >= 0 | beta > 0) = log(beta) - beta * y" + "; -std_normal_lccdf(z) / beta",
            // A fixed shape has the plain formula. It is quicker, and has the summands that Stan drops.
            "gamma(y >= 0 | alpha > 0, beta > 0) = IS_DATA(alpha)"
                    + " ? alpha * log(beta) - lgamma(alpha) + lmultiply(alpha - 1, y) - beta * y"
                    + " : y == 0 ? log(beta) + lmultiply(alpha - 1, 0)"
                    + " : gamma_kernel__(alpha, beta * y, log(beta) + log(y)) - log(y)"
                    + "; exp(LOG_GAMMA_QUANTILE(z, alpha)) / beta",
            "inv_gamma(y > 0 | alpha > 0, beta > 0) = IS_DATA(alpha)"
                    + " ? alpha * log(beta) - lgamma(alpha) - (alpha + 1) * log(y) - beta / y"
                    + " : gamma_kernel__(alpha, beta / y, log(beta) - log(y)) - log(y)"
                    + "; beta * exp(-LOG_GAMMA_QUANTILE(-z, alpha))",
            "chi_square(y >= 0 | nu > 0) = gamma_lpdf(y | nu / 2, 0.5)" + "; 2 * exp(LOG_GAMMA_QUANTILE(z, nu / 2))",
            "inv_chi_square(y > 0 | nu > 0) = inv_gamma_lpdf(y | nu / 2, 0.5)"
                    + "; exp(-LOG_GAMMA_QUANTILE(-z, nu / 2)) / 2",
            "scaled_inv_chi_square(y > 0 | nu > 0, s > 0) = inv_gamma_lpdf(y | nu / 2, nu / 2 * s^2)"
                    + "; nu / 2 * s^2 * exp(-LOG_GAMMA_QUANTILE(-z, nu / 2))",
            "weibull(y >= 0 | alpha > 0, sigma > 0) = log(alpha / sigma) + lmultiply(alpha - 1, y / sigma)"
                    + " - (y / sigma)^alpha"
                    + "; sigma * (-std_normal_lccdf(z))^(1 / alpha)",
            "frechet(y > 0 | alpha > 0, sigma > 0) = log(alpha / sigma) - (alpha + 1) * log(y / sigma)"
                    + " - (y / sigma)^-alpha"
                    + "; sigma * (-std_normal_lcdf(z))^(-1 / alpha)",
            "rayleigh(y >= 0 | sigma > 0) = -2 * log(sigma) + log(y) - (y / sigma)^2 / 2"
                    + "; sigma * sqrt(-2 * std_normal_lccdf(z))",
            "loglogistic(y > 0 | alpha > 0, beta > 0) = log(beta / alpha) + lmultiply(beta - 1, y / alpha)"
                    + " - 2 * log1p((y / alpha)^beta)"
                    + "; alpha * exp((std_normal_lcdf(z) - std_normal_lccdf(z)) / beta)",
            "pareto(y >= y_min | y_min > 0, alpha > 0) = log(alpha / y_min) - (alpha + 1) * log(y / y_min)"
                    + "; y_min * exp(-std_normal_lccdf(z) / alpha)",
            "pareto_type_2(y >= mu | mu, lambda > 0, alpha > 0) = log(alpha / lambda)"
                    + " - (alpha + 1) * log1p((y - mu) / lambda)"
                    + "; mu + lambda * expm1(-std_normal_lccdf(z) / alpha)",
            "beta(y >= 0 && y <= 1 | alpha > 0, beta > 0) = beta_density__(y, alpha, beta, alpha + beta)"
                    + "; inv_logit(LOGIT_BETA_QUANTILE(z, alpha, beta))",
            "beta_proportion(y >= 0 && y <= 1 | mu > 0 && mu < 1, kappa > 0)"
                    + " = beta_density__(y, mu * kappa, (1 - mu) * kappa, kappa)"
                    + "; inv_logit(LOGIT_BETA_QUANTILE(z, mu * kappa, (1 - mu) * kappa))",
            // The half angle keeps the digits that κ cos(y − μ) and log I₀(κ) would cancel.
            "von_mises(y | mu, kappa >= 0) = -log(2 * pi()) - log_scaled_bessel_i0__(kappa)"
                    + " - kappa * (2 * sin((y - mu) / 2)^2)"
                    + "; mu + 4 * atan(tanh(VON_MISES_QUANTILE(z, kappa) / 2))",
            "inv_gaussian(y > 0 | mu > 0, lambda > 0) = (log(lambda) - log(2 * pi())) / 2 - 1.5 * log(y)"
                    + " - lambda / 2 * (y / mu - 1)^2 / y; INVERSE_GAUSSIAN_QUANTILE(z, mu, lambda)",
            // An infinite bound is held finite, so that it has the slope 0 in sigma.
            "normal_truncated(y >= lower && y <= upper | mu, sigma > 0, lower, upper > lower)"
                    + " = normal_lpdf(y | mu, sigma) - log_normal_mass__(fmax((lower - mu) / sigma, -1e150),"
                    + " fmin((upper - mu) / sigma, 1e150))"
                    + "; sigma * TRUNCATED_NORMAL_QUANTILE(z, mu / sigma, fmax(lower / sigma, -1e300),"
                    + " fmin(upper / sigma, 1e300))",
            "uniform(y >= alpha && y <= beta | alpha, beta > alpha) = -log(beta - alpha)"
                    + "; alpha * Phi(-z) + beta * Phi(z)");

    /** Continuous distributions whose densities have no closed form, so that they can only be drawn from. */
    static final List<String> DRAWN =
            List.of("polya_gamma(y > 0 | b >= 0.001 && b <= 1e9, c) = 0 / 0; POLYA_GAMMA_QUANTILE(z, b, c)");

    /** The discrete distributions, with their log masses. On the command line they can only be drawn from. */
    static final List<String> COUNTS = List.of(
            "bernoulli(y >= 0 && y <= 1 | theta >= 0 && theta <= 1) = y == 1 ? log(theta) : log1m(theta)"
                    + "; theta == 1 || Phi(-z) < theta",
            "bernoulli_logit(y >= 0 && y <= 1 | alpha) = log_inv_logit(y == 1 ? alpha : -alpha)"
                    + "; LOGIT_PHI(-z) < alpha",
            "binomial(y >= 0 && y <= N | N >= 0 && N == floor(N), theta >= 0 && theta <= 1)"
                    + " = log_choices__(N, y) + (y == 0 ? 0 : y * log(theta)) + (y == N ? 0 : (N - y) * log1m(theta))"
                    + "; BINOMIAL_QUANTILE(z, N, theta)",
            "binomial_logit(y >= 0 && y <= N | N >= 0 && N == floor(N), alpha) = log_choices__(N, y)"
                    + " + y * log_inv_logit(alpha) + (N - y) * log1m_inv_logit(alpha)"
                    + "; BINOMIAL_QUANTILE(z, N, inv_logit(alpha))",
            "beta_binomial(y >= 0 && y <= N | N >= 0 && N <= 1000000 && N == floor(N), alpha > 0, beta > 0)"
                    + " = log_choices__(N, y) - y * log1p(beta / (alpha + 10)) - (N - y) * log1p(alpha / (beta + 10))"
                    + " + log_rising_rest__(alpha, y) + log_rising_rest__(beta, N - y)"
                    + " - log_rising_rest__(alpha + beta, N)"
                    + "; BETA_BINOMIAL_QUANTILE(z, N, alpha, beta)",
            "poisson(y >= 0 | lambda >= 0) = (y == 0 ? 0 : y * log(lambda)) - lambda - lgamma(y + 1)"
                    + "; POISSON_QUANTILE(z, lambda)",
            "poisson_log(y >= 0 | alpha) = y * alpha - exp(alpha) - lgamma(y + 1); POISSON_QUANTILE(z, exp(alpha))",
            "neg_binomial(y >= 0 | alpha > 0, beta > 0) = -lgamma(y + 1) + log_rising_ratio__(alpha, y)"
                    + " + y * log(alpha / (1 + beta)) - alpha * log1p(1 / beta); NEG_BINOMIAL_QUANTILE(z, alpha, beta)",
            "neg_binomial_2(y >= 0 | mu > 0, phi > 0) = -lgamma(y + 1) + log_rising_ratio__(phi, y)"
                    + " + y * log(mu) - (y + phi) * log1p(mu / phi); NEG_BINOMIAL_QUANTILE(z, phi, phi / mu)",
            "neg_binomial_2_log(y >= 0 | eta, phi > 0) = -lgamma(y + 1) + log_rising_ratio__(phi, y)"
                    + " + y * eta - (y + phi) * log1p_exp(eta - log(phi)); NEG_BINOMIAL_QUANTILE(z, phi, phi * exp(-eta))",
            "discrete_range(y >= lower && y <= upper | lower == floor(lower), upper >= lower && upper == floor(upper))"
                    + " = -log(upper - lower + 1); fmin(upper, lower + floor((upper - lower + 1) * Phi(z)))");

    /**
     * For programs: the log probability below y where {@code side} is 1, and above it where that is −1. Those that need
     * a loop are in the library of programs.
     */
    static final List<String> TAILS = List.of(
            "normal(y, side, mu, sigma) = std_normal_lcdf(side * (y - mu) / sigma)",
            "std_normal(y, side) = std_normal_lcdf(side * y)",
            "cauchy(y, side, mu, sigma) = log(atan2(sigma, side * (mu - y)) / pi())",
            "logistic(y, side, mu, sigma) = log_inv_logit(side * (y - mu) / sigma)",
            "double_exponential(y, side, mu, sigma) = side * (y - mu) < 0 ? side * (y - mu) / sigma - log(2)"
                    + " : log1m_exp(side * (mu - y) / sigma - log(2))",
            "skew_double_exponential(y, side, mu, sigma, tau) = y < mu"
                    + " ? (side > 0 ? log(tau) + 2 * (1 - tau) * (y - mu) / sigma : log1m_exp(log(tau) + 2 * (1 - tau) * (y - mu) / sigma))"
                    + " : (side < 0 ? log1m(tau) - 2 * tau * (y - mu) / sigma : log1m_exp(log1m(tau) - 2 * tau * (y - mu) / sigma))",
            "gumbel(y, side, mu, beta) = side > 0 ? -exp((mu - y) / beta) : LOG_INV_CLOGLOG((mu - y) / beta)",
            "lognormal(y, side, mu, sigma) = y <= 0 ? log(side < 0) : std_normal_lcdf(side * (log(y) - mu) / sigma)",
            "exponential(y, side, beta) = y <= 0 ? log(side < 0) : side < 0 ? -beta * y : log1m_exp(-beta * y)",
            "weibull(y, side, alpha, sigma) = y <= 0 ? log(side < 0)"
                    + " : side < 0 ? -(y / sigma)^alpha : LOG_INV_CLOGLOG(alpha * log(y / sigma))",
            "frechet(y, side, alpha, sigma) = y <= 0 ? log(side < 0)"
                    + " : side > 0 ? -(sigma / y)^alpha : LOG_INV_CLOGLOG(alpha * log(sigma / y))",
            "rayleigh(y, side, sigma) = y <= 0 ? log(side < 0)"
                    + " : side < 0 ? -(y / sigma)^2 / 2 : LOG_INV_CLOGLOG(2 * log(y / sigma) - log(2))",
            "loglogistic(y, side, alpha, beta) = y <= 0 ? log(side < 0) : log_inv_logit(side * beta * log(y / alpha))",
            "pareto(y, side, y_min, alpha) = y <= y_min ? log(side < 0)"
                    + " : side < 0 ? alpha * log(y_min / y) : log1m_exp(alpha * log(y_min / y))",
            "pareto_type_2(y, side, mu, lambda, alpha) = y <= mu ? log(side < 0)"
                    + " : side < 0 ? -alpha * log1p((y - mu) / lambda) : log1m_exp(-alpha * log1p((y - mu) / lambda))",
            "uniform(y, side, alpha, beta) = y <= alpha ? log(side < 0) : y >= beta ? log(side > 0)"
                    + " : log((side > 0 ? y - alpha : beta - y) / (beta - alpha))",
            "bernoulli(y, side, theta) = y < 0 ? log(side < 0) : y >= 1 ? log(side > 0)"
                    + " : side > 0 ? log1m(theta) : log(theta)",
            "discrete_range(y, side, lower, upper) = y < lower ? log(side < 0) : y >= upper ? log(side > 0)"
                    + " : log((side > 0 ? y - lower + 1 : upper - y) / (upper - lower + 1))");

    /** A Bernoulli draw with probability min(1, eʳ). The inner choice keeps the arm not taken clear of log(0). */
    static final String THRESHOLD = "threshold(y >= 0 && y <= 1 | r)"
            + " = r < 0 ? (y == 1 ? r : log1m_exp(r < 0 ? r : -1)) : (y == 1 ? 0 : negative_infinity())"
            + "; r >= 0 || std_normal_lccdf(z) < r";

    private DistributionTexts() {}
}
