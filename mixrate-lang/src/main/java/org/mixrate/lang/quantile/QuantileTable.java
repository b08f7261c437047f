package org.mixrate.lang.quantile;

import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A smooth function of a normal score and one parameter, as a polynomial on each cell of a grid. A cell is fitted when
 * it is first read. If its fit is not good enough it is quartered, and in the end left to the caller.
 *
 * <p>A cell depends only on its place, so no value depends on the order of the calls. Threads may fit one twice.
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

    /** Tₙ at each node, and Tₙ's coefficient of each power. */
    private static final double[][] AT_NODES = new double[NODES][NODES];

    private static final double[][] POWERS = new double[NODES][NODES];

    static {
        for (int n = 0; n < NODES; n++) {
            for (int j = 0; j < NODES; j++) {
                AT_NODES[n][j] = Math.cos(n * Math.PI * (j + 0.5) / NODES);
                if (n < 2) POWERS[n][j] = n == j ? 1 : 0;
                else POWERS[n][j] = (j == 0 ? 0 : 2 * POWERS[n - 1][j - 1]) - POWERS[n - 2][j];
            }
        }
    }

    /** A polynomial on [−1, 1]², or else four quarters, or neither. Its fields are final, so a race is harmless. */
    private record Cell(double @Nullable [] terms, @Nullable Cell @Nullable [] quarters) {}

    private final DoubleBinaryOperator exact;
    private final boolean relative;
    private final double from;
    private final double rowsPerUnit;
    private final double columnsPerUnit;
    private final int rows;
    private final int columns;
    private final @Nullable Cell[] cells;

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
        rows = (int) (2 * SCORES / height);
        columns = (int) ((to - from) / width);
        cells = new Cell[rows * columns];
    }

    /** The {@link ContinuousLaw#VALUE}, or the slope in the score (k = 0) or the parameter (1). NaN if it has none. */
    double at(int k, double score, double parameter) {
        double y = (score + SCORES) * rowsPerUnit;
        double x = (parameter - from) * columnsPerUnit;
        if (!(y >= 0 && y < rows && x >= 0 && x < columns)) return Double.NaN;
        double row = Math.floor(y);
        double column = Math.floor(x);
        Cell cell = cells[(int) column * rows + (int) row];
        double[] terms = cell == null ? null : cell.terms;
        if (terms == null) return descend(k, y, x);
        return evaluate(k, terms, y - row, x - column, 1);
    }

    /** At a place that is given in units of cells, fits those on the way down to it. */
    private double descend(int k, double y, double x) {
        @Nullable Cell[] level = cells;
        for (int splits = 0; level != null; splits++) {
            int parts = 1 << splits;
            int row = (int) (y * parts);
            int column = (int) (x * parts);
            int index = splits == 0 ? column * rows + row : 2 * (column & 1) + (row & 1);
            Cell cell = level[index];
            if (cell == null) {
                double[] terms = fit(row, column, parts);
                cell = new Cell(terms, terms == null && splits < MOST_SPLITS ? new Cell[4] : null);
                level[index] = cell;
            }
            if (cell.terms != null) return evaluate(k, cell.terms, y * parts - row, x * parts - column, parts);
            level = cell.quarters;
        }
        return Double.NaN;
    }

    private double evaluate(int k, double[] terms, double up, double across, int parts) {
        double u = 2 * up - 1;
        double v = 2 * across - 1;
        if (k == ContinuousLaw.VALUE) return polynomial(terms, u, v);
        return 2 * parts * (k == 0 ? rowsPerUnit * slopeInU(terms, u, v) : columnsPerUnit * slopeInV(terms, u, v));
    }

    /** Interpolates at Chebyshev's nodes. Null if the terms above the degree are too large. */
    private double @Nullable [] fit(int row, int column, int parts) {
        double[][] values = new double[NODES][NODES];
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < NODES; i++) {
            double score = (row + (1 + AT_NODES[1][i]) / 2) / (parts * rowsPerUnit) - SCORES;
            for (int j = 0; j < NODES; j++) {
                double parameter = (column + (1 + AT_NODES[1][j]) / 2) / (parts * columnsPerUnit) + from;
                values[i][j] = exact.applyAsDouble(score, parameter);
                least = Math.min(least, values[i][j]);
            }
        }
        // Taking out a middle value keeps its rounding out of the higher terms.
        double middle = values[NODES / 2][NODES / 2];
        for (double[] line : values) {
            for (int j = 0; j < NODES; j++) line[j] -= middle;
        }
        double[][] series = transposedSeries(transposedSeries(values));
        double dropped = 0;
        double[] terms = new double[TERMS];
        for (int m = 0; m < NODES; m++) {
            for (int n = 0; n < NODES; n++) {
                if (m + n > DEGREE) dropped += Math.abs(series[m][n]);
                else addPowers(series[m][n], m, n, terms);
            }
        }
        terms[0] += middle;
        return dropped <= TOLERANCE * (relative ? least : 1) ? terms : null;
    }

    /** Each row's Chebyshev coefficients, as a column. */
    private static double[][] transposedSeries(double[][] values) {
        double[][] series = new double[NODES][NODES];
        for (int n = 0; n < NODES; n++) {
            for (int i = 0; i < NODES; i++) {
                double sum = 0;
                for (int j = 0; j < NODES; j++) sum += AT_NODES[n][j] * values[i][j];
                series[n][i] = sum * (n == 0 ? 1 : 2) / NODES;
            }
        }
        return series;
    }

    /** Adds a multiple of Tₘ(u) Tₙ(v). */
    private static void addPowers(double factor, int m, int n, double[] terms) {
        for (int i = m % 2; i <= m; i += 2) {
            for (int j = n % 2; j <= n; j += 2) terms[start(i) + j] += factor * POWERS[m][i] * POWERS[n][j];
        }
    }

    /** Where the coefficients of uⁱ begin. They ascend in the power of v. */
    private static int start(int i) {
        return i * (2 * DEGREE + 3 - i) / 2;
    }

    /** Horner's rule in v for each power of u. The constant lengths let the JIT unroll the loops. */
    private static double polynomial(double[] terms, double u, double v) {
        double sum = terms[54];
        sum = Math.fma(sum, u, horner(terms, 52, 1, v));
        sum = Math.fma(sum, u, horner(terms, 49, 2, v));
        sum = Math.fma(sum, u, horner(terms, 45, 3, v));
        sum = Math.fma(sum, u, horner(terms, 40, 4, v));
        sum = Math.fma(sum, u, horner(terms, 34, 5, v));
        sum = Math.fma(sum, u, horner(terms, 27, 6, v));
        sum = Math.fma(sum, u, horner(terms, 19, 7, v));
        sum = Math.fma(sum, u, horner(terms, 10, 8, v));
        return Math.fma(sum, u, horner(terms, 0, 9, v));
    }

    private static double slopeInU(double[] terms, double u, double v) {
        double sum = 9 * terms[54];
        sum = Math.fma(sum, u, 8 * horner(terms, 52, 1, v));
        sum = Math.fma(sum, u, 7 * horner(terms, 49, 2, v));
        sum = Math.fma(sum, u, 6 * horner(terms, 45, 3, v));
        sum = Math.fma(sum, u, 5 * horner(terms, 40, 4, v));
        sum = Math.fma(sum, u, 4 * horner(terms, 34, 5, v));
        sum = Math.fma(sum, u, 3 * horner(terms, 27, 6, v));
        sum = Math.fma(sum, u, 2 * horner(terms, 19, 7, v));
        return Math.fma(sum, u, horner(terms, 10, 8, v));
    }

    private static double slopeInV(double[] terms, double u, double v) {
        double sum = terms[53];
        sum = Math.fma(sum, u, hornerSlope(terms, 49, 2, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 45, 3, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 40, 4, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 34, 5, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 27, 6, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 19, 7, v));
        sum = Math.fma(sum, u, hornerSlope(terms, 10, 8, v));
        return Math.fma(sum, u, hornerSlope(terms, 0, 9, v));
    }

    private static double horner(double[] terms, int start, int degree, double v) {
        double sum = terms[start + degree];
        for (int j = degree - 1; j >= 0; j--) sum = Math.fma(sum, v, terms[start + j]);
        return sum;
    }

    private static double hornerSlope(double[] terms, int start, int degree, double v) {
        double sum = degree * terms[start + degree];
        for (int j = degree - 1; j >= 1; j--) sum = Math.fma(sum, v, j * terms[start + j]);
        return sum;
    }
}
