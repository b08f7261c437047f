package org.mixrate.lang.run;

import java.util.Arrays;
import org.mixrate.lang.ir.Op;
import org.mixrate.numerics.LaneMath;

/**
 * Φ, its logarithm and that logarithm's slope on lanes, without a branch. All come from Mills's ratio R(a) = Φ(−a) / φ(a)
 * at a = |u|, and have a relative error of about 1e-15 in both tails. Not thread-safe.
 */
final class Normals {
    private static final double CENTRE = 5;

    /** Chebyshev's interpolant of (a + 5) R(a) in t = (a − 5) / (a + 5), for all a ≥ 0, by rising powers. */
    private static final double[] RATIO = {
        1.9280810471531578,
        -1.66786659518896,
        1.241547061573866,
        -0.7859110755465445,
        0.41364471573270334,
        -0.1732547340871684,
        0.05212550241191507,
        -0.00750328282046442,
        -0.0019999619714877463,
        0.001365859159521597,
        -0.00014883307216171832,
        -0.0001247356524290406,
        4.181465723439472e-05,
        9.974765090958137e-06,
        -6.945202181283649e-06,
        -8.360419916854019e-07,
        1.0939304965523825e-06,
        9.665576274189145e-08,
        -1.7669128694852582e-07,
        -1.7378171196411472e-08,
        2.8356674617665133e-08,
        3.1789077640419036e-09,
        -3.914432979005927e-09,
        -3.323043467619249e-10,
        3.2425368448553607e-10
    };

    private static final double PEAK = 1 / Math.sqrt(2 * Math.PI);

    /** φ has underflowed here. */
    private static final double FAR = 40;

    private final LaneMath math;
    private final double[] ratio;
    private final double[] density;
    /** 1 where u is not negative, and else 0. */
    private final double[] side;

    private final double[] work;

    Normals(int width) {
        math = new LaneMath(width);
        ratio = new double[width];
        density = new double[width];
        side = new double[width];
        work = new double[width];
    }

    static boolean covers(Op op) {
        return op == Op.PHI || op == Op.LOG_PHI || op == Op.MILLS;
    }

    void run(Op op, int n, double[] u, double[] out) {
        ratio(n, u);
        density(n, u);
        step(n, u, side);
        double[] tail = work;
        FmaLoops.product(n, 1, ratio, density, 0, tail);
        if (op == Op.PHI) {
            blend(n, side, tail, 1, tail, out);
        } else if (op == Op.MILLS) {
            blend(n, side, tail, 1, ratio, out);
            divide(n, side, density, out);
        } else {
            blend(n, side, tail, PEAK, ratio, out);
            math.log(n, out, out);
            restore(n, side, tail, out);
            lessHalfSquare(n, u, out);
        }
    }

    private void ratio(int n, double[] u) {
        double[] inverse = density;
        double[] t = work;
        invert(n, u, inverse);
        FmaLoops.scale(n, -2 * CENTRE, inverse, 1, t);
        Arrays.fill(ratio, 0, n, RATIO[RATIO.length - 1]);
        for (int k = RATIO.length - 7; k >= 0; k -= 6) sixMore(n, t, k, ratio);
        FmaLoops.product(n, 1, ratio, inverse, 0, ratio);
    }

    /** The rounding error of the square would be magnified by the exponential, so it is put back. */
    private void density(int n, double[] u) {
        clampedSize(n, u, work);
        FmaLoops.product(n, -0.5, work, work, 0, side);
        math.exp(n, side, density);
        FmaLoops.productAdd(n, -0.5, work, work, -1, side, side);
        FmaLoops.productAdd(n, PEAK, side, density, PEAK, density, density);
    }

    private static void invert(int n, double[] u, double[] out) {
        for (int i = 0; i < n; i++) out[i] = 1 / (Math.abs(u[i]) + CENTRE);
    }

    private static void clampedSize(int n, double[] u, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.min(Math.abs(u[i]), FAR);
    }

    /** Six steps of Horner's rule, down to the coefficient k. */
    private static void sixMore(int n, double[] t, int k, double[] sum) {
        double a = RATIO[k], b = RATIO[k + 1], c = RATIO[k + 2], d = RATIO[k + 3], e = RATIO[k + 4], f = RATIO[k + 5];
        for (int i = 0; i < n; i++) {
            double x = t[i];
            double high = Math.fma(x, Math.fma(x, Math.fma(x, sum[i], f), e), d);
            sum[i] = Math.fma(x, Math.fma(x, Math.fma(x, high, c), b), a);
        }
    }

    /** The least double, times 1e600, is far beyond 1. */
    private static void step(int n, double[] u, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.max(0, Math.min(1, Math.fma(u[i] * 1e300, 1e300, 1)));
    }

    /** 1 − tail on the right, and factor · left on the left. */
    private static void blend(int n, double[] side, double[] tail, double factor, double[] left, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(side[i], 1 - tail[i], (1 - side[i]) * factor * left[i]);
    }

    private static void divide(int n, double[] side, double[] density, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(side[i], density[i], 1 - side[i]) / out[i];
    }

    /** On the right, adds to log(1 − tail) what the subtraction lost. */
    private static void restore(int n, double[] side, double[] tail, double[] out) {
        for (int i = 0; i < n; i++) {
            double rest = 1 - tail[i];
            out[i] = Math.fma(side[i], ((1 - rest) - tail[i]) / rest, out[i]);
        }
    }

    private static void lessHalfSquare(int n, double[] u, double[] out) {
        for (int i = 0; i < n; i++) {
            double left = Math.min(u[i], 0);
            out[i] = Math.fma(-0.5 * left, left, out[i]);
        }
    }
}
