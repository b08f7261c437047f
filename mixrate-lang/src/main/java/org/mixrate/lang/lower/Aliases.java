package org.mixrate.lang.lower;

import java.util.Locale;

/** Stan's names for what R, SciPy and textbooks call otherwise. They are only suggested: parameters often differ. */
final class Aliases {
    private Aliases() {}

    static String function(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "ln" -> "log";
            case "max", "pmax", "maximum" -> "fmax";
            case "min", "pmin", "minimum" -> "fmin";
            case "power" -> "pow";
            case "ceiling" -> "ceil";
            case "mod" -> "fmod";
            case "heaviside" -> "step";
            case "gamma", "factorial" -> "tgamma";
            case "gammaln", "loggamma" -> "lgamma";
            case "beta", "betaln" -> "lbeta";
            case "pnorm", "ndtr", "phi" -> "Phi";
            case "sigmoid", "expit", "plogis", "logistic" -> "inv_logit";
            case "softplus" -> "log1p_exp";
            case "logsumexp", "logaddexp" -> "log_sum_exp";
            case "xlogy", "multiply_log" -> "lmultiply";
            default -> lower.startsWith("arc") ? "a" + lower.substring(3) : lower;
        };
    }

    static String distribution(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "n", "norm", "dnorm", "gauss", "gaussian" -> "normal";
            case "t", "dt", "student", "studentt" -> "student_t";
            case "laplace", "dlaplace", "ddexp" -> "double_exponential";
            case "exp", "dexp", "expon" -> "exponential";
            case "u", "unif", "dunif" -> "uniform";
            case "chi2", "chisq", "dchisq" -> "chi_square";
            case "lnorm", "dlnorm", "lognorm" -> "lognormal";
            case "invgamma", "inverse_gamma" -> "inv_gamma";
            case "dlogis" -> "logistic";
            case "binom" -> "binomial";
            case "pois" -> "poisson";
            case "lomax" -> "pareto_type_2";
            case "dgamma", "dbeta", "dcauchy", "dweibull" -> lower.substring(1);
            default -> lower;
        };
    }
}
