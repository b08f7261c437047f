package org.mixrate.lang.lower;

import java.util.List;

/** The functions of the {@link Prelude}. */
final class FunctionTexts {
    static final List<String> ALL = List.of(
            "pi() = 3.141592653589793",
            "e() = 2.718281828459045",
            "sqrt2() = sqrt(2)",
            "positive_infinity() = 1 / 0",
            "negative_infinity() = -1 / 0",
            "machine_precision() = 2^-52",
            "exp(x) = EXP(x)",
            "exp2(x) = 2^x",
            "expm1(x) = EXPM1(x)",
            "log(x) = LOG(x)",
            "log2(x) = log(x) / log(2)",
            "log10(x) = log(x) / log(10)",
            "log1p(x) = LOG1P(x)",
            "log1m(x) = log1p(-x)",
            "sqrt(x) = SQRT(x)",
            "cbrt(x) = CBRT(x)",
            "square(x) = x^2",
            "pow(x, y) = x^y",
            "inv(x) = 1 / x",
            "inv_sqrt(x) = 1 / sqrt(x)",
            "inv_square(x) = 1 / x^2",
            "hypot(x, y) = sqrt(x^2 + y^2)",
            "fma(x, y, z) = x * y + z",
            "abs(x) = ABS(x)",
            "fabs(x) = abs(x)",
            "fmin(x, y) = MIN(x, y)",
            "fmax(x, y) = MAX(x, y)",
            "fdim(x, y) = fmax(x - y, 0)",
            "step(x) = x >= 0",
            "floor(x) = FLOOR(x)",
            "ceil(x) = -floor(-x)",
            "round(x) = ROUND(x)",
            "trunc(x) = x < 0 ? ceil(x) : floor(x)",
            "fmod(x, y) = x - y * trunc(x / y)",
            "sin(x) = SIN(x)",
            "cos(x) = COS(x)",
            "tan(x) = TAN(x)",
            "asin(x) = ASIN(x)",
            "acos(x) = ACOS(x)",
            "atan(x) = ATAN(x)",
            "atan2(y, x) = ATAN2(y, x)",
            "sinh(x) = SINH(x)",
            "cosh(x) = COSH(x)",
            "tanh(x) = TANH(x)",
            "asinh(x) = ASINH(x)",
            "acosh(x) = log1p(x - 1 + sqrt(x - 1) * sqrt(x + 1))",
            "atanh(x) = (log1p(x) - log1m(x)) / 2",
            "erf(x) = ERF(x)",
            "erfc(x) = ERFC(x)",
            "Phi(x) = PHI(x)",
            "inv_Phi(p >= 0 && p <= 1) = INV_PHI(p)",
            "std_normal_lcdf(x) = LOG_PHI(x)",
            "std_normal_lccdf(x) = LOG_PHI(-x)",
            "tgamma(x) = TGAMMA(x)",
            "lgamma(x) = LGAMMA(x)",
            "digamma(x) = POLYGAMMA(x)",
            // Small constants fold to the last digit as log gammas.
            "lbeta(alpha, beta) = IS_CONSTANT(alpha + beta) && alpha > 0 && beta > 0 && alpha + beta < 10"
                    + " ? lgamma(alpha) + lgamma(beta) - lgamma(alpha + beta)"
                    + " : beta_part__(alpha, beta) + beta_part__(beta, alpha) - stirling_front__(alpha + beta) - STIRLING_REST(alpha + beta)",
            "logit(x) = log(x) - log1m(x)",
            "inv_logit(x) = INV_LOGIT(x)",
            "log_inv_logit(x) = -log1p_exp(-x)",
            "log1m_inv_logit(x) = -log1p_exp(x)",
            "log1p_exp(x) = log_sum_exp(0, x)",
            "log1m_exp(x) = LOG1M_EXP(x)",
            "log_sum_exp(x, y) = LOG_SUM_EXP(x, y)",
            "log_diff_exp(x, y) = x + log1m_exp(-LOG_RATIO(x, y))",
            "log_mix(theta >= 0 && theta <= 1, lp1, lp2) = log_sum_exp(log(theta) + lp1, log1m(theta) + lp2)",
            "inv_cloglog(x) = -expm1(-exp(x))",
            "Phi_approx(x) = inv_logit(0.07056 * x^3 + 1.5976 * x)",
            "lchoose(x, y) = x > -1 && y > -1 && x - y > -1 ? -log1p(x) - lbeta(y + 1, x - y + 1)"
                    + " : lgamma(x + 1) - lgamma(y + 1) - lgamma(x - y + 1)",
            "log_rising_factorial(x > 0, n) = lgamma_difference__(x, n, x + n)",
            "log_falling_factorial(x, n) = lgamma_difference__(x - n + 1, n, x + 1)",
            "log_inv_logit_diff(x, y) = log_inv_logit(x) + log1m_inv_logit(y) + log1m_exp(y - x)",
            "lmultiply(x, y) = x == 0 && y == 0 ? 0 : x * log(y)");

    /** Parts that the prelude and the library of programs share. See {@link org.mixrate.lang.ir.Stirling}. */
    static final List<String> HIDDEN = List.of(
            // log Γ(to) − log Γ(from), where to = from + n. The caller knows which two of the three are exact.
            "lgamma_difference__(from, n, to) = from > 0 && to > 0"
                    + " ? (from - 0.5) * log1p(n / (from + 10)) + n * (log(to + 10) - 1)"
                    + " + (STIRLING_REST(to) - STIRLING_REST(from)) : lgamma(to) - lgamma(from)",
            // The log of x (x + 1) … (x + n − 1) over (x + 10)ⁿ, and over xⁿ. Both tend to 0 as x grows.
            "log_rising_rest__(x, n) = (x + (n - 0.5)) * log1p(n / (x + 10)) - n"
                    + " + (STIRLING_REST(x + n) - STIRLING_REST(x))",
            "log_rising_ratio__(x, n) = log_rising_rest__(x, n) + n * log1p(10 / x)",
            // What Stirling's formula adds to α log(α + 10) − α, negated; and each shape's part of log B(α, β).
            "stirling_front__(alpha) = 10 + (log(alpha + 10) - log(2 * pi())) / 2",
            "beta_part__(alpha, other) = STIRLING_REST(alpha) - (alpha - 0.5) * log1p(other / (alpha + 10))",
            // α log x − x − log Γ(α), without the terms of the size α that cancel where x is near α (Loader, 2000).
            "gamma_kernel__(alpha, x, log_x) = stirling_front__(alpha) - STIRLING_REST(alpha)"
                    + " - gamma_fall__(alpha, x, x / (alpha + 10), log_x - log(alpha + 10))",
            // Far above α it is the deviance whose slope in α cancels.
            "gamma_fall__(alpha, x, r, log_r) = IS_DATA(alpha) ? 10 * r + alpha * GAMMA_DEVIANCE(log_r, r)"
                    + " : r > 1000 ? x - alpha * (1 + log_r) : 10 * r + alpha * GAMMA_DEVIANCE(log_r, r)",
            // The same at x = α.
            "gamma_peak__(alpha) = stirling_front__(alpha) - STIRLING_REST(alpha) - alpha * log1p(10 / alpha)",
            // Beta and Dirichlet variates are gamma variates with the rate Σα, given that their sum is 1.
            "share_kernel__(alpha, total, y, log_y) = gamma_kernel__(alpha, total * y, log(total) + log_y) - log_y",
            "dirichlet_part__(alpha, total, y) = y == 0 ? log(total) + lmultiply(alpha - 1, 0)"
                    + " : share_kernel__(alpha, total, y, log(y))",
            "beta_density__(y, alpha, beta, total) = IS_DATA(total) ? lmultiply(alpha - 1, y) - lbeta(alpha, beta)"
                    + " + (beta == 1 && y == 1 ? 0 : (beta - 1) * log1m(y))"
                    + " : y == 0 ? log(beta) + lmultiply(alpha - 1, 0) : y == 1 ? log(alpha) + lmultiply(beta - 1, 0)"
                    + " : share_kernel__(alpha, total, y, log(y)) + share_kernel__(beta, total, 1 - y, log1m(y))"
                    + " - gamma_peak__(total)",
            // For counts, to which no slope is taken.
            "log_choices__(N, k) = lgamma(N + 1) - lgamma(k + 1) - lgamma(N - k + 1)",
            "log_scaled_bessel_i0__(x) = " + BesselSeries.logScaledI0(),
            // log(Φ(b) − Φ(a)), from the tail in which the interval lies.
            "log_normal_mass__(a, b) = log_phi_difference__(fmin(b, -a), fmin(a, -b))",
            "log_phi_difference__(b, a) = LOG_PHI(b) + log1m_exp(LOG_PHI(a) - LOG_PHI(b))",
            // The same from the width h, which b − a would round away. Taylor's series about the middle leaves out
            // 1e-16.
            "log_normal_band__(a, b, h) = h * (1 + abs(a)) > 0.01 ? log_normal_mass__(a, b)"
                    + " : log(h) + std_normal_lpdf(a + h / 2) + band_series__(square(h * (a + h / 2)), square(h))",
            "band_series__(u, v) = log1p((u - v) / 24 + (u * (u - 6 * v) + 3 * v * v) / 1920)",
            "mills_excess__(x) = MILLS_EXCESS(x)",
            // The log density of the time u at which a standard Brownian motion from w leaves (0, 1) at 0. Each series
            // of Navarro and Fuss (2009) leaves out less than 1e-17 on its side of u = 1/2.
            "wiener_series__(u, w) = u < 0.5 ? -log(2 * pi()) / 2 - 1.5 * log(u) - w^2 / (2 * u) + log(w"
                    + " + wiener_image__(u, w, -1) + wiener_image__(u, w, 1) + wiener_image__(u, w, -2)"
                    + " + wiener_image__(u, w, 2) + wiener_image__(u, w, -3))"
                    + " : log(pi()) - pi()^2 * u / 2 + log(sin(pi() * w)"
                    + " + wiener_mode__(u, w, 2) + wiener_mode__(u, w, 3) + wiener_mode__(u, w, 4))",
            "wiener_image__(u, w, k) = (w + 2 * k) * exp(-2 * k * (w + k) / u)",
            "wiener_mode__(u, w, k) = k * exp((1 - k^2) * pi()^2 / 2 * u) * sin(k * pi() * w)");

    private FunctionTexts() {}
}
