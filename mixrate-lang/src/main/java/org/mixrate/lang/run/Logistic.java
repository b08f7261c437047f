package org.mixrate.lang.run;

import org.mixrate.numerics.LaneMath;

/** The logistic function and sums in logs, from the decay e = exp(−|u|) that they share. It serves one thread. */
final class Logistic {
    private final LaneMath math;

    Logistic(int width) {
        math = new LaneMath(width);
    }

    void decay(int n, double[] u, double[] out) {
        for (int i = 0; i < n; i++) out[i] = -Math.abs(u[i]);
        math.exp(n, out, out);
    }

    void logistic(int n, double sign, double[] u, double[] e, double[] out) {
        double steep = sign * 1e300;
        for (int i = 0; i < n; i++) out[i] = Math.max(e[i], Math.min(1, steep * u[i])) / (1 + e[i]);
    }

    void softplus(int n, double sign, double[] u, double[] e, double[] out) {
        math.log1p(n, e, out);
        for (int i = 0; i < n; i++) out[i] += Math.max(sign * u[i], 0);
    }

    void softMaximum(int n, double[] a, double[] b, double[] e, double[] out) {
        math.log1p(n, e, out);
        for (int i = 0; i < n; i++) out[i] += Math.max(a[i], b[i]);
    }
}
