package org.mixrate.lang.ir;

/**
 * The remainder U of Stirling's formula for log Γ:
 *
 * <p>log Γ(x) = (x − ½) log(x + 10) − (x + 10) + ½ log 2π + U(x).
 *
 * <p>U falls to 0 as 55 / x. So a difference of log gammas can be written as logs of ratios and a few small terms, and
 * neither it nor its derivatives cancel. By the recurrence from x + 10, where Stirling's series has all the digits of
 * a double, U(x) = series(x + 10) − Σ log((x + j) / (x + 10)) over j from 0 to 9.
 */
public final class Stirling {
    /** The prelude's formulas have this number written out. */
    public static final int SHIFT = 10;

    /** B₂ₖ / (2k (2k − 1)), for k from 1. */
    private static final double[] SERIES = {
        1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156
    };

    private Stirling() {}

    /** The coefficients of x⁻¹, x⁻³, … in the series. */
    public static double[] series() {
        return SERIES.clone();
    }

    /** xᵏ U⁽ᵏ⁾(x), which from order 1 on is bounded, and so neither overflows at tiny x nor underflows at huge x. */
    static double rest(int order, double x) {
        if (!(x >= 0)) return Double.NaN;
        if (x == Double.POSITIVE_INFINITY) return 0;
        double t = 1 / (x + SHIFT);
        double series = 0;
        for (int k = SERIES.length - 1; k >= 0; k--) series = series * t * t + SERIES[k] * rising(2 * k + 1, order);
        series *= t;
        if (order == 0) {
            double product = 1;
            for (int j = 1; j < SHIFT; j++) product *= (x + j) * t;
            return series - Math.log(product) - (x < 1 ? Math.log(x) + Math.log(t) : Math.log(x * t));
        }
        double last = power(x * t, order);
        double sum = 1 - last;
        for (int j = 1; j < SHIFT; j++) sum += power(x / (x + j), order) - last;
        return (order % 2 == 0 ? 1 : -1) * (last * series + rising(1, order - 1) * sum);
    }

    private static double rising(int from, int factors) {
        double product = 1;
        for (int j = 0; j < factors; j++) product *= from + j;
        return product;
    }

    private static double power(double base, int exponent) {
        double product = base;
        for (int j = 1; j < exponent; j++) product *= base;
        return product;
    }
}
