package org.mixrate.math;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.mixrate.numerics.Lanes;

/** Makes whole vectors, and changes them in place by the loops of {@link Lanes}. */
public final class Vectors {
    private Vectors() {}

    public static double[] of(int length, IntToDoubleFunction entry) {
        double[] vector = new double[length];
        Arrays.setAll(vector, entry);
        return vector;
    }

    public static <T> double[] of(List<T> items, ToDoubleFunction<T> entry) {
        return of(items.size(), i -> entry.applyAsDouble(items.get(i)));
    }

    public static double[] map(double[] vector, DoubleUnaryOperator function) {
        return of(vector.length, i -> function.applyAsDouble(vector[i]));
    }

    public static double[] filled(int length, double value) {
        double[] vector = new double[length];
        Arrays.fill(vector, value);
        return vector;
    }

    /** The entries at the indices, in their order. */
    public static double[] pick(double[] vector, int[] indices) {
        double[] picked = new double[indices.length];
        for (int i = 0; i < indices.length; i++) picked[i] = vector[indices[i]];
        return picked;
    }

    /** a + factor · b, as a new vector. */
    public static double[] plus(double[] a, double factor, double[] b) {
        double[] sum = new double[a.length];
        Lanes.plusScaled(a.length, a, factor, b, sum);
        return sum;
    }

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

    /** factor · v, as a new vector. */
    public static double[] times(double factor, double[] v) {
        double[] product = new double[v.length];
        Lanes.scaled(v.length, factor, v, product);
        return product;
    }
}
