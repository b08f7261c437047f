package org.mixrate.lang.run;

import java.util.Arrays;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.numerics.LaneMath;

/**
 * log Γ and its first two derivatives on lanes, by Stirling's series at x + 10 and the recurrence back to x. The
 * absolute error of log Γ is about 1e-14 near its zeros. Unusual arguments go to {@link Scalars}. It serves one thread.
 */
final class Gammas {
    private static final int SHIFT = 10;
    private static final double SMALLEST = 1e-100;
    private static final double LARGEST = 1e20;
    /** Beyond this the three terms of log B cancel to fewer than eleven decimals. */
    private static final double LARGEST_IN_BETA = 1e4;

    /** B₂ₖ / (2k (2k − 1)), −B₂ₖ / 2k and B₂ₖ, for k from 1. */
    private static final double[] LOG_GAMMA = {
        1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156
    };

    private static final double[] DIGAMMA = {
        -1.0 / 12, 1.0 / 120, -1.0 / 252, 1.0 / 240, -1.0 / 132, 691.0 / 32760, -1.0 / 12
    };
    private static final double[] TRIGAMMA = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6
    };

    private final LaneMath math;
    private final double[] inverse;
    private final double[] work;
    private final double[] sum;
    private final double[] part;

    Gammas(int width) {
        math = new LaneMath(width);
        inverse = new double[width];
        work = new double[width];
        sum = new double[width];
        part = new double[width];
    }

    static boolean covers(Op op, double order) {
        return op == Op.LGAMMA || op == Op.LBETA || (op == Op.POLYGAMMA && order < 2);
    }

    void run(Op op, double order, int n, double[] a, double[] b, double[] out) {
        if (op == Op.LBETA) logBeta(n, a, b, out);
        else if (op == Op.LGAMMA) logGamma(n, a, out);
        else if (order == 0) digamma(n, a, out);
        else trigamma(n, a, out);
        double largest = op == Op.LBETA ? LARGEST_IN_BETA : LARGEST;
        for (int i = 0; i < n; i++) {
            boolean usual = a[i] > SMALLEST && a[i] < largest && b[i] > SMALLEST && b[i] < largest;
            if (!usual) out[i] = Scalars.apply(op, order, a[i], b[i]);
        }
    }

    private void logBeta(int n, double[] a, double[] b, double[] out) {
        Loops.scaleAdd(n, 1, a, 1, b, sum);
        logGamma(n, sum, out);
        logGamma(n, a, part);
        Loops.scaleAdd(n, 1, part, -1, out, out);
        logGamma(n, b, part);
        Loops.scaleAdd(n, 1, part, 1, out, out);
    }

    private void logGamma(int n, double[] x, double[] out) {
        series(n, x, LOG_GAMMA, out);
        Loops.product(n, 1, out, inverse, 0.5 * Math.log(2 * Math.PI) - 0.5, out);
        logOfShifted(n, x);
        addLeadingTerms(n, x, work, out);
        rising(n, x, work);
        math.log(n, work, work);
        Loops.scaleAdd(n, -1, work, 1, out, out);
    }

    private void digamma(int n, double[] x, double[] out) {
        series(n, x, DIGAMMA, out);
        Loops.product(n, 1, out, inverse, -0.5, out);
        logOfShifted(n, x);
        Loops.productAdd(n, 1, out, inverse, 1, work, out);
        for (int k = 0; k < SHIFT; k += 2) lessTwoInverses(n, x, k, out);
    }

    private void trigamma(int n, double[] x, double[] out) {
        series(n, x, TRIGAMMA, out);
        Loops.product(n, 1, out, inverse, 0.5, out);
        Loops.product(n, 1, out, inverse, 1, out);
        Loops.product(n, 1, out, inverse, 0, out);
        for (int k = 0; k < SHIFT; k++) plusInverseSquare(n, x, k, out);
    }

    /** A polynomial in 1 / (x + 10)². It leaves 1 / (x + 10) behind. */
    private void series(int n, double[] x, double[] coefficients, double[] out) {
        double[] r = inverse;
        for (int i = 0; i < n; i++) r[i] = 1 / (x[i] + SHIFT);
        Arrays.fill(out, 0, n, coefficients[coefficients.length - 1]);
        for (int k = coefficients.length - 2; k > 0; k -= 2) twoMore(n, r, coefficients[k], coefficients[k - 1], out);
    }

    private void logOfShifted(int n, double[] x) {
        Loops.scale(n, 1, x, SHIFT, work);
        math.log(n, work, work);
    }

    private static void twoMore(int n, double[] r, double higher, double lower, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(Math.fma(out[i], r[i] * r[i], higher), r[i] * r[i], lower);
    }

    private static void addLeadingTerms(int n, double[] x, double[] log, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(x[i] + (SHIFT - 0.5), log[i] - 1, out[i]);
    }

    /** x (x + 1) … (x + 9), from the pairs (x + k)(x + 9 − k). */
    private static void rising(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) {
            double p = x[i] * (x[i] + 9);
            out[i] = p * (p + 8) * ((p + 14) * (p + 18)) * (p + 20);
        }
    }

    private static void lessTwoInverses(int n, double[] x, double k, double[] out) {
        for (int i = 0; i < n; i++) {
            double y = x[i] + k;
            out[i] -= (y + y + 1) / (y * (y + 1));
        }
    }

    private static void plusInverseSquare(int n, double[] x, double k, double[] out) {
        for (int i = 0; i < n; i++) out[i] += 1 / ((x[i] + k) * (x[i] + k));
    }
}
