package org.mixrate.cli.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;

/** Rounds figures for a person, so that the printed figure claims no more than the computed one. */
public final class Digits {
    private static final int BOUND_DIGITS = 4;
    private static final int ESTIMATE_DIGITS = 6;

    /** Near 1 it is the gap to 1 that sets how long a chain takes, so the gap keeps this many digits. */
    private static final int GAP_DIGITS = 3;

    /** With a larger error than this, a bare 0 would claim too much. */
    private static final double NEGLIGIBLE = 1e-4;

    /** A double holds every whole number up to here. */
    public static final double LARGEST_COUNT = 0x1p53;

    private Digits() {}

    /** A rate or other upper bound, rounded up. One below 1 never prints as 1. */
    public static String upperBound(double value) {
        return bound(value, RoundingMode.CEILING);
    }

    /** A lower bound, rounded down. */
    public static String lowerBound(double value) {
        return bound(value, RoundingMode.FLOOR);
    }

    /** Such as "0.7284 to 0.7299", with each end rounded outward. */
    public static String range(Interval interval) {
        return lowerBound(interval.lower()) + " to " + upperBound(interval.upper());
    }

    /** A constant in an upper bound, rounded up. */
    public static String constant(double value) {
        return roundedUp(value, BOUND_DIGITS);
    }

    /** An error, rounded up to one digit. */
    public static String error(double value) {
        return roundedUp(value, 1);
    }

    /** A figure that comes without an error and bounds nothing. */
    public static String brief(double value) {
        return Numbers.text(value, BOUND_DIGITS);
    }

    /** A mean, to the place of the last digit that {@link #brief} gives its standard deviation. */
    public static String beside(double mean, double sd) {
        // A rare event's probability lies far below its standard deviation, and still deserves its digits.
        boolean probability = Math.abs(sd * sd - mean * (1 - mean)) < NEGLIGIBLE * mean;
        if (probability || !(sd > 0 && Double.isFinite(sd) && Double.isFinite(mean))) return brief(mean);
        return fixed(mean, decimals(BigDecimal.valueOf(sd), BOUND_DIGITS));
    }

    /** A figure that is good to so many decimal places. */
    public static String fixed(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
    }

    /** A total variation distance, which is computed to within 0.01. */
    public static String variation(double value) {
        return fixed(value, 2);
    }

    /** A probability. One that is short of 1 by more than quadrature error never prints as 100%. */
    public static String percent(double share) {
        if (!Double.isFinite(share)) return "unknown";
        return (share > 0.9995 && share < 1 - 1e-8 ? ">99.9" : Numbers.text(100 * share, 3)) + "%";
    }

    /** A whole number of steps in a sentence, such as "43,968 steps". */
    public static String steps(double count) {
        if (count == 1) return "1 step";
        // Grouping digits loads the locale's data, which takes some milliseconds.
        if (count >= 0 && count < 1000) return (long) count + " steps";
        return (count > LARGEST_COUNT ? constant(count) : String.format(Locale.ROOT, "%,d", (long) count)) + " steps";
    }

    /**
     * The digits of a value that its error supports, and at most six unless the gap to 1 needs more. The error is at
     * most one unit in the last place; only a value that would lose its first digit that way keeps a doubtful one.
     */
    public static String estimate(double value, double error) {
        if (!Double.isFinite(value)) return Numbers.text(value);
        if (!Double.isFinite(error)) return "unknown";
        if (Math.abs(value) <= error) {
            return error <= NEGLIGIBLE ? "0" : Numbers.text(value, 1) + " ± " + error(error);
        }
        BigDecimal decimal = BigDecimal.valueOf(value);
        int supported = Integer.MAX_VALUE;
        if (error > 0) supported = Math.max(-(int) Math.ceil(Math.log10(error)), decimals(decimal, 1));
        int wanted = Math.abs(1 - value) > error ? decimalsWithGap(decimal, ESTIMATE_DIGITS) : ESTIMATE_DIGITS - 1;
        return text(decimal.setScale(Math.min(supported, wanted), RoundingMode.HALF_EVEN));
    }

    /** The same, with more digits where rounding would put it below the lower limit that is shown beside it. */
    public static String estimate(double value, double error, double lowerLimit) {
        String text = estimate(value, error);
        return value > error && Double.parseDouble(text) < lowerLimit ? lowerBound(value) : text;
    }

    private static String bound(double value, RoundingMode outward) {
        if (!Double.isFinite(value) || value == 0 || value == 1) return Numbers.text(value);
        BigDecimal decimal = BigDecimal.valueOf(value);
        return text(decimal.setScale(decimalsWithGap(decimal, BOUND_DIGITS), outward));
    }

    private static String roundedUp(double value, int digits) {
        if (!Double.isFinite(value)) return Numbers.text(value);
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits, RoundingMode.CEILING));
        return Numbers.text(rounded.doubleValue(), digits);
    }

    private static int decimalsWithGap(BigDecimal value, int digits) {
        BigDecimal gap = BigDecimal.ONE.subtract(value);
        return Math.max(decimals(value, digits), gap.signum() == 0 ? 0 : decimals(gap, GAP_DIGITS));
    }

    /** The decimal places that show this many significant digits; negative for a large value. */
    private static int decimals(BigDecimal value, int digits) {
        return digits - 1 - exponent(value);
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    /** Keeps trailing zeros, and adds none: in 1200 they would pass for digits. */
    private static String text(BigDecimal value) {
        int exponent = exponent(value);
        if (exponent >= -4 && value.scale() >= 0) return value.toPlainString();
        return value.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
