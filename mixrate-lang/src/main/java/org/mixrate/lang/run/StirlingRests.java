package org.mixrate.lang.run;

import static org.mixrate.lang.ir.Stirling.SHIFT;

import java.util.Arrays;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Stirling;
import org.mixrate.numerics.LaneMath;

/**
 * {@link Stirling}'s rest and its first two derivatives on lanes. With t = 1 / (x + 10), every factor (x + j) t lies
 * between 0 and 1, so no product overflows. Unusual arguments go to {@link Scalars}. It serves one thread.
 */
final class StirlingRests {
    private static final double SMALLEST = 1e-100;
    private static final double LARGEST = 1e300;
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

    StirlingRests(int width, LaneMath math) {
        this.math = math;
        inverse = new double[width];
        work = new double[width];
    }

    void run(int order, int n, double[] x, double[] out) {
        boolean covered = order < SERIES.length;
        if (covered) onLanes(order, n, x, out);
        for (int i = 0; i < n; i++) {
            boolean usual = covered && x[i] > SMALLEST && x[i] < LARGEST;
            if (!usual) out[i] = Scalars.apply(Op.STIRLING_REST, order, x[i], x[i]);
        }
    }

    private void onLanes(int order, int n, double[] x, double[] out) {
        double[] t = inverse;
        Gammas.series(n, x, SERIES[order], t, out);
        if (order == 0) {
            product(n, x, t, work);
            math.log(n, work, work);
            Loops.productAdd(n, 1, out, t, -1, work, out);
            return;
        }
        Loops.product(n, 1, out, t, -SHIFT, out);
        Loops.product(n, 1, x, t, 0, work);
        if (order == 1) {
            Loops.product(n, -1, out, work, 0, out);
            for (int j = 0; j < SHIFT / 2; j++) lessTwoShares(n, x, t, j, out);
        } else {
            Loops.product(n, 1, out, work, 0, out);
            Loops.product(n, 1, out, work, 0, out);
            for (int j = 0; j < SHIFT; j++) plusSquaredShare(n, x, j, out);
        }
    }

    /** x (x + 1) … (x + 9) t¹⁰, from the pairs (x + j)(x + 9 − j). */
    private static void product(int n, double[] x, double[] t, double[] out) {
        for (int i = 0; i < n; i++) {
            double s = t[i] * t[i];
            double p = x[i] * t[i] * (1 - t[i]);
            out[i] = p * (p + 8 * s) * ((p + 14 * s) * (p + 18 * s)) * (p + 20 * s);
        }
    }

    /** Takes away x / (x + j) + x / (x + 9 − j), with one division. */
    private static void lessTwoShares(int n, double[] x, double[] t, double j, double[] out) {
        double gap = j * (9 - j);
        for (int i = 0; i < n; i++) {
            double q = x[i] * t[i];
            double r = 1 - t[i];
            out[i] -= q * (q + r) / (q * r + gap * t[i] * t[i]);
        }
    }

    private static void plusSquaredShare(int n, double[] x, double j, double[] out) {
        for (int i = 0; i < n; i++) {
            double share = x[i] / (x[i] + j);
            out[i] += share * share;
        }
    }
}
