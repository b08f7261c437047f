package org.mixrate.lang.quantile;

import static org.mixrate.numerics.LaneFlags.unless;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.InverseErf;
import org.mixrate.lang.ir.Special;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LanePolynomials;
import org.mixrate.numerics.Lanes;

/**
 * The body of a truncated normal law, by loops that the JIT turns into vector instructions, which a table's look-up is
 * not. With Q the normal's upper tail and a, b the standardised bounds, the quantile is Q⁻¹(Q(a) Q(z) + Q(b) Q(−z)). Both
 * Q and its inverse are single polynomials. Not thread-safe.
 */
final class TruncatedNormalLanes extends QuantileLanes {
    /** The range of the polynomial for Q(x), in |x|. */
    private static final double REACH = 5;

    /** The prelude writes a bound that is absent as this. */
    private static final double OPEN = 1e300;

    /** Beyond this Q is below 1e-17, and counts as 0. */
    private static final double REMOTE = 8.5;

    /**
     * The product of the tails is off by about 1e-15. So the distance from the bound keeps 12 digits if that distance
     * times 4p(1 − p), which is at most 2.5 times the density, exceeds this.
     */
    private static final double CLEARANCE = 2e-3;

    /**
     * The inverse is a polynomial in t = (u − c) / (u + c), where u² = 4p(1 − p). A root is quicker than a logarithm. For
     * this c, the t at the clearance is minus that at u = 1, which is the span.
     */
    private static final double PIVOT = Math.sqrt(Math.sqrt(CLEARANCE));

    private static final double SPAN = (1 - PIVOT) / (1 + PIVOT);

    /** (½ − Q(x)) / x as a function of x², and Q⁻¹(p) / (1 − 2p) as one of t. Their degrees leave only rounding. */
    private static final double[] TAIL =
            fit(24, square -> Erf.value(Math.sqrt(square / 2)) / (2 * Math.sqrt(square)), 0, REACH * REACH);

    private static final double[] INVERSE = fit(
            32,
            t -> {
                double u = PIVOT * (1 + t) / (1 - t);
                double centred = Math.sqrt((1 - u) * (1 + u));
                return centred < 0.5
                        ? Math.sqrt(2) * InverseErf.value(centred) / centred
                        : -Special.inversePhi(u * u / (2 + 2 * centred)) / centred;
            },
            -SPAN,
            SPAN);

    private final double[] sign;
    private final double[] bound;
    private final double[] far;
    private final double[] score;
    private final double[] tail;
    private final double[] spread;
    private final double[] unit;

    TruncatedNormalLanes(int width) {
        super(width);

        sign = new double[width];
        bound = new double[width];
        far = new double[width];
        score = new double[width];
        tail = new double[width];
        spread = new double[width];
        unit = new double[width];
    }

    @Override
    void run(int n, double[] z, double[] mean, double[] lower, double[] upper, double[] values) {
        // Where every lane has its one bound on the same side, that side is a number and not an array.
        double side = isEverywhere(n, upper, OPEN) ? 1 : isEverywhere(n, lower, -OPEN) ? -1 : 0;
        boolean twoSided = side == 0 && standardise(n, mean, lower, upper);
        if (side == 0) Lanes.product(n, 1, sign, z, score);
        else Lanes.difference(n, side > 0 ? lower : mean, side > 0 ? mean : upper, bound);
        LaneFlags.clear(n, left);
        overArgument(n, bound, tail);
        overArgument(n, z, values);
        multiplyTails(n, bound, side == 0 ? 1 : side, side == 0 ? score : z, values, tail, spread);
        if (twoSided) addFarTail(n, values);
        centreRoot(n, spread, bound, z, unit, left);
        LanePolynomials.evaluate(n, INVERSE, unit, values);
        standardQuantile(n, tail, values);
        requireClearance(n, values, bound, spread, mean, left);
        if (twoSided) requireClearance(n, far, values, spread, mean, left);
        if (side == 0) shift(n, mean, sign, values);
        else Lanes.plusScaled(n, mean, side, values, values);
    }

    /**
     * Fills the bounds, with the law mirrored where the upper one is the nearer to the mean. Tells whether the farther
     * one matters in any lane.
     */
    private boolean standardise(int n, double[] mean, double[] lower, double[] upper) {
        nearerBound(n, mean, lower, upper, bound, far);
        side(n, mean, lower, upper, sign);
        return anyBelow(n, far, REMOTE);
    }

    private static boolean isEverywhere(int n, double[] x, double value) {
        return n > 0 && x[0] == value && Arrays.equals(x, 0, n - 1, x, 1, n);
    }

    private boolean anyBelow(int n, double[] x, double limit) {
        for (int i = 0; i < n; i++) unit[i] = unless(Math.min(x[i] - limit, 1));
        return LaneFlags.next(0, n, unit) < n;
    }

    /** It changes nothing in a lane whose far bound is remote. */
    private void addFarTail(int n, double[] ofScore) {
        overArgument(n, far, spread);
        for (int i = 0; i < n; i++) {
            double below = 0.5 + score[i] * ofScore[i];
            if (far[i] <= REACH) tail[i] += (0.5 - far[i] * spread[i]) * below;
            else if (far[i] < REMOTE) left[i] = 1;
        }
        for (int i = 0; i < n; i++) spread[i] = 4 * tail[i] * (1 - tail[i]);
    }

    /** (½ − Q(x)) / x, for an x within the reach. */
    private void overArgument(int n, double[] x, double[] out) {
        centreSquare(n, x, unit);
        LanePolynomials.evaluate(n, TAIL, unit, out);
    }

    private static void nearerBound(int n, double[] mean, double[] lower, double[] upper, double[] near, double[] far) {
        for (int i = 0; i < n; i++) near[i] = Math.max(lower[i] - mean[i], mean[i] - upper[i]);
        for (int i = 0; i < n; i++) far[i] = Math.max(mean[i] - lower[i], upper[i] - mean[i]);
    }

    private static void side(int n, double[] mean, double[] lower, double[] upper, double[] sign) {
        for (int i = 0; i < n; i++) sign[i] = ((lower[i] - mean[i]) + (upper[i] - mean[i])) * 1e300;
        // Without a branch: the least double, times 1e600, is far beyond 1.
        for (int i = 0; i < n; i++) sign[i] = Math.max(-1, Math.min(1, Math.fma(sign[i], 1e300, 1)));
    }

    private static void centreSquare(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(x[i] * x[i], 2 / (REACH * REACH), -1);
    }

    /** Turns the bound's polynomial into p = Q(a) Q(z), with 4p(1 − p). */
    private static void multiplyTails(
            int n, double[] a, double side, double[] z, double[] ofScore, double[] ofBound, double[] spread) {
        for (int i = 0; i < n; i++) {
            double p = (0.5 - side * z[i] * ofScore[i]) * Math.fma(-a[i], ofBound[i], 0.5);
            ofBound[i] = p;
            spread[i] = 4 * p * (1 - p);
        }
    }

    /** It also flags a bound or a score beyond the reach, which costs nothing while the loop waits for its division. */
    private static void centreRoot(int n, double[] spread, double[] a, double[] z, double[] out, double[] flags) {
        for (int i = 0; i < n; i++) {
            out[i] = 1 / SPAN - (2 * PIVOT / SPAN) / (Math.sqrt(spread[i]) + PIVOT);
            flags[i] += unless(REACH - Math.abs(a[i])) + unless(REACH - Math.abs(z[i]));
        }
    }

    private static void standardQuantile(int n, double[] p, double[] t) {
        for (int i = 0; i < n; i++) t[i] *= Math.fma(p[i], -2, 1);
    }

    /**
     * A distance above 1 counts as 1, so that the clearance also keeps the inverse within its range. A huge mean would round
     * the distance away.
     */
    private static void requireClearance(
            int n, double[] high, double[] low, double[] spread, double[] mean, double[] flags) {
        for (int i = 0; i < n; i++) {
            double least = Math.fma(Math.abs(mean[i]), 1e-15, CLEARANCE);
            flags[i] += unless(spread[i] * Math.min(1, high[i] - low[i]) - least);
        }
    }

    private static void shift(int n, double[] mean, double[] sign, double[] t) {
        for (int i = 0; i < n; i++) t[i] = Math.fma(sign[i], t[i], mean[i]);
    }

    /** The powers' coefficients of the polynomial on [−1, 1] that interpolates a function on an interval. */
    private static double[] fit(int degree, DoubleUnaryOperator f, double start, double end) {
        Chebyshev basis = new Chebyshev(degree + 1);
        double[] values = new double[degree + 1];
        Arrays.setAll(values, j -> f.applyAsDouble(start + (end - start) * basis.node(j)));
        double[] series = basis.series(values);
        double[] terms = new double[degree + 1];
        for (int m = degree; m >= 0; m--) {
            for (int k = 0; k <= m; k++) terms[k] += series[m] * basis.power(m, k);
        }
        return terms;
    }
}
