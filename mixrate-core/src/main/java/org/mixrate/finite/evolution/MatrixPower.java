package org.mixrate.finite.evolution;

import java.util.Arrays;
import org.mixrate.math.Vectors;

/**
 * Applies Pⁿ to laws through products with P alone, in any layout of the laws. It overwrites the rows that it is given.
 */
final class MatrixPower {
    /** Adds a multiple of one step. */
    @FunctionalInterface
    interface Product {
        void add(double factor, double[][] from, double[][] sum);
    }

    private MatrixPower() {}

    static double[][] stepByStep(double[][] laws, long steps, Product product) {
        double[][] current = laws;
        double[][] next = zerosLike(laws);
        for (long step = 0; step < steps; step++) {
            for (double[] row : next) Arrays.fill(row, 0);
            product.add(1, current, next);
            double[][] spare = current;
            current = next;
            next = spare;
        }
        return current;
    }

    /** Pⁿ = E T_|S|(P) for the end S of a simple random walk of n steps, which rarely passes a few √n (Carne's formula). */
    static double[][] byChebyshev(double[][] laws, long steps, long lastDegree, Product product) {
        double[][] sum = zerosLike(laws);
        double[][] current = laws;
        double[][] former = zerosLike(laws);
        product.add(1, current, former);
        double weight = 1;
        double total = 0;
        for (long degree = 0; degree <= lastDegree; degree++) {
            if ((steps - degree) % 2 == 0) {
                double both = degree == 0 ? weight : 2 * weight;
                for (int r = 0; r < sum.length; r++) Vectors.addTimes(sum[r], both, current[r]);
                total += both;
                weight *= (double) (steps - degree) / (double) (steps + degree + 2);
            }
            double[][] next = former;
            for (double[] row : next) Vectors.scale(row, -1);
            product.add(2, current, next);
            former = current;
            current = next;
        }
        for (double[] row : sum) Vectors.scale(row, 1 / total);
        return sum;
    }

    private static double[][] zerosLike(double[][] rows) {
        return new double[rows.length][rows[0].length];
    }
}
