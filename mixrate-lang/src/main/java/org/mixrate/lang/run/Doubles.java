package org.mixrate.lang.run;

import java.util.Arrays;

/** A list of doubles. */
public final class Doubles {
    private double[] values = new double[64];
    private int size;

    public void add(double value) {
        if (size == values.length) values = Arrays.copyOf(values, size + size / 2);
        values[size++] = value;
    }

    public double get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    /** Empties the list, and gives what it held. */
    public double[] drain() {
        double[] held = Arrays.copyOf(values, size);
        size = 0;
        return held;
    }
}
