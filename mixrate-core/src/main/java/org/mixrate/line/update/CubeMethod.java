package org.mixrate.line.update;

import java.util.SplittableRandom;

/**
 * The flight phase of Deville and Tillé's cube method of balanced sampling. The inclusion probabilities take a random
 * walk without drift that keeps the balancing totals, until all but a few are 0 or 1. So the weighted sum of any
 * variable stays unbiased, and those of the balancing variables stay exact.
 */
final class CubeMethod {
    /** Below this, a pivot of variables that are scaled to 1 is rounding. */
    private static final double SINGULAR = 1e-11;

    private CubeMethod() {}

    /**
     * The final value of each probability. No more are left between 0 and 1 than there are variables. Units are taken in
     * order, which stratifies the sample along it.
     *
     * @param variables for each unit, its balancing variables divided by its probability
     */
    static double[] flightPhase(double[] probabilities, double[][] variables, SplittableRandom random) {
        double[] p = probabilities.clone();
        int[] open = new int[variables[0].length + 1];
        int count = 0;
        for (int unit = 0; unit < p.length; unit++) {
            if (p[unit] > 0 && p[unit] < 1) open[count++] = unit;
            if (count < open.length) continue;
            move(p, open, nullVector(variables, open), random);
            count = 0;
            for (int kept : open) {
                if (p[kept] > 0 && p[kept] < 1) open[count++] = kept;
            }
        }
        return p;
    }

    /** Goes to the edge of the cube along the direction or against it, with the odds that leave no drift. */
    private static void move(double[] p, int[] open, double[] direction, SplittableRandom random) {
        double[] room = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        int[] stop = new int[2];
        for (int j = 0; j < open.length; j++) {
            for (int way = 0; way < 2 && direction[j] != 0; way++) {
                boolean rises = (direction[j] > 0) == (way == 0);
                double length = (rises ? 1 - p[open[j]] : p[open[j]]) / Math.abs(direction[j]);
                if (length < room[way]) {
                    room[way] = length;
                    stop[way] = open[j];
                }
            }
        }
        int way = random.nextDouble() * (room[0] + room[1]) < room[1] ? 0 : 1;
        double step = way == 0 ? room[0] : -room[1];
        for (int j = 0; j < open.length; j++) p[open[j]] = Math.max(0, Math.min(1, p[open[j]] + step * direction[j]));
        p[stop[way]] = Math.rint(p[stop[way]]);
    }

    /** By Gauss–Jordan elimination, up to the first unit whose variables are a combination of the earlier ones'. */
    private static double[] nullVector(double[][] variables, int[] open) {
        int rows = open.length - 1;
        double[][] matrix = new double[rows][open.length];
        for (int i = 0; i < rows; i++) {
            double largest = Double.MIN_NORMAL;
            for (int unit : open) largest = Math.max(largest, Math.abs(variables[unit][i]));
            for (int j = 0; j < open.length; j++) matrix[i][j] = variables[open[j]][i] / largest;
        }
        int column = 0;
        while (column < rows && eliminate(matrix, column)) column++;
        double[] direction = new double[open.length];
        direction[column] = 1;
        for (int j = 0; j < column; j++) direction[j] = -matrix[j][column] / matrix[j][j];
        return direction;
    }

    /** False if the column has no pivot. */
    private static boolean eliminate(double[][] matrix, int column) {
        int best = column;
        double size = 0;
        for (int i = 0; i < matrix.length; i++) {
            size = Math.max(size, Math.abs(matrix[i][column]));
            if (i > column && Math.abs(matrix[i][column]) > Math.abs(matrix[best][column])) best = i;
        }
        double[] pivot = matrix[best];
        if (!(Math.abs(pivot[column]) > SINGULAR * size)) return false;
        matrix[best] = matrix[column];
        matrix[column] = pivot;
        for (int i = 0; i < matrix.length; i++) {
            if (i == column) continue;
            double factor = matrix[i][column] / pivot[column];
            for (int j = column; j < pivot.length; j++) matrix[i][j] -= factor * pivot[j];
        }
        return true;
    }
}
