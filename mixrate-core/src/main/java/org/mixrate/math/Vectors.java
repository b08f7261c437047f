package org.mixrate.math;

import org.mixrate.numerics.Lanes;

/** Changes whole vectors in place, by the loops of {@link Lanes}. */
public final class Vectors {
    private Vectors() {}

    public static void addTimes(double[] sum, double factor, double[] more) {
        Lanes.plusScaled(sum.length, sum, factor, more, sum);
    }

    public static void scale(double[] vector, double factor) {
        Lanes.scaled(vector.length, factor, vector, vector);
    }

    /** The largest absolute entry, or NaN if there is one. */
    public static double largest(double[] vector) {
        double largest = 0;
        for (double entry : vector) largest = Math.max(largest, Math.abs(entry));
        return largest;
    }
}
