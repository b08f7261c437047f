package org.mixrate.lang.run;

import static org.mixrate.lang.ir.Stirling.SHIFT;

import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Stirling;
import org.mixrate.numerics.LaneMath;

/**
 * {@link Stirling}'s remainder and its first two derivatives on lanes. The factors of x (x + 1) … (x + 9) pair off into
 * p (p + 8)(p + 14)(p + 18)(p + 20), with p = x (x + 9). Unusual arguments go to {@link Scalars}. Not thread-safe.
 */
final class StirlingRemainders {

    /** The series, and its derivatives but for their signs and powers of t. */
    private static final double[][] SERIES = {Stirling.series(), Stirling.series(), Stirling.series()};

    static {
        for (int k = 0; k < SERIES[0].length; k++) {
            SERIES[1][k] *= 2 * k + 1;
            SERIES[2][k] *= (2 * k + 1) * (2 * k + 2);
        }
    }

    private final LaneMath math;
    private final double[] inverse;
    private final double[] work;
    private final double[] top;
    private final double[] bottom;

    StirlingRemainders(int width, LaneMath math) {
        this.math = math;
        inverse = new double[width];
        work = new double[width];
        top = new double[width];
        bottom = new double[width];
    }

    void run(int order, int n, double[] x, double[] out) {
        boolean covered = order < SERIES.length;
        if (covered) onLanes(order, n, x, out);
        for (int i = 0; i < n; i++) {
            boolean usual = covered && x[i] > Gammas.SMALLEST && x[i] < Gammas.LARGEST;
            if (!usual) out[i] = Scalars.apply(Op.STIRLING_REST, order, x[i], x[i]);
        }
    }

    private void onLanes(int order, int n, double[] x, double[] out) {
        double[] t = inverse;
        Gammas.series(n, x, SERIES[order], t, out);
        if (order == 0) {
            rising(n, x, work);
            timesTenthPower(n, t, work);
            math.log(n, work, work);
            FmaLoops.productAdd(n, 1, out, t, -1, work, out);
        } else if (order == 1) {
            pair(n, x, work);
            slopeOfProduct(n, work, top);
            otherPairs(n, x, work, bottom);
            firstOrder(n, x, t, top, bottom, out);
        } else {
            secondOrder(n, x, t, out);
            for (int j = 0; j < SHIFT; j++) plusSquaredShare(n, x, j, out);
        }
    }

    /** x (x + 1) … (x + 9), from the pairs (x + k)(x + 9 − k). */
    private static void rising(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) {
            double p = x[i] * (x[i] + 9);
            out[i] = p * (p + 8) * ((p + 14) * (p + 18)) * (p + 20);
        }
    }

    private static void timesTenthPower(int n, double[] t, double[] out) {
        for (int i = 0; i < n; i++) {
            double square = t[i] * t[i];
            double fourth = square * square;
            out[i] *= fourth * fourth * square;
        }
    }

    private static void pair(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) out[i] = x[i] * (x[i] + 9);
    }

    /** The derivative of the product in p. */
    private static void slopeOfProduct(int n, double[] p, double[] out) {
        for (int i = 0; i < n; i++) {
            out[i] = Math.fma(p[i], Math.fma(p[i], Math.fma(p[i], Math.fma(p[i], 5, 240), 3924), 24352), 40320);
        }
    }

    /** The product over x. */
    private static void otherPairs(int n, double[] x, double[] p, double[] out) {
        for (int i = 0; i < n; i++) out[i] = (x[i] + 9) * (p[i] + 8) * ((p[i] + 14) * (p[i] + 18)) * (p[i] + 20);
    }

    /** Σ x / (x + j) is x times the slope of the log of the product, so it takes one division. */
    private static void firstOrder(int n, double[] x, double[] t, double[] top, double[] bottom, double[] out) {
        for (int i = 0; i < n; i++) out[i] = x[i] * t[i] * (SHIFT - out[i] * t[i]);
        for (int i = 0; i < n; i++) out[i] -= Math.fma(x[i], 2, 9) * top[i] / bottom[i];
    }

    private static void secondOrder(int n, double[] x, double[] t, double[] out) {
        for (int i = 0; i < n; i++) out[i] = (out[i] * t[i] - SHIFT) * (x[i] * t[i]) * (x[i] * t[i]);
    }

    private static void plusSquaredShare(int n, double[] x, double j, double[] out) {
        for (int i = 0; i < n; i++) {
            double share = x[i] / (x[i] + j);
            out[i] += share * share;
        }
    }
}
