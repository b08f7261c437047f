package org.mixrate.lang.run;

import org.mixrate.numerics.LaneMath;

/** The logistic function and sums in logs, from the decay e = exp(−|u|) that they share. Not thread-safe. */
final class Logistic {
    private final LaneMath math;
    private final double[] ratio;

    Logistic(int width) {
        math = new LaneMath(width);
        ratio = new double[width];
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
        log1p(n, e, out);
        for (int i = 0; i < n; i++) out[i] += Math.max(sign * u[i], 0);
    }

    void softMaximum(int n, double[] a, double[] b, double[] e, double[] out) {
        log1p(n, e, out);
        for (int i = 0; i < n; i++) out[i] += Math.max(a[i], b[i]);
    }

    /** log(1 + e) = 2 atanh s with s = e / (2 + e). For e up to 1 that needs no exponent, which would not vectorise. */
    private void log1p(int n, double[] e, double[] out) {
        double[] s = ratio;
        for (int i = 0; i < n; i++) s[i] = e[i] / (2 + e[i]);
        seriesTail(n, s, out);
        seriesHead(n, s, out);
    }

    /** With the head, Chebyshev's interpolant of 2 atanh(s) / s in z = s² on [0, 1/9], which is within 1e-17. */
    private static void seriesTail(int n, double[] s, double[] out) {
        for (int i = 0; i < n; i++) {
            double z = s[i] * s[i];
            double sum = Math.fma(z, Math.fma(z, 0.17044163562781398, 0.0832450651186082), 0.12110168728069218);
            out[i] = Math.fma(
                    z, Math.fma(z, Math.fma(z, sum, 0.13300374032674625), 0.1538661404230401), 0.18181740832504806);
        }
    }

    private static void seriesHead(int n, double[] s, double[] out) {
        for (int i = 0; i < n; i++) {
            double z = s[i] * s[i];
            double sum = Math.fma(z, Math.fma(z, out[i], 0.22222224080747674), 0.28571428545454114);
            out[i] = s[i] * Math.fma(z, Math.fma(z, Math.fma(z, sum, 0.4000000000018575), 0.6666666666666615), 2);
        }
    }
}
