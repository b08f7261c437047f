package org.mixrate.numerics;

import java.util.Arrays;
import java.util.List;

/** Arithmetic across a batch of lanes. Each loop is small and stands alone, so that the JIT vectorises it early. */
public final class Lanes {
    private Lanes() {}

    /** out = a − b. */
    public static void difference(int lanes, double[] a, double[] b, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = a[i] - b[i];
    }

    /** out = factor · a. */
    public static void scaled(int lanes, double factor, double[] a, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = factor * a[i];
    }

    /** out = a + factor · b. */
    public static void plusScaled(int lanes, double[] a, double factor, double[] b, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = Math.fma(factor, b[i], a[i]);
    }

    /** out = factor · a · b. */
    public static void product(int lanes, double factor, double[] a, double[] b, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = factor * a[i] * b[i];
    }

    /** out = a + b · c. */
    public static void plusProduct(int lanes, double[] a, double[] b, double[] c, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = Math.fma(b[i], c[i], a[i]);
    }

    /** out = (a − centre) · factor. */
    public static void standardise(int lanes, double[] a, double centre, double factor, double[] out) {
        for (int i = 0; i < lanes; i++) out[i] = (a[i] - centre) * factor;
    }

    /** Square roots, in place. */
    public static void root(int lanes, double[] a) {
        for (int i = 0; i < lanes; i++) a[i] = Math.sqrt(a[i]);
    }

    /** In each lane, the sum over the rows of a · b. */
    public static void dot(int lanes, double[][] a, double[][] b, double[] out) {
        Arrays.fill(out, 0, lanes, 0);
        for (int k = 0; k < a.length; k++) plusProduct(lanes, out, a[k], b[k], out);
    }

    /** out = Σ weights[k] · rows[k], over from ≤ k &lt; to. */
    public static void combine(int lanes, double[] weights, double[][] rows, int from, int to, double[] out) {
        Arrays.fill(out, 0, lanes, 0);
        accumulate(lanes, weights, rows, from, to, out);
    }

    /** Adds what {@link #combine} gives. */
    public static void accumulate(int lanes, double[] weights, double[][] rows, int from, int to, double[] sum) {
        int k = from;
        for (; k + 4 <= to; k += 4) addFour(lanes, weights, rows, k, sum);
        for (; k < to; k++) plusScaled(lanes, sum, weights[k], rows[k], sum);
    }

    private static void addFour(int lanes, double[] weights, double[][] rows, int k, double[] sum) {
        double u = weights[k];
        double v = weights[k + 1];
        double w = weights[k + 2];
        double z = weights[k + 3];
        if (u == 0 && v == 0 && w == 0 && z == 0) return;
        double[] a = rows[k];
        double[] b = rows[k + 1];
        double[] c = rows[k + 2];
        double[] d = rows[k + 3];
        for (int i = 0; i < lanes; i++) {
            sum[i] = Math.fma(z, d[i], Math.fma(w, c[i], Math.fma(v, b[i], Math.fma(u, a[i], sum[i]))));
        }
    }

    /** With pairs in the lanes i and pairs + i, the first's value less the second's. */
    public static void gap(int pairs, double[] row, double[] out) {
        System.arraycopy(row, pairs, out, 0, pairs);
        difference(pairs, row, out, out);
    }

    /** Lays points out as {@code [coordinate][lane]}. */
    public static double[][] of(List<double[]> points) {
        return of(points, 1);
    }

    /** The same, where each point fills so many lanes in a row. */
    public static double[][] of(List<double[]> points, int copies) {
        double[][] x = new double[points.get(0).length][points.size() * copies];
        for (int k = 0; k < x.length; k++) {
            for (int j = 0; j < points.size(); j++) Arrays.fill(x[k], j * copies, (j + 1) * copies, points.get(j)[k]);
        }
        return x;
    }

    /** One point in so many lanes. */
    public static double[][] repeated(double[] point, int lanes) {
        return of(List.of(point), lanes);
    }

    public static double[][] single(double[] point) {
        return repeated(point, 1);
    }

    /** A copy of a point with one coordinate changed. */
    public static double[] with(double[] point, int coordinate, double value) {
        double[] changed = point.clone();
        changed[coordinate] = value;
        return changed;
    }

    /** One lane of every row. */
    public static double[] column(double[][] rows, int lane) {
        double[] column = new double[rows.length];
        for (int k = 0; k < rows.length; k++) column[k] = rows[k][lane];
        return column;
    }

    public static void setColumn(double[][] rows, int lane, double[] column) {
        for (int k = 0; k < rows.length; k++) rows[k][lane] = column[k];
    }

    /** Copies a run of lanes of every row. */
    public static void copy(double[][] from, int fromLane, double[][] to, int toLane, int lanes) {
        for (int k = 0; k < from.length; k++) System.arraycopy(from[k], fromLane, to[k], toLane, lanes);
    }
}
