package org.mixrate.lang.run;

import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.LanePolynomials;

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

    /** Chebyshev's interpolant of logit Φ(u) / u in t = (57 u² − 400) / (25 (u² + 16)), for |u| up to 5. */
    private static final double[] LOGIT = {
        2.07942098966472,
        0.641310210645569,
        0.19597711571857823,
        0.05424457095552389,
        0.024418778994591182,
        0.011448917892459701,
        0.0037729558330829357,
        0.0012344716560727257,
        0.0006576418458540523,
        0.00032787699821429996,
        0.00011348044242751004,
        3.83368183312624e-05,
        1.925003587513771e-05,
        9.153419581608082e-06,
        3.318019737825212e-06,
        1.3608920078115445e-06,
        7.178071867317411e-07,
        2.850000061200864e-07,
        9.114267609460796e-08,
        6.391007902116127e-08,
        3.1641432844467196e-08,
        -3.967059114042465e-09,
        -2.0858428457023517e-09,
        5.7100594384262264e-09,
        2.4762566325118625e-09
    };

    private static final double LOGIT_REACH = 5;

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
        return op == Op.PHI || op == Op.LOG_PHI || op == Op.MILLS || op == Op.LOGIT_PHI;
    }

    void run(Op op, int n, double[] u, double[] out) {
        if (op == Op.LOGIT_PHI) {
            logit(n, u, out);
            return;
        }
        double[] tail = work;
        tail(n, u, tail);
        step(n, 1, u, side);
        if (op == Op.PHI) {
            fromTail(n, 1, u, tail, out);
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

    /** Φ(−|u|), which Φ(u) and Φ(−u) share. */
    void tail(int n, double[] u, double[] out) {
        ratio(n, u);
        density(n, u);
        FmaLoops.product(n, 1, ratio, density, 0, out);
    }

    /** Φ(sign · u). */
    void fromTail(int n, double sign, double[] u, double[] tail, double[] out) {
        step(n, sign, u, side);
        blend(n, side, tail, 1, tail, out);
    }

    private void ratio(int n, double[] u) {
        double[] inverse = density;
        double[] t = work;
        invert(n, u, inverse);
        FmaLoops.scale(n, -2 * CENTRE, inverse, 1, t);
        LanePolynomials.evaluate(n, RATIO, t, ratio);
        FmaLoops.product(n, 1, ratio, inverse, 0, ratio);
    }

    /** One normal score in a million is beyond the interpolant's reach. */
    private void logit(int n, double[] u, double[] out) {
        logitArgument(n, u, work);
        LanePolynomials.evaluate(n, LOGIT, work, ratio);
        FmaLoops.product(n, 1, u, ratio, 0, ratio);
        LaneFlags.clear(n, work);
        LaneFlags.addOutside(n, u, -LOGIT_REACH, LOGIT_REACH, work);
        for (int i = LaneFlags.next(0, n, work); i < n; i = LaneFlags.next(i + 1, n, work))
            ratio[i] = Scalars.apply(Op.LOGIT_PHI, 0, u[i], 0);
        System.arraycopy(ratio, 0, out, 0, n);
    }

    private static void logitArgument(int n, double[] u, double[] t) {
        for (int i = 0; i < n; i++) t[i] = 57.0 / 25 - (1312.0 / 25) / Math.fma(u[i], u[i], 16);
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

    /** The least double, times 1e600, is far beyond 1. */
    private static void step(int n, double sign, double[] u, double[] out) {
        double steep = sign * 1e300;
        for (int i = 0; i < n; i++) out[i] = Math.max(0, Math.min(1, Math.fma(u[i] * steep, 1e300, 1)));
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
