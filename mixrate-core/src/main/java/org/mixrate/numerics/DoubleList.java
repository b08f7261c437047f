package org.mixrate.numerics;

import java.util.Arrays;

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
        double[] sorted = toArray();
        Arrays.sort(sorted);
        int distinct = 0;
        for (double item : sorted) {
            if (distinct == 0 || item != sorted[distinct - 1]) sorted[distinct++] = item;
        }
        return distinct == size ? sorted : Arrays.copyOf(sorted, distinct);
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
