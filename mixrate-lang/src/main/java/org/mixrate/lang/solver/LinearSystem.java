package org.mixrate.lang.solver;

/**
 * Gaussian elimination with partial pivoting, in place. A stiff solver makes one of a few rows at every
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

    /** The right-hand side becomes the solution. */
    void solve(double[] x) {
        int size = matrix.length;
        for (int k = 0; k < size; k++) {
            double sum = x[pivots[k]];
            x[pivots[k]] = x[k];
            double[] row = matrix[k];
            for (int j = 0; j < k; j++) sum -= row[j] * x[j];
            x[k] = sum;
        }
        for (int k = size - 1; k >= 0; k--) {
            double sum = x[k];
            double[] row = matrix[k];
            for (int j = size - 1; j > k; j--) sum -= row[j] * x[j];
            x[k] = sum / row[k];
        }
    }
}
