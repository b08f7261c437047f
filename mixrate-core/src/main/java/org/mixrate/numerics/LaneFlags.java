package org.mixrate.numerics;

import java.util.Arrays;

/**
 * Finds the rare lanes that need other treatment. A loop that branches is not vectorised, so a lane is flagged by
 * arithmetic, with any value but +0, and the flags are searched by the JDK's vectorised comparison of arrays.
 */
public final class LaneFlags {
    private static final double[] ZEROS = new double[512];

    private LaneFlags() {}

    public static void clear(int lanes, double[] flags) {
        Arrays.fill(flags, 0, lanes, 0);
    }

    /** Flags only the lanes that are NaN. */
    public static void setNaN(int lanes, double[] x, double[] flags) {
        for (int i = 0; i < lanes; i++) flags[i] = Math.min(Math.abs(x[i]), 0);
    }

    /** The first flagged lane at or after {@code from}, or else {@code lanes}. */
    public static int next(int from, int lanes, double[] flags) {
        if (from < lanes && flags[from] != 0) return from;
        for (int start = from; start < lanes; start += ZEROS.length) {
            int count = Math.min(ZEROS.length, lanes - start);
            int at = Arrays.mismatch(flags, start, start + count, ZEROS, 0, count);
            if (at >= 0) return start + at;
        }
        return lanes;
    }

    /** +0 for a finite margin that is not negative, and else a flag. A sum of these is flagged if any of them is. */
    public static double unless(double margin) {
        return Math.abs(margin) - margin;
    }

    /** Also flags the lanes that are not between two finite ends. */
    public static void addOutside(int lanes, double[] x, double least, double most, double[] flags) {
        for (int i = 0; i < lanes; i++) flags[i] += unless(x[i] - least) + unless(most - x[i]);
    }

    /** Also flags the lanes in which any row is infinite or NaN. */
    public static void addNotFinite(int lanes, double[][] rows, double[] flags) {
        int k = 0;
        for (; k + 4 <= rows.length; k += 4) addNotFinite(lanes, rows[k], rows[k + 1], rows[k + 2], rows[k + 3], flags);
        for (; k < rows.length; k++) Lanes.plusScaled(lanes, flags, 0, rows[k], flags);
    }

    private static void addNotFinite(int lanes, double[] a, double[] b, double[] c, double[] d, double[] flags) {
        for (int i = 0; i < lanes; i++)
            flags[i] = Math.fma(0, a[i], Math.fma(0, b[i], Math.fma(0, c[i], Math.fma(0, d[i], flags[i]))));
    }
}
