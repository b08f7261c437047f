package org.mixrate.lang.run;

import org.mixrate.lang.ir.Scalars;

/**
 * A mutable number m·2ᵏ·eᵍ, with the digits of a double and a range that no polynomial or exponential leaves.
 *
 * <p>The two exponents are apart so that a huge g does not swallow k: x·eˣ / eˣ is still x. Each method sets this
 * number, which may also be an argument, and returns it.
 *
 * <p>For the same reason a sum remembers what it rounded away, for an exponential or a sum that cancels to take
 * in. So at x = 1e20, eˣ · e^(c − x) is still e^c, and (x + c) − x is c.
 */
final class Wide {
    /** m stays within this factor of 1, so that products and quotients of two of them are safe. */
    private static final double BAND = 0x1p500;

    private static final double LOG_BAND = 340;
    /** ln 2 less its double. */
    private static final double LN2_REST = 2.3190468138462996e-17;

    private double m;
    private double k;
    private double g;
    /** What sums have rounded away. It is no part of the {@link #value}. */
    private double lost;

    Wide set(double value) {
        return set(value, 0, 0);
    }

    Wide set(Wide a) {
        return set(a.m, a.k, a.g, a.lost);
    }

    private Wide set(double mantissa, double twos, double log, double roundedAway) {
        set(mantissa, twos, log).lost = roundedAway;
        return this;
    }

    private Wide set(double mantissa, double twos, double log) {
        m = mantissa;
        k = twos;
        g = log;
        lost = 0;
        double size = Math.abs(m);
        if (size == 0 || !Double.isFinite(size)) {
            k = g = 0;
        } else if (!Double.isFinite(k + g)) {
            m *= Math.exp(k + g);
            k = g = 0;
        } else if (size > BAND || size < 1 / BAND) {
            int shift = Math.getExponent(m);
            m = Math.scalb(m, -shift);
            k += shift;
        }
        return this;
    }

    /** The nearest double, which may be zero or infinite. */
    double value() {
        return k == 0 && g == 0 ? m : scaled(m, k, g);
    }

    /** A double that is zero, infinite, NaN or negative exactly when this number is. */
    double mantissa() {
        return m;
    }

    /** Whether it is a real number too large for a double. */
    boolean overflows() {
        return Double.isFinite(m) && Double.isInfinite(value());
    }

    /** Whether it is not zero, but too small for a double to hold its digits. */
    boolean underflows() {
        return m != 0 && Math.abs(value()) < Double.MIN_NORMAL;
    }

    /** a + sign·b. */
    Wide add(Wide a, double sign, Wide b) {
        double roundedAway = a.lost + sign * b.lost + roundingOfSum(a.value(), sign * b.value());
        double size = Math.max(Math.abs(a.value()), Math.abs(b.value()));
        boolean cancels = Math.abs(addRounded(a, sign, b).value()) < size / 2;
        if (cancels && roundedAway != 0 && Math.abs(roundedAway) < LOG_BAND && Double.isFinite(size))
            return set(value() + roundedAway, 0, 0, roundingOfSum(value(), roundedAway));
        lost = roundedAway;
        return this;
    }

    /** The same, without what earlier sums have lost. */
    Wide addRounded(Wide a, double sign, Wide b) {
        double bm = sign * b.m;
        if (a.m == 0) return set(bm, b.k, b.g);
        if (bm == 0 || (a.k == b.k && a.g == b.g) || !Double.isFinite(a.m + bm)) return set(a.m + bm, a.k, a.g);
        if ((a.k - b.k) * Scalars.LN2 + (a.g - b.g) > 0) return set(a.m + scaled(bm, b.k - a.k, b.g - a.g), a.k, a.g);
        return set(bm + scaled(a.m, a.k - b.k, a.g - b.g), b.k, b.g);
    }

    Wide multiply(Wide a, Wide b) {
        return set(a.m * b.m, a.k + b.k, a.g + b.g, lostInProduct(a, b) + lostInProduct(b, a));
    }

    Wide divide(Wide a, Wide b) {
        return set(a.m / b.m, a.k - b.k, a.g - b.g, a.lost == 0 ? 0 : a.lost / b.value());
    }

    /** Multiplies by a factor of ordinary size. */
    Wide scale(double factor) {
        return set(m * factor, k, g, lost * factor);
    }

    Wide exp(double exponent) {
        return Math.abs(exponent) < LOG_BAND ? set(Math.exp(exponent)) : set(1, 0, exponent);
    }

    /** A large loss comes from a sum of two huge terms, and is no better than their own rounding. */
    Wide exp(Wide a) {
        double factor = Math.abs(a.lost) < LOG_BAND ? Math.exp(a.lost) : 1;
        return exp(a.value()).scale(factor);
    }

    Wide log(Wide a) {
        double value = a.value();
        if (a.g == 0 && Scalars.isNormal(value)) return set(Math.log(value));
        double rest = Math.log(a.m) + a.k * Scalars.LN2;
        return set(rest + a.g, 0, 0, roundingOfSum(rest, a.g));
    }

    Wide pow(Wide a, double power) {
        double base = a.value();
        double plain = Math.pow(base, power);
        boolean special = a.m == 0 || !Double.isFinite(a.m) || !Double.isFinite(power);
        if (special || (Scalars.isNormal(base) && Scalars.isNormal(plain))) return set(plain);
        int shift = Math.getExponent(a.m);
        double unit = Math.scalb(a.m, -shift);
        double twos = Math.rint((a.k + shift) * power);
        double rest = Math.abs(twos) < 0x1p52 ? Math.pow(2, Math.fma(a.k + shift, power, -twos)) : 1;
        if (Math.abs(power) < LOG_BAND) return set(Math.pow(unit, power) * rest, twos, a.g * power);
        return set(Math.pow(Math.signum(unit), power) * rest, twos, (a.g + Math.log(Math.abs(unit))) * power);
    }

    private static double lostInProduct(Wide a, Wide b) {
        return a.lost == 0 ? 0 : a.lost * b.value();
    }

    /** Knuth's two-sum. It is 0 beyond the range of a double. */
    private static double roundingOfSum(double a, double b) {
        double sum = a + b;
        double part = sum - a;
        return Double.isFinite(sum) ? (a - (sum - part)) + (b - part) : 0;
    }

    private static double scaled(double m, double k, double g) {
        double twos = Math.rint(g / Scalars.LN2);
        double rest = g == 0 || Math.abs(twos) > 0x1p52 ? 0 : Math.fma(-twos, Scalars.LN2, g) - twos * LN2_REST;
        double shift = k + twos;
        if (Math.abs(shift) > 2000) return m * (shift > 0 ? Double.POSITIVE_INFINITY : 0);
        return Math.scalb(rest == 0 ? m : m * Math.exp(rest), (int) shift);
    }
}
