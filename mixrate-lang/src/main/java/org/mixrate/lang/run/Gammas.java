package org.mixrate.lang.run;

import static org.mixrate.lang.ir.Stirling.SHIFT;

import java.util.Arrays;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Stirling;
import org.mixrate.numerics.LaneMath;

/**
 * log Γ and its first two derivatives on lanes, by Stirling's series at x + 10 and the recurrence back to x. The
 * absolute error of log Γ is about 1e-14 near its zeros. Unusual arguments go to {@link Scalars}. Not thread-safe.
 */
final class Gammas {
    /** Between these, no product or quotient in the loops leaves the range of a double. */
    static final double SMALLEST = 1e-100;

    static final double LARGEST = 1e20;

    private static final double[] LOG_GAMMA = Stirling.series();

    /** −B₂ₖ / 2k and B₂ₖ, for k from 1. */
    private static final double[] DIGAMMA = {
        -1.0 / 12, 1.0 / 120, -1.0 / 252, 1.0 / 240, -1.0 / 132, 691.0 / 32760, -1.0 / 12
    };

    private static final double[] TRIGAMMA = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6
    };

    private final LaneMath math;
    private final double[] inverse;
    private final double[] work;

    Gammas(int width) {
        math = new LaneMath(width);
        inverse = new double[width];
        work = new double[width];
    }

    static boolean covers(Op op, double order) {
        return op == Op.LGAMMA || (op == Op.POLYGAMMA && order < 2);
    }

    void run(Op op, double order, int n, double[] a, double[] out) {
        if (op == Op.LGAMMA) logGamma(n, a, out);
        else if (order == 0) digamma(n, a, out);
        else trigamma(n, a, out);
        for (int i = 0; i < n; i++) {
            if (!(a[i] > SMALLEST && a[i] < LARGEST)) out[i] = Scalars.apply(op, order, a[i], a[i]);
        }
    }

    private void logGamma(int n, double[] x, double[] out) {
        series(n, x, LOG_GAMMA, inverse, out);
        FmaLoops.product(n, 1, out, inverse, 0.5 * Math.log(2 * Math.PI) - 0.5, out);
        logOfShifted(n, x);
        addLeadingTerms(n, x, work, out);
        rising(n, x, work);
        math.log(n, work, work);
        FmaLoops.scaleAdd(n, -1, work, 1, out, out);
    }

    private void digamma(int n, double[] x, double[] out) {
        series(n, x, DIGAMMA, inverse, out);
        FmaLoops.product(n, 1, out, inverse, -0.5, out);
        logOfShifted(n, x);
        FmaLoops.productAdd(n, 1, out, inverse, 1, work, out);
        for (int k = 0; k < SHIFT; k += 2) lessTwoInverses(n, x, k, out);
    }

    private void trigamma(int n, double[] x, double[] out) {
        series(n, x, TRIGAMMA, inverse, out);
        FmaLoops.product(n, 1, out, inverse, 0.5, out);
        FmaLoops.product(n, 1, out, inverse, 1, out);
        FmaLoops.product(n, 1, out, inverse, 0, out);
        for (int k = 0; k < SHIFT; k++) plusInverseSquare(n, x, k, out);
    }

    /** A polynomial in 1 / (x + 10)². It leaves 1 / (x + 10) in r. */
    static void series(int n, double[] x, double[] coefficients, double[] r, double[] out) {
        for (int i = 0; i < n; i++) r[i] = 1 / (x[i] + SHIFT);
        Arrays.fill(out, 0, n, coefficients[coefficients.length - 1]);
        for (int k = coefficients.length - 2; k > 0; k -= 2) twoMore(n, r, coefficients[k], coefficients[k - 1], out);
    }

    private void logOfShifted(int n, double[] x) {
        FmaLoops.scale(n, 1, x, SHIFT, work);
        math.log(n, work, work);
    }

    private static void twoMore(int n, double[] r, double higher, double lower, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(Math.fma(out[i], r[i] * r[i], higher), r[i] * r[i], lower);
    }

    private static void addLeadingTerms(int n, double[] x, double[] log, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(x[i] + (SHIFT - 0.5), log[i] - 1, out[i]);
    }

    /** x (x + 1) … (x + 9), from the pairs (x + k)(x + 9 − k). */
    static void rising(int n, double[] x, double[] out) {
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
