package org.mixrate.chain.finite;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing list of places in a matrix, or of edges, with or without values. */
public final class Entries {
    private int[] rows = new int[16];
    private int[] columns = new int[16];
    private double @Nullable [] values;
    private int size;

    public Entries(boolean valued) {
        values = valued ? new double[rows.length] : null;
    }

    /** The value is dropped if the list has none. */
    public void add(int row, int column, double value) {
        if (size == rows.length) resize(size + size / 2 + 1);
        rows[size] = row;
        columns[size] = column;
        if (values != null) values[size] = value;
        size++;
    }

    void increase(int index, double amount) {
        if (values != null) values[index] += amount;
    }

    private void resize(int capacity) {
        if (capacity == rows.length) return;
        rows = Arrays.copyOf(rows, capacity);
        columns = Arrays.copyOf(columns, capacity);
        if (values != null) values = Arrays.copyOf(values, capacity);
    }

    public int size() {
        return size;
    }

    public int row(int index) {
        return rows[index];
    }

    public int column(int index) {
        return columns[index];
    }

    public double value(int index) {
        return values == null ? 1 : values[index];
    }

    /** The matrix with so many rows, in which values at one place add up. */
    public SparseRows summed(int rowCount) {
        resize(size);
        return SparseRows.of(rowCount, rows, columns, values, false, Double::sum);
    }

    /** The matrix that has each entry on both sides of its diagonal, and the least of the values at one place. */
    public SparseRows mirrored(int rowCount) {
        resize(size);
        return SparseRows.of(rowCount, rows, columns, values, true, Math::min);
    }
}
