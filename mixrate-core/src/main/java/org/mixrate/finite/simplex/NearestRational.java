package org.mixrate.finite.simplex;

import java.math.BigDecimal;
import java.math.MathContext;

/** The number that a rounded mass stands for, so that 0.1 + 0.2 − 0.3 and 3/9 − 1/3 are 0 in exact arithmetic. */
final class NearestRational {
    private static final double LARGEST_DENOMINATOR = 1e6;
    private static final int DIGITS_OF_DOUBLE = 17;

    private NearestRational() {}

    /** A small fraction within the error of a positive mass, to so many digits; or else the shortest decimal. */
    static BigDecimal of(double mass, double massError, MathContext digits) {
        // The convergents of its continued fraction.
        double numerator = 1;
        double denominator = 0;
        double formerNumerator = 0;
        double formerDenominator = 1;
        for (double rest = mass; Double.isFinite(rest); rest = 1 / (rest - Math.floor(rest))) {
            double nextNumerator = Math.floor(rest) * numerator + formerNumerator;
            double nextDenominator = Math.floor(rest) * denominator + formerDenominator;
            formerNumerator = numerator;
            formerDenominator = denominator;
            numerator = nextNumerator;
            denominator = nextDenominator;
            if (denominator > LARGEST_DENOMINATOR) break;
            if (numerator > 0 && Math.abs(numerator / denominator - mass) <= massError) {
                return BigDecimal.valueOf(numerator).divide(BigDecimal.valueOf(denominator), digits);
            }
        }
        BigDecimal whole = BigDecimal.valueOf(mass);
        for (int kept = 1; kept < DIGITS_OF_DOUBLE; kept++) {
            BigDecimal rounded = whole.round(new MathContext(kept));
            if (Math.abs(rounded.doubleValue() - mass) <= massError) return rounded;
        }
        return whole;
    }
}
