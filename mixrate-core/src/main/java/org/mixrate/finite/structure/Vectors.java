package org.mixrate.finite.structure;

/** Loops over arrays, in the forms that the compiler turns into vector instructions. */
public final class Vectors {
    private Vectors() {}

    /** Adds a multiple of the first so many entries of {@code more}. */
    public static void addTimes(double[] sum, double factor, double[] more, int count) {
        for (int i = 0; i < count; i++) sum[i] += factor * more[i];
    }

    public static void addTimes(double[] sum, double factor, double[] more) {
        addTimes(sum, factor, more, sum.length);
    }

    public static void scale(double[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) vector[i] *= factor;
    }

    /** The first place of the largest entry. */
    public static int placeOfLargest(double[] vector) {
        int place = 0;
        for (int i = 1; i < vector.length; i++) place = vector[i] > vector[place] ? i : place;
        return place;
    }

    /** The largest absolute entry, or NaN if there is one. */
    public static double largest(double[] vector) {
        double largest = 0;
        for (double entry : vector) largest = Math.max(largest, Math.abs(entry));
        return largest;
    }
}
