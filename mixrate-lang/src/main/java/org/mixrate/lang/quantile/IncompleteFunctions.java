package org.mixrate.lang.quantile;

import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The tails of gamma and beta laws at any shapes, as the far probes of an update need; NaN where the series fail. */
final class IncompleteFunctions {
    /** Where one shape of a beta law is this many times the other and 1, it is a gamma law to within rounding. */
    private static final double LOPSIDED = 1e40;

    private IncompleteFunctions() {}

    static double gamma(boolean upper, double x, double shape) {
        try {
            return upper ? RegularizedGamma.Q.value(shape, x) : RegularizedGamma.P.value(shape, x);
        } catch (ArithmeticException diverged) {
            return Double.NaN;
        }
    }

    static double beta(boolean upper, double x, double a, double b) {
        if (b > LOPSIDED * Math.max(1, a)) return gamma(upper, finite(-b * Math.log1p(-x)), a);
        if (a > LOPSIDED * Math.max(1, b)) return gamma(!upper, finite(-a * Math.log(x)), b);
        try {
            return upper ? RegularizedBeta.complement(x, a, b) : RegularizedBeta.value(x, a, b);
        } catch (ArithmeticException diverged) {
            return Double.NaN;
        }
    }

    private static double finite(double x) {
        return Math.min(x, Double.MAX_VALUE);
    }
}
