package org.mixrate.math;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A growing list of unboxed doubles. */
public final class DoubleList {
    private double[] items = new double[32];
    private int size;

    public DoubleList add(double item) {
        if (size == items.length) items = Arrays.copyOf(items, 2 * size);
        items[size++] = item;
        return this;
    }

    public DoubleList addAll(double[] more) {
        for (double item : more) add(item);
        return this;
    }

    public DoubleList addAll(Iterable<Double> more) {
        for (double item : more) add(item);
        return this;
    }

    public double get(int index) {
        return items[index];
    }

    public int size() {
        return size;
    }

    public double[] toArray() {
        return Arrays.copyOf(items, size);
    }

    /** The distinct items, ascending. */
    public double[] toSortedSet() {
        double[] sorted = new double[size];
        // Adding zero turns −0 into 0, which searches would otherwise tell apart.
        for (int i = 0; i < size; i++) sorted[i] = items[i] + 0.0;
        Arrays.sort(sorted);
        int distinct = 0;
        for (double item : sorted) {
            if (distinct == 0 || item != sorted[distinct - 1]) sorted[distinct++] = item;
        }
        return distinct == size ? sorted : Arrays.copyOf(sorted, distinct);
    }

    public static List<Double> boxed(double[] items) {
        List<Double> list = new ArrayList<>();
        for (double item : items) list.add(item);
        return List.copyOf(list);
    }

    public static double[] unboxed(List<Double> items) {
        return new DoubleList().addAll(items).toArray();
    }

    /** An ascending array with the midpoints of its neighbours put in. */
    public static double[] halved(double[] ascending) {
        DoubleList finer = new DoubleList().addAll(ascending);
        for (int i = 0; i + 1 < ascending.length; i++) finer.add(ascending[i] / 2 + ascending[i + 1] / 2);
        return finer.toSortedSet();
    }

    /** How many items of an ascending array are at most {@code value}. */
    public static int rank(double[] ascending, double value) {
        int lo = 0;
        int hi = ascending.length;
        while (lo < hi) {
            int middle = (lo + hi) >>> 1;
            if (ascending[middle] <= value) lo = middle + 1;
            else hi = middle;
        }
        return lo;
    }
}
