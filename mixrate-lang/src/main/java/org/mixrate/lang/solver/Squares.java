package org.mixrate.lang.solver;

import java.util.Arrays;
import org.mixrate.math.Vectors;

/** Square matrices that lie row by row among a procedure's numbers. */
final class Squares {

    private Squares() {}

    static double[][] of(double[] numbers, int first, int n) {
        double[][] rows = new double[n][];
        Arrays.setAll(rows, i -> Arrays.copyOfRange(numbers, first + i * n, first + (i + 1) * n));
        return rows;
    }

    static double[] flat(double[][] rows) {
        return Vectors.of(rows.length * rows.length, k -> rows[k / rows.length][k % rows.length]);
    }
}
