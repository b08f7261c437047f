package org.mixrate.lang.run;

/** Multiply-add loops over lanes, each small enough for the JIT to vectorise. A result may be one of the operands. */
final class Loops {
    private Loops() {}

    static void scale(int n, double s, double[] a, double t, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(s, a[i], t);
    }

    static void scaleAdd(int n, double s, double[] a, double t, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(s, a[i], t * b[i]);
    }

    static void product(int n, double s, double[] a, double[] b, double t, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(s * a[i], b[i], t);
    }

    static void productAdd(int n, double s, double[] a, double[] b, double t, double[] c, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(s * a[i], b[i], t * c[i]);
    }

    /** addend + Σ weights[first + k × stride] × columns[k], over k below {@code count}. */
    static void combine(
            int n,
            double[][] columns,
            int count,
            double[] weights,
            int first,
            int stride,
            double[] addend,
            double[] out) {
        int k = 0;
        for (; k + 5 <= count; k += 5, addend = out)
            addFive(n, columns, k, weights, first + k * stride, stride, addend, out);
        for (; k + 2 <= count; k += 2, addend = out) {
            addTwo(
                    n,
                    weights[first + k * stride],
                    columns[k],
                    weights[first + (k + 1) * stride],
                    columns[k + 1],
                    addend,
                    out);
        }
        if (k < count) scaleAdd(n, weights[first + k * stride], columns[k], 1, addend, out);
    }

    private static void addFive(
            int n, double[][] columns, int k, double[] weights, int first, int stride, double[] addend, double[] out) {
        double[] a = columns[k];
        double[] b = columns[k + 1];
        double[] c = columns[k + 2];
        double[] d = columns[k + 3];
        double[] e = columns[k + 4];
        double p = weights[first];
        double q = weights[first + stride];
        double r = weights[first + 2 * stride];
        double s = weights[first + 3 * stride];
        double t = weights[first + 4 * stride];
        for (int i = 0; i < n; i++) {
            out[i] = Math.fma(
                    t, e[i], Math.fma(s, d[i], Math.fma(r, c[i], Math.fma(q, b[i], Math.fma(p, a[i], addend[i])))));
        }
    }

    private static void addTwo(int n, double s, double[] a, double t, double[] b, double[] addend, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.fma(t, b[i], Math.fma(s, a[i], addend[i]));
    }
}
