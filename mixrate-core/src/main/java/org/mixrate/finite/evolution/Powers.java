package org.mixrate.finite.evolution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** The powers P, P², P⁴, … of a transition matrix, each squared when it is first needed. Safe to share. */
final class Powers {
    /** Smaller entries count for nothing, and their products would be slow subnormals. */
    static final double TINY = 1e-150;

    private final int size;
    private final UnaryOperator<double[]> step;
    private final List<double[][]> squares = new ArrayList<>();

    /** {@code step} multiplies a row by P. */
    Powers(int size, UnaryOperator<double[]> step) {
        this.size = size;
        this.step = step;
    }

    /** The row times P to this power. */
    double[] apply(double[] row, long power) {
        double[] product = row;
        for (long rest = power; rest != 0; rest &= rest - 1)
            product = times(product, square(Long.numberOfTrailingZeros(rest)));
        return product;
    }

    private synchronized double[][] square(int times) {
        while (squares.size() <= times) {
            double[][] whole = new double[size][];
            for (int x = 0; x < size; x++) {
                whole[x] = row(x);
                // Squaring would double the rounding in a row's sum.
                Vectors.scale(whole[x], 1 / Arrays.stream(whole[x]).sum());
                for (int y = 0; y < size; y++) whole[x][y] = whole[x][y] < TINY ? 0 : whole[x][y];
            }
            squares.add(whole);
        }
        return squares.get(times);
    }

    /** A row of the next square. */
    private double[] row(int x) {
        if (!squares.isEmpty()) {
            double[][] half = squares.get(squares.size() - 1);
            return times(half[x], half);
        }
        return step.apply(Lanes.with(new double[size], x, 1));
    }

    private static double[] times(double[] row, double[][] matrix) {
        double[] kept = new double[row.length];
        for (int x = 0; x < row.length; x++) kept[x] = Math.abs(row[x]) < TINY ? 0 : row[x];
        return Matrices.times(kept, matrix);
    }
}
