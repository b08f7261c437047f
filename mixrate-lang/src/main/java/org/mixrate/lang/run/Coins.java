package org.mixrate.lang.run;

import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LanePolynomials;
import org.mixrate.numerics.Lanes;

/**
 * Decides f(u) &lt; level on lanes, where f is Φ, its log or its logit, as a Bernoulli draw or a Metropolis test does. A short
 * polynomial with a known error settles all but two lanes in a thousand or fewer, and f itself settles those. So the answer is
 * that of the comparison. Not thread-safe.
 */
final class Coins {
    /** The polynomials settle nothing beyond this |u|. */
    static final double REACH = 4;

    /**
     * E(u²) + u O(u²), which is within error / (16 − u²) of f. The terms ascend. They minimise that error, which is
     * given here with a few percent to spare.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Approximation(double error, double[] even, double[] odd) {}

    static final Map<Op, Approximation> APPROXIMATIONS = Map.of(
            Op.PHI,
            new Approximation(1.3e-2, new double[] {0.5, 0, 0, 0, 0}, new double[] {
                0.3962294255, -0.06106530618, 6.907144769e-3, -4.198457093e-4, 1.016758151e-5
            }),
            Op.LOG_PHI,
            new Approximation(
                    1.7e-03,
                    new double[] {-0.693166691, -0.3182219024, 0.004748117879, -0.0002230034142, 4.676866568e-06},
                    new double[] {0.7975814533, 0.03682140673, -0.0002500253346, -1.524195168e-05, 5.326022133e-07}),
            Op.LOGIT_PHI,
            new Approximation(2e-3, new double[0], new double[] {
                1.595377501, 0.07337601886, -4.163038028e-4, -3.976360353e-5, 1.395798161e-6
            }));

    private final double[] doubt;

    Coins(int width) {
        doubt = new double[width];
    }

    static boolean covers(Op op) {
        return APPROXIMATIONS.containsKey(op);
    }

    /** 1 where f(sign · u) &lt; level, and else 0. A comparison with NaN is {@code undefined}. Tells whether there was one. */
    boolean toss(Op f, int n, double sign, double[] u, double[] level, double undefined, double[] out) {
        Approximation near = Objects.requireNonNull(APPROXIMATIONS.get(f));
        double[] rest = level;
        if (near.even.length > 0) {
            Lanes.product(n, 1, u, u, doubt);
            LanePolynomials.evaluate(n, near.even, doubt, out);
            Lanes.difference(n, level, out, out);
            rest = out;
        }
        screen(near, n, sign, u, rest, out, doubt);
        boolean anyUndefined = false;
        for (int i = LaneFlags.next(0, n, doubt); i < n; i = LaneFlags.next(i + 1, n, doubt)) {
            double truth = Scalars.apply(Op.LESS, 0, Scalars.apply(f, 0, sign * u[i], 0), level[i]);
            anyUndefined |= Double.isNaN(truth);
            out[i] = Double.isNaN(truth) ? undefined : truth;
        }
        return anyUndefined;
    }

    /**
     * The gap is the level less the odd part, over twice the bound on the error. It rounds to 0 where its sign is in
     * doubt. Then, or if it is not finite, that sign is NaN and the lane is flagged.
     */
    private static void screen(
            Approximation f, int n, double sign, double[] u, double[] level, double[] out, double[] flags) {
        double[] terms = f.odd;
        double a = -sign * terms[0], b = -sign * terms[1], c = -sign * terms[2], d = -sign * terms[3];
        double e = -sign * terms[4];

        double unit = 0.25 / f.error;
        double top = unit * REACH * REACH;
        for (int i = 0; i < n; i++) {
            double square = u[i] * u[i];
            double p = Math.fma(square, Math.fma(square, Math.fma(square, Math.fma(square, e, d), c), b), a);
            double half = Math.fma(-unit, square, top);
            double gap = Math.rint(Math.fma(u[i], p, level[i]) * (half + Math.abs(half)));
            double side = gap / Math.abs(gap);
            out[i] = Math.fma(side, 0.5, 0.5);
            flags[i] = Math.fma(side, 0, 0);
        }
    }
}
