package org.mixrate.lang.run;

/** Multiply-add loops over lanes, each small enough for the JIT to vectorise. A result may be one of the operands. */
final class FmaLoops {
    private FmaLoops() {}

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

    /**
     * Adds the columns a and b to each of two sums, whose weights for them lie side by side from {@code ofA} and {@code ofB}.
     * Only long vectors come here, so the JIT never fits this loop to a narrow batch.
     */
    static void addTwoToTwo(
            int n, double[] a, double[] b, double[] weights, int ofA, int ofB, double[] first, double[] second) {
        double p = weights[ofA], q = weights[ofB], r = weights[ofA + 1], s = weights[ofB + 1];
        for (int i = 0; i < n; i++) {
            double x = a[i], y = b[i], one = first[i], two = second[i];
            first[i] = Math.fma(q, y, Math.fma(p, x, one));
            second[i] = Math.fma(s, y, Math.fma(r, x, two));
        }
    }

    /** See {@link Calls#combine}. */
    static void combine(
            int n,
            double[][] registers,
            int[] code,
            int at,
            int count,
            int twin,
            double[] weights,
            int first,
            int stride,
            double[] addend,
            double[] out) {
        if (count == Calls.COLUMNS) {
            addFive(n, registers, code, at, twin, weights, first, stride, addend, out);
            return;
        }
        double[] sum = addend;
        int k = 0;
        for (; k + 2 <= count; k += 2, sum = out) {
            double[] a = registers[code[at + k] + twin];
            double[] b = registers[code[at + k + 1] + twin];
            addTwo(n, weights[first + k * stride], a, weights[first + (k + 1) * stride], b, sum, out);
        }
        if (k < count) scaleAdd(n, weights[first + k * stride], registers[code[at + k] + twin], 1, sum, out);
    }

    private static void addFive(
            int n,
            double[][] registers,
            int[] code,
            int at,
            int twin,
            double[] weights,
            int first,
            int stride,
            double[] addend,
            double[] out) {
        double[] a = registers[code[at] + twin];
        double[] b = registers[code[at + 1] + twin];
        double[] c = registers[code[at + 2] + twin];
        double[] d = registers[code[at + 3] + twin];
        double[] e = registers[code[at + 4] + twin];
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
