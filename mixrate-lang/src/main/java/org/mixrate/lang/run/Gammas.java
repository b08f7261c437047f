package org.mixrate.lang.run;

import static org.mixrate.lang.ir.Stirling.SHIFT;

import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Stirling;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.LanePolynomials;
import org.mixrate.numerics.Lanes;

/**
 * log Γ and its first two derivatives on lanes. The derivatives come from Stirling's series at x + 10 and the recurrence
 * back to x. The absolute error of log Γ is about 1e-15 near its zeros. Unusual arguments go to {@link Scalars}. Not thread-safe.
 */
final class Gammas {
    /** Between these, no product or quotient in the loops leaves the range of a double. */
    static final double SMALLEST = 1e-100;

    static final double LARGEST = 1e20;

    private static final double[] LOG_GAMMA = Stirling.series();

    /** From here on Stirling's series for log Γ is within 1e-15. */
    private static final double STIRLING = 8;

    private static final double LOG_ROOT_TWO_PI = 0.9189385332046728;

    /** Chebyshev's interpolant of log Γ(1 + x) / x in t = 2 (x − 2) / (x + 4), for x up to 8, by rising powers. */
    private static final double[] NEAR = {
        0.34657359027997264,
        0.8643161172277246,
        0.02428553318076757,
        0.07325922780709261,
        0.002845361903933881,
        0.011258708183012096,
        0.0003995903787306479,
        0.0020504871803594424,
        6.272384253577458e-05,
        0.000404517131883316,
        1.066944583428991e-05,
        8.365249381063868e-05,
        1.9270553480807294e-06,
        1.773622568628828e-05,
        3.6294636942856486e-07,
        4.082622817694896e-06,
        7.330879034700832e-08,
        5.869051703452832e-07,
        1.1294452657195066e-08,
        4.440360070959823e-07,
        5.68903518251311e-09,
        -9.540213066603456e-08,
        -9.270703557489501e-10,
        4.946091024151786e-08,
        5.721115419688089e-10
    };

    /** −B₂ₖ / 2k and B₂ₖ, for k from 1. */
    private static final double[] DIGAMMA = {
        -1.0 / 12, 1.0 / 120, -1.0 / 252, 1.0 / 240, -1.0 / 132, 691.0 / 32760, -1.0 / 12
    };

    private static final double[] TRIGAMMA = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6
    };

    private final LaneMath math;
    private final double[] inverse;
    private final double[] work;
    private final double[] log;

    Gammas(int width) {
        math = new LaneMath(width);
        inverse = new double[width];
        work = new double[width];
        log = new double[width];
    }

    static boolean covers(Op op, double order) {
        return op == Op.LGAMMA || (op == Op.POLYGAMMA && order < 2);
    }

    void run(Op op, double order, int n, double[] a, double[] out) {
        if (op == Op.LGAMMA) {
            if (logGammaNear(n, a, out)) return;
            logGammaFar(n, a, out);
        } else if (order == 0) {
            digamma(n, a, out);
        } else {
            trigamma(n, a, out);
        }
        LaneFlags.clear(n, work);
        LaneFlags.addOutside(n, a, SMALLEST, LARGEST, work);
        for (int i = LaneFlags.next(0, n, work); i < n; i = LaneFlags.next(i + 1, n, work))
            out[i] = Scalars.apply(op, order, a[i], a[i]);
    }

    /** Tells whether it has served every lane. It leaves log x for the others, so that one logarithm does for all. */
    private boolean logGammaNear(int n, double[] x, double[] out) {
        math.log(n, x, log);
        nearArgument(n, x, inverse, work);
        LanePolynomials.evaluate(n, NEAR, inverse, out);
        FmaLoops.productAdd(n, 1, x, out, -1, log, out);
        return LaneFlags.next(0, n, work) == n;
    }

    private void logGammaFar(int n, double[] x, double[] out) {
        farInverse(n, x, inverse);
        sixSteps(n, inverse, LOG_GAMMA, work);
        leadingTerms(n, x, log);
        Lanes.plusProduct(n, log, work, inverse, log);
        choose(n, x, log, out);
    }

    private static void nearArgument(int n, double[] x, double[] t, double[] flags) {
        for (int i = 0; i < n; i++) {
            t[i] = 2 - 12 / (x[i] + 4);
            flags[i] = Math.abs(Math.floor((x[i] - SMALLEST) / STIRLING));
        }
    }

    private static void farInverse(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) out[i] = 1 / Math.max(x[i], STIRLING);
    }

    /** Turns log x into the terms before Stirling's series. */
    private static void leadingTerms(int n, double[] x, double[] log) {
        for (int i = 0; i < n; i++) log[i] = Math.fma(x[i] - 0.5, log[i] - 1, LOG_ROOT_TWO_PI - 0.5);
    }

    private static void choose(int n, double[] x, double[] far, double[] out) {
        for (int i = 0; i < n; i++) {
            double isFar = Math.min(1, Math.floor(x[i] / STIRLING));
            out[i] = Math.fma(isFar, far[i], (1 - isFar) * out[i]);
        }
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

    /** A polynomial of degree 6 in 1 / (x + 10)². It leaves 1 / (x + 10) in r. */
    static void series(int n, double[] x, double[] coefficients, double[] r, double[] out) {
        for (int i = 0; i < n; i++) r[i] = 1 / (x[i] + SHIFT);
        sixSteps(n, r, coefficients, out);
    }

    private void logOfShifted(int n, double[] x) {
        FmaLoops.scale(n, 1, x, SHIFT, work);
        math.log(n, work, work);
    }

    private static void sixSteps(int n, double[] r, double[] terms, double[] out) {
        double a = terms[0], b = terms[1], c = terms[2], d = terms[3], e = terms[4], f = terms[5], top = terms[6];
        for (int i = 0; i < n; i++) {
            double x = r[i] * r[i];
            double high = Math.fma(Math.fma(Math.fma(top, x, f), x, e), x, d);
            out[i] = Math.fma(Math.fma(Math.fma(high, x, c), x, b), x, a);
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
