package org.mixrate.lang.quantile;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.Lanes;

/**
 * A smooth function of a normal score and one parameter, as a polynomial on each cell of a grid. A cell is fitted when
 * it is first read. If its fit is not good enough it is quartered, and in the end left to the caller.
 *
 * <p>A cell depends only on its place, so no value depends on the order of the calls.
 */
final class QuantileTable {
    /** The table covers the scores below this in size, which are all but 1e-15 of the draws. */
    static final double SCORES = 8;

    /** The bound on a cell's error, as estimated by the terms that it drops. It is well above their rounding. */
    private static final double TOLERANCE = 4e-13;

    /** The total degree in the two variables. One node more than it needs shows the first terms that are dropped. */
    private static final int DEGREE = 9;

    private static final int NODES = DEGREE + 2;
    private static final int TERMS = (DEGREE + 1) * (DEGREE + 2) / 2;
    private static final int MOST_SPLITS = 2;

    private static final Chebyshev BASIS = new Chebyshev(NODES);

    /**
     * A polynomial on [−1, 1]², or else four quarters, or neither. After the terms come the scale and the two shifts that
     * take a place in the grid to that square. Its fields are final, so it is read without a lock.
     */
    private static final class Cell {
        final double @Nullable [] terms;
        final @Nullable Cell @Nullable [] quarters;

        Cell(double @Nullable [] terms, @Nullable Cell @Nullable [] quarters) {
            this.terms = terms;
            this.quarters = quarters;
        }
    }

    private final DoubleBinaryOperator exact;
    private final boolean relative;
    private final double from;
    private final double rowsPerUnit;
    private final double columnsPerUnit;
    private final double rows;
    private final double columns;

    /** Those of the value, and those of each slope. */
    private final @Nullable Cell[][] cells;

    /**
     * A table of {@code exact} for parameters between {@code from} and {@code to}.
     *
     * @param relative whether the error is measured against the value, which must then be positive
     * @param height a cell's extent in the score
     * @param width its extent in the parameter
     */
    QuantileTable(DoubleBinaryOperator exact, boolean relative, double height, double from, double to, double width) {
        this.exact = exact;
        this.relative = relative;
        this.from = from;
        rowsPerUnit = 1 / height;
        columnsPerUnit = 1 / width;
        rows = 2 * SCORES / height;
        columns = (to - from) / width;
        cells = new Cell[3][(int) (rows * columns)];
    }

    /** The {@link ContinuousLaw#VALUE}, or the slope in the score (k = 0) or the parameter (1). NaN if it has none. */
    double at(int k, double score, double parameter) {
        double[] terms = termsAt(k, score, parameter);
        return terms == null ? Double.NaN : read(terms, score, parameter);
    }

    /** Reads values on lanes. It finds all cells first, so that the polynomials do not wait for that search. */
    final class Reader {
        private final double[] @Nullable [] found;

        Reader(int width) {
            found = new double[width][];
        }

        /** Fills those of the flagged lanes that the table has a value for, and clears their flags. */
        void read(int n, double[] score, double[] parameter, double[] flags, double[] out) {
            int first = LaneFlags.next(0, n, flags);
            for (int i = first; i < n; i++)
                found[i] = flags[i] == 0 ? null : termsAt(ContinuousLaw.VALUE, score[i], parameter[i]);
            for (int i = first; i < n; i++) {
                double[] terms = found[i];
                if (terms == null) continue;
                out[i] = QuantileTable.this.read(terms, score[i], parameter[i]);
                flags[i] = 0;
            }
        }
    }

    private double @Nullable [] termsAt(int k, double score, double parameter) {
        double y = (score + SCORES) * rowsPerUnit;
        double x = (parameter - from) * columnsPerUnit;
        if (!(y >= 0 && y < rows && x >= 0 && x < columns)) return null;
        int row = (int) (y * (1 << MOST_SPLITS));
        int column = (int) (x * (1 << MOST_SPLITS));
        Cell cell = cells[k + 1][(column >> MOST_SPLITS) * (int) rows + (row >> MOST_SPLITS)];
        for (int bit = MOST_SPLITS - 1; cell != null && cell.quarters != null; bit--)
            cell = cell.quarters[2 * (column >> bit & 1) + (row >> bit & 1)];
        return cell == null ? fitAt(k, score, parameter) : cell.terms;
    }

    private double read(double[] terms, double score, double parameter) {
        double u = Math.fma((score + SCORES) * rowsPerUnit, terms[TERMS], terms[TERMS + 1]);
        double v = Math.fma((parameter - from) * columnsPerUnit, terms[TERMS], terms[TERMS + 2]);
        return polynomial(terms, u, v);
    }

    /** Makes the cells on the way down to a place, and gives the terms there. */
    private synchronized double @Nullable [] fitAt(int k, double score, double parameter) {
        @Nullable Cell[][] level = cells;
        for (int splits = 0; ; splits++) {
            int parts = 1 << splits;
            int row = (int) ((score + SCORES) * rowsPerUnit * parts);
            int column = (int) ((parameter - from) * columnsPerUnit * parts);
            int index = splits == 0 ? column * (int) rows + row : 2 * (column & 1) + (row & 1);
            if (level[0][index] == null) {
                double[] terms = fit(row, column, parts);
                boolean split = terms == null && splits < MOST_SPLITS;
                level[0][index] = new Cell(terms, split ? new Cell[4] : null);
                for (int j = 0; j < 2; j++) {
                    double factor = 2 * parts * (j == 0 ? rowsPerUnit : columnsPerUnit);
                    level[j + 1][index] =
                            new Cell(terms == null ? null : slope(j, terms, factor), split ? new Cell[4] : null);
                }
            }
            @Nullable Cell[][] below = new Cell[level.length][];
            for (int j = 0; j < below.length; j++) {
                @Nullable Cell[] quarters = Objects.requireNonNull(level[j][index]).quarters;
                if (quarters == null) return termsAt(k, score, parameter);
                below[j] = quarters;
            }
            level = below;
        }
    }

    /** The polynomial's derivative in u (k = 0) or in v (1), times a factor. */
    private static double[] slope(int k, double[] terms, double factor) {
        double[] slope = terms.clone();
        Arrays.fill(slope, 0, TERMS, 0);
        for (int i = 0; i < DEGREE; i++) {
            for (int j = 0; i + j < DEGREE; j++) {
                slope[start(i) + j] =
                        factor * (k == 0 ? (i + 1) * terms[start(i + 1) + j] : (j + 1) * terms[start(i) + j + 1]);
            }
        }
        return slope;
    }

    /** Interpolates at Chebyshev's nodes. Null if the terms above the degree are too large. */
    private double @Nullable [] fit(int row, int column, int parts) {
        double[][] values = new double[NODES][NODES];
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < NODES; i++) {
            double score = (row + BASIS.node(i)) / (parts * rowsPerUnit) - SCORES;
            for (int j = 0; j < NODES; j++) {
                double parameter = (column + BASIS.node(j)) / (parts * columnsPerUnit) + from;
                values[i][j] = exact.applyAsDouble(score, parameter);
                least = Math.min(least, values[i][j]);
            }
        }
        double[][] series = transposedSeries(transposedSeries(values));
        double dropped = 0;
        double[] terms = new double[TERMS + 3];
        terms[TERMS] = 2 * parts;
        terms[TERMS + 1] = -(2 * row + 1);
        terms[TERMS + 2] = -(2 * column + 1);
        for (int m = 0; m < NODES; m++) {
            for (int n = 0; n < NODES; n++) {
                if (m + n > DEGREE) dropped += Math.abs(series[m][n]);
                else addPowers(series[m][n], m, n, terms);
            }
        }
        return dropped <= TOLERANCE * (relative ? least : 1) ? terms : null;
    }

    /** Each row's Chebyshev coefficients, as a column. */
    private static double[][] transposedSeries(double[][] values) {
        double[][] series = new double[NODES][NODES];
        for (int i = 0; i < NODES; i++) Lanes.setColumn(series, i, BASIS.series(values[i]));
        return series;
    }

    /** Adds a multiple of Tₘ(u) Tₙ(v). */
    private static void addPowers(double factor, int m, int n, double[] terms) {
        for (int i = m % 2; i <= m; i += 2) {
            for (int j = n % 2; j <= n; j += 2) terms[start(i) + j] += factor * BASIS.power(m, i) * BASIS.power(n, j);
        }
    }

    /** Where the coefficients of uⁱ begin. They ascend in the power of v. */
    private static int start(int i) {
        return i * (2 * DEGREE + 3 - i) / 2;
    }

    /** Written out, since short loops take twice as long. The highest index comes first, so that one check serves all. */
    private static double polynomial(double[] t, double u, double v) {
        double sum = Math.fma(t[54], u, Math.fma(t[53], v, t[52]));
        sum = Math.fma(sum, u, two(t, 49, v, t[51]));
        sum = Math.fma(sum, u, three(t, 45, v, t[48]));
        sum = Math.fma(sum, u, two(t, 40, v, two(t, 42, v, t[44])));
        sum = Math.fma(sum, u, two(t, 34, v, three(t, 36, v, t[39])));
        sum = Math.fma(sum, u, three(t, 27, v, three(t, 30, v, t[33])));
        sum = Math.fma(sum, u, two(t, 19, v, two(t, 21, v, three(t, 23, v, t[26]))));
        sum = Math.fma(sum, u, two(t, 10, v, three(t, 12, v, three(t, 15, v, t[18]))));
        return Math.fma(sum, u, three(t, 0, v, three(t, 3, v, three(t, 6, v, t[9]))));
    }

    /** Two steps of Horner's rule, down to the coefficient at {@code last}. */
    private static double two(double[] t, int last, double v, double sum) {
        return Math.fma(Math.fma(sum, v, t[last + 1]), v, t[last]);
    }

    private static double three(double[] t, int last, double v, double sum) {
        return Math.fma(two(t, last + 1, v, sum), v, t[last]);
    }
}
