package org.mixrate.lang.solver;

/**
 * Gaussian elimination with partial pivoting, in place and on lanes. A stiff solver makes one of a few rows at every
 * step, where a library's copies would cost more than the arithmetic. A singular matrix gives what is not finite.
 */
final class LinearSystem {

    private final double[][] matrix;
    private final int[] pivots;

    LinearSystem(int size) {
        matrix = new double[size][size];
        pivots = new int[size];
    }

    void set(int row, int column, double value) {
        matrix[row][column] = value;
    }

    void factorise() {
        for (int k = 0; k < matrix.length; k++) {
            int best = k;
            for (int i = k + 1; i < matrix.length; i++) {
                if (Math.abs(matrix[i][k]) > Math.abs(matrix[best][k])) best = i;
            }
            double[] top = matrix[best];
            matrix[best] = matrix[k];
            matrix[k] = top;
            pivots[k] = best;
            for (int i = k + 1; i < matrix.length; i++) {
                double[] row = matrix[i];
                double factor = row[k] / top[k];
                row[k] = factor;
                for (int j = k + 1; factor != 0 && j < row.length; j++) row[j] -= factor * top[j];
            }
        }
    }

    /** Each of the lanes from {@code from} to before {@code to} is a right-hand side, and becomes its solution. */
    void solve(double[][] rows, int from, int to) {
        for (int k = 0; k < matrix.length; k++) {
            for (int lane = from; pivots[k] != k && lane < to; lane++) {
                double held = rows[k][lane];
                rows[k][lane] = rows[pivots[k]][lane];
                rows[pivots[k]][lane] = held;
            }
        }
        for (int lane = from; lane < to; lane++) {
            for (int i = 1; i < matrix.length; i++) rows[i][lane] -= product(i, 0, i, rows, lane);
            for (int i = matrix.length - 1; i >= 0; i--)
                rows[i][lane] = (rows[i][lane] - product(i, i + 1, matrix.length, rows, lane)) / matrix[i][i];
        }
    }

    private double product(int row, int first, int end, double[][] rows, int lane) {
        double sum = 0;
        for (int j = first; j < end; j++) sum += matrix[row][j] * rows[j][lane];
        return sum;
    }
}
