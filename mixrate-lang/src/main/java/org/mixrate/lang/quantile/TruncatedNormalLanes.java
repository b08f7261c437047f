package org.mixrate.lang.quantile;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.InverseErf;
import org.mixrate.lang.ir.Special;
import org.mixrate.numerics.LaneMath;

/**
 * The body of a truncated normal law, by loops that the JIT turns into vector instructions, which a table's look-up is
 * not. With Q the normal's upper tail and a, b the standardised bounds, the quantile is Q⁻¹(Q(a) Q(z) + Q(b) Q(−z)). Both
 * Q and its inverse are single polynomials. Not thread-safe.
 */
final class TruncatedNormalLanes {
    /** The degree at which both polynomials are right to within rounding. */
    private static final int DEGREE = 24;

    /** The ranges of the polynomials: of |x| for Q(x), and of −log 4p(1 − p) for its inverse. */
    private static final double REACH = 5;

    private static final double DEPTH = 6.25;

    /** Beyond this Q is below 1e-17, and counts as 0. */
    private static final double REMOTE = 8.5;

    /**
     * The product of the tails is off by about 1e-15. So the distance from the bound keeps 12 digits if that distance
     * times 4p(1 − p), which is at most 2.5 times the density, exceeds this.
     */
    private static final double CLEARANCE = 2e-3;

    /** (½ − Q(x)) / x as a function of x², and Q⁻¹(p) / (1 − 2p) as one of −log 4p(1 − p). */
    private static final double[] TAIL =
            fit(square -> Erf.value(Math.sqrt(square / 2)) / (2 * Math.sqrt(square)), REACH * REACH);

    private static final double[] INVERSE = fit(
            log -> {
                double centred = Math.sqrt(-Math.expm1(-log));
                return centred < 0.5
                        ? Math.sqrt(2) * InverseErf.value(centred) / centred
                        : -Special.inversePhi(Math.exp(-log) / (2 + 2 * centred)) / centred;
            },
            DEPTH);

    /** The quantiles, in the lanes whose {@link #room} is positive. */
    final double[] values;

    final double[] room;

    private final LaneMath math;
    private final double[] sign;
    private final double[] bound;
    private final double[] far;
    private final double[] score;
    private final double[] tail;
    private final double[] spread;
    private final double[] unit;

    TruncatedNormalLanes(int width) {
        math = new LaneMath(width);
        values = new double[width];
        room = new double[width];
        sign = new double[width];
        bound = new double[width];
        far = new double[width];
        score = new double[width];
        tail = new double[width];
        spread = new double[width];
        unit = new double[width];
    }

    void run(int n, double[] z, double[] mean, double[] lower, double[] upper) {
        // The law is mirrored where the upper bound is the nearer to the mean.
        nearerBound(n, mean, lower, upper, bound, far);
        side(n, mean, lower, upper, sign);
        multiply(n, sign, z, score);
        confine(n, bound, score, room);
        upperTail(n, bound, tail);
        upperTail(n, score, values);
        multiply(n, values, tail, tail);
        boolean twoSided = anyBelow(n, far, REMOTE);
        if (twoSided) addFarTail(n);
        spread(n, tail, spread);
        math.log(n, spread, unit);
        centreLog(n, unit);
        polynomial(n, INVERSE, unit, values);
        standardQuantile(n, tail, values);
        distance(n, values, bound, unit);
        if (twoSided) distanceFromFar(n, values, far, unit);
        requireClearance(n, unit, spread, mean, room);
        shift(n, mean, sign, values);
    }

    private static boolean anyBelow(int n, double[] x, double limit) {
        for (int i = 0; i < n; i++) {
            if (x[i] < limit) return true;
        }
        return false;
    }

    /** It changes nothing in a lane whose far bound is remote. */
    private void addFarTail(int n) {
        upperTail(n, far, spread);
        for (int i = 0; i < n; i++) {
            if (far[i] <= REACH) tail[i] += spread[i] * (1 - values[i]);
            else if (far[i] < REMOTE) room[i] = 0;
        }
    }

    private void upperTail(int n, double[] x, double[] out) {
        centreSquare(n, x, unit);
        polynomial(n, TAIL, unit, out);
        fromHalf(n, x, out);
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

    private static void multiply(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a[i] * b[i];
    }

    private static void confine(int n, double[] a, double[] z, double[] room) {
        for (int i = 0; i < n; i++) room[i] = REACH - Math.max(Math.abs(a[i]), Math.abs(z[i]));
    }

    private static void centreSquare(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(x[i] * x[i], 2 / (REACH * REACH), -1);
    }

    private static void fromHalf(int n, double[] x, double[] out) {
        for (int i = 0; i < n; i++) out[i] = 0.5 - x[i] * out[i];
    }

    /** 4p(1 − p), kept positive in the lanes that have no room. */
    private static void spread(int n, double[] p, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.max(1e-9, 4 * p[i] * (1 - p[i]));
    }

    private static void centreLog(int n, double[] log) {
        for (int i = 0; i < n; i++) log[i] = Math.fma(log[i], -2 / DEPTH, -1);
    }

    private static void standardQuantile(int n, double[] p, double[] t) {
        for (int i = 0; i < n; i++) t[i] *= 1 - 2 * p[i];
    }

    /** A distance above 1 counts as 1, so that the clearance also keeps the log within its range. */
    private static void distance(int n, double[] t, double[] a, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.min(1, t[i] - a[i]);
    }

    private static void distanceFromFar(int n, double[] t, double[] b, double[] least) {
        for (int i = 0; i < n; i++) least[i] = Math.min(least[i], b[i] - t[i]);
    }

    /** A huge mean would round the distance away. */
    private static void requireClearance(int n, double[] distance, double[] spread, double[] mean, double[] room) {
        for (int i = 0; i < n; i++)
            room[i] = Math.min(room[i], spread[i] * distance[i] - Math.fma(Math.abs(mean[i]), 1e-15, CLEARANCE));
    }

    private static void shift(int n, double[] mean, double[] sign, double[] t) {
        for (int i = 0; i < n; i++) t[i] = Math.fma(sign[i], t[i], mean[i]);
    }

    private static void polynomial(int n, double[] terms, double[] u, double[] out) {
        Arrays.fill(out, 0, n, terms[DEGREE]);
        for (int last = DEGREE - 8; last >= 0; last -= 8) eightSteps(n, terms, last, u, out);
    }

    /** Of Horner's rule. */
    private static void eightSteps(int n, double[] terms, int last, double[] u, double[] sum) {
        double c0 = terms[last], c1 = terms[last + 1], c2 = terms[last + 2], c3 = terms[last + 3];
        double c4 = terms[last + 4], c5 = terms[last + 5], c6 = terms[last + 6], c7 = terms[last + 7];
        for (int i = 0; i < n; i++) {
            double x = u[i];
            double high = Math.fma(Math.fma(Math.fma(Math.fma(sum[i], x, c7), x, c6), x, c5), x, c4);
            sum[i] = Math.fma(Math.fma(Math.fma(Math.fma(high, x, c3), x, c2), x, c1), x, c0);
        }
    }

    /** The powers' coefficients of the polynomial on [−1, 1] that interpolates a function on [0, end]. */
    private static double[] fit(DoubleUnaryOperator f, double end) {
        Chebyshev basis = new Chebyshev(DEGREE + 1);
        double[] values = new double[DEGREE + 1];
        Arrays.setAll(values, j -> f.applyAsDouble(end * basis.node(j)));
        double[] series = basis.series(values);
        double[] terms = new double[DEGREE + 1];
        for (int m = DEGREE; m >= 0; m--) {
            for (int k = 0; k <= m; k++) terms[k] += series[m] * basis.power(m, k);
        }
        return terms;
    }
}
