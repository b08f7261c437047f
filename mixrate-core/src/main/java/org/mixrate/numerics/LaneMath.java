package org.mixrate.numerics;

/**
 * Elementary functions on a batch of lanes, within 2 ulp, with {@link Math}'s results for infinities and NaN.
 *
 * <p>Each is a series of small loops, because the JIT vectorises only small bodies, and none that casts bits. An
 * instance owns scratch space and serves one thread. {@code in} and {@code out} may be the same array. The processor
 * must have fused multiply-add, without which {@link Math#fma} is very slow.
 */
public final class LaneMath {
    /** ln 2 to 32 bits, so that its product with any exponent is exact. */
    private static final double LN2_HIGH = 0x1.62e42feep-1;

    private static final double LN2_LOW = 0x1.a39ef35793c76p-33;
    private static final double INVERSE_LN2 = 0x1.71547652b82fep0;
    /** Adding this rounds to an integer, which then stands in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));

    private final double[] exponent;
    private final double[] reduced;
    private final double[] series;
    private final double[] ratio;
    private final double[] correction;

    /** Makes room for batches of up to {@code capacity} lanes. */
    public LaneMath(int capacity) {
        exponent = new double[capacity];
        reduced = new double[capacity];
        series = new double[capacity];
        ratio = new double[capacity];
        correction = new double[capacity];
    }

    /** exp x = 2ᵏ exp r, where x = k ln 2 + r, by the Taylor series of degree 13 on |r| ≤ ln 2 / 2. */
    public void exp(int lanes, double[] in, double[] out) {
        clamp(lanes, in, reduced);
        splitByLn2(lanes, reduced, exponent);
        expSeriesTail(lanes, reduced, series);
        expSeriesHead(lanes, reduced, series);
        scale(lanes, series, exponent, out);
    }

    /** log x = k ln 2 + 2 atanh s, where x = 2ᵏ (1 + f), s = f / (2 + f) and |s| &lt; 0.172. */
    public void log(int lanes, double[] in, double[] out) {
        splitByTwo(lanes, in, exponent, reduced);
        atanhSeriesTail(lanes, reduced, ratio, series);
        atanhSeriesHead(lanes, reduced, ratio, series, exponent, out);
    }

    /** log(1 + x) = log u + (x − (u − 1)) / u, where u is the rounded sum. */
    public void log1p(int lanes, double[] in, double[] out) {
        double[] lost = correction;
        // The bounds keep the correction at 0 where u is infinite or 0.
        for (int i = 0; i < lanes; i++) lost[i] = Math.min(in[i], 0x1p60);
        for (int i = 0; i < lanes; i++) lost[i] = (lost[i] - ((1 + lost[i]) - 1)) / Math.max(1 + lost[i], 0x1p-60);
        for (int i = 0; i < lanes; i++) out[i] = 1 + in[i];
        log(lanes, out, out);
        for (int i = 0; i < lanes; i++) out[i] += lost[i];
    }

    private static void clamp(int lanes, double[] x, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = Math.max(-750, Math.min(750, x[i]));
    }

    private static void splitByLn2(int lanes, double[] x, double[] rounded) {
        for (int i = 0; i < lanes; i++) {
            rounded[i] = Math.fma(x[i], INVERSE_LN2, ROUNDER);
            double k = rounded[i] - ROUNDER;
            x[i] = Math.fma(k, -LN2_LOW, Math.fma(k, -LN2_HIGH, x[i]));
        }
    }

    private static void expSeriesTail(int lanes, double[] reduced, double[] series) {
        for (int i = 0; i < lanes; i++) {
            double r = reduced[i];
            double sum = Math.fma(r, 1.0 / 6227020800L, 1.0 / 479001600);
            sum = Math.fma(r, Math.fma(r, sum, 1.0 / 39916800), 1.0 / 3628800);
            sum = Math.fma(r, Math.fma(r, sum, 1.0 / 362880), 1.0 / 40320);
            series[i] = Math.fma(r, Math.fma(r, sum, 1.0 / 5040), 1.0 / 720);
        }
    }

    private static void expSeriesHead(int lanes, double[] reduced, double[] series) {
        for (int i = 0; i < lanes; i++) {
            double r = reduced[i];
            double sum = Math.fma(r, Math.fma(r, series[i], 1.0 / 120), 1.0 / 24);
            sum = Math.fma(r, Math.fma(r, sum, 1.0 / 6), 0.5);
            series[i] = Math.fma(r, Math.fma(r, sum, 1), 1);
        }
    }

    private static void scale(int lanes, double[] series, double[] rounded, double[] out) {
        for (int i = 0; i < lanes; i++) {
            int k = (int) Double.doubleToRawLongBits(rounded[i]);
            if (k >= Double.MIN_EXPONENT && k <= Double.MAX_EXPONENT) {
                out[i] = series[i] * Double.longBitsToDouble((k + 1023L) << 52);
            } else {
                // Far tails are common, and a product that underflows costs a hundred cycles.
                out[i] = k < -1076 ? series[i] * 0 : Math.scalb(series[i], k);
            }
        }
    }

    /** Into k and m = 1 + f. The first test alone decides nearly every lane. */
    private static void splitByTwo(int lanes, double[] x, double[] exponent, double[] reduced) {
        for (int i = 0; i < lanes; i++) {
            long bits = Double.doubleToRawLongBits(x[i]);
            long k = (bits - ROOT_HALF_BITS) >> 52;
            if (((int) k >= -1021 && (int) k <= 1023) || (bits >= 1L << 52 && bits < 0x7ffL << 52)) {
                exponent[i] = (int) k;
                reduced[i] = Double.longBitsToDouble(bits - (k << 52));
            } else {
                // Not a positive normal number: the whole answer travels in the exponent.
                exponent[i] = Math.log(x[i]) * INVERSE_LN2;
                reduced[i] = 1;
            }
        }
    }

    private static void atanhSeriesTail(int lanes, double[] m, double[] ratio, double[] series) {
        for (int i = 0; i < lanes; i++) {
            double s = (m[i] - 1) / (m[i] + 1);
            double z = s * s;
            double sum = Math.fma(z, Math.fma(z, 2.0 / 21, 2.0 / 19), 2.0 / 17);
            ratio[i] = s;
            series[i] = Math.fma(z, Math.fma(z, Math.fma(z, sum, 2.0 / 15), 2.0 / 13), 2.0 / 11);
        }
    }

    /** 2s = f − sf, so the leading term is exact. */
    private static void atanhSeriesHead(int lanes, double[] m, double[] s, double[] series, double[] k, double[] out) {
        for (int i = 0; i < lanes; i++) {
            double f = m[i] - 1;
            double z = s[i] * s[i];
            double sum = Math.fma(z, Math.fma(z, series[i], 2.0 / 9), 2.0 / 7);
            double rest = z * Math.fma(z, Math.fma(z, sum, 2.0 / 5), 2.0 / 3);
            out[i] = Math.fma(k[i], LN2_HIGH, Math.fma(k[i], LN2_LOW, Math.fma(s[i], rest - f, f)));
        }
    }
}
