package org.mixrate.chain.finite;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable square matrix, stored by rows with ascending columns. Entries are numbered across all rows. */
public final class SparseRows {
    private final int[] starts;
    private final int[] columns;
    private final double @Nullable [] values;

    private SparseRows(int[] starts, int[] columns, double @Nullable [] values) {
        this.starts = starts;
        this.columns = columns;
        this.values = values;
    }

    /**
     * The matrix of these entries, which are all 1 if there are no values.
     *
     * @param mirrored whether each entry also stands at its transposed place
     * @param merge joins the values of entries at one place
     */
    static SparseRows of(
            int size,
            int[] rows,
            int[] columns,
            double @Nullable [] values,
            boolean mirrored,
            DoubleBinaryOperator merge) {
        // Transposing visits rows in order, which sorts the columns.
        return unsorted(size, /* rows= */ columns, /* columns= */ rows, values, mirrored)
                .transposed()
                .merged(merge);
    }

    /** The entries of a square table that are not 0. */
    public static SparseRows of(double[][] table) {
        Entries entries = new Entries(true);
        for (int row = 0; row < table.length; row++) {
            for (int column = 0; column < table.length; column++) {
                if (table[row][column] != 0) entries.add(row, column, table[row][column]);
            }
        }
        return entries.summed(table.length);
    }

    private static SparseRows unsorted(
            int size, int[] rows, int[] columns, double @Nullable [] values, boolean mirrored) {
        int[] starts = new int[size + 1];
        for (int k = 0; k < rows.length; k++) {
            starts[rows[k] + 1]++;
            if (mirrored) starts[columns[k] + 1]++;
        }
        SparseRows matrix = allocated(starts, values != null);
        int[] next = starts.clone();
        for (int k = 0; k < rows.length; k++) {
            double value = values == null ? 1 : values[k];
            matrix.put(next[rows[k]]++, columns[k], value);
            if (mirrored) matrix.put(next[columns[k]]++, rows[k], value);
        }
        return matrix;
    }

    /** {@code counts} holds the length of each row one place up, and becomes their starts. */
    private static SparseRows allocated(int[] counts, boolean valued) {
        for (int row = 1; row < counts.length; row++) counts[row] += counts[row - 1];
        int entries = counts[counts.length - 1];
        return new SparseRows(counts, new int[entries], valued ? new double[entries] : null);
    }

    private void put(int entry, int column, double value) {
        columns[entry] = column;
        if (values != null) values[entry] = value;
    }

    public SparseRows transposed() {
        int[] counts = new int[starts.length];
        for (int k = 0; k < entries(); k++) counts[columns[k] + 1]++;
        SparseRows transposed = allocated(counts, values != null);
        int[] next = counts.clone();
        for (int row = 0; row < size(); row++) {
            for (int k = start(row); k < end(row); k++) transposed.put(next[columns[k]]++, row, value(k));
        }
        return transposed;
    }

    private SparseRows merged(DoubleBinaryOperator merge) {
        int kept = 0;
        for (int row = 0; row < size(); row++) {
            int from = starts[row];
            starts[row] = kept;
            for (int k = from; k < end(row); k++) {
                boolean repeated = kept > starts[row] && columns[kept - 1] == columns[k];
                if (repeated) put(kept - 1, columns[k], merge.applyAsDouble(value(kept - 1), value(k)));
                else put(kept++, columns[k], value(k));
            }
        }
        starts[size()] = kept;
        return this;
    }

    /** The same places with other values. */
    public SparseRows revalued(Valuation valuation) {
        double[] others = new double[entries()];
        for (int row = 0; row < size(); row++) {
            for (int k = start(row); k < end(row); k++) others[k] = valuation.at(row, k);
        }
        return new SparseRows(starts, columns, others);
    }

    /** The same places, all with the value 1. */
    public SparseRows pattern() {
        return new SparseRows(starts, columns, null);
    }

    /** Whether it has no values of its own, so that every entry is 1. */
    public boolean isPattern() {
        return values == null;
    }

    public int size() {
        return starts.length - 1;
    }

    public int entries() {
        return starts[size()];
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return starts[row + 1];
    }

    public int length(int row) {
        return starts[row + 1] - starts[row];
    }

    public int column(int entry) {
        return columns[entry];
    }

    public double value(int entry) {
        return values == null ? 1 : values[entry];
    }

    /** The entry at this place; negative if there is none. */
    public int find(int row, int column) {
        return Arrays.binarySearch(columns, start(row), end(row), column);
    }

    /** The value at this place; 0 if there is no entry. */
    public double at(int row, int column) {
        int entry = find(row, column);
        return entry < 0 ? 0 : value(entry);
    }

    /** One row times a vector. */
    public double dot(int row, double[] vector) {
        double sum = 0;
        for (int k = start(row); k < end(row); k++) sum += value(k) * vector[columns[k]];
        return sum;
    }

    /** Gives each entry of a row a value. */
    @FunctionalInterface
    public interface Valuation {
        double at(int row, int entry);
    }
}
