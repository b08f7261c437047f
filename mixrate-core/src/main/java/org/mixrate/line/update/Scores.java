package org.mixrate.line.update;

import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.hipparchus.random.SobolSequenceGenerator;
import org.mixrate.math.Statistics;

/** Standard normal scores. Every draw of an update is written as its quantile function at Φ(score). */
final class Scores {
    /** The probability beyond this score, 6e-300, is about the least that a double holds. */
    static final double FARTHEST = 37;

    /** Keeps a point off the faces of the cube, where a score is infinite. */
    private static final double MARGIN = 1e-10;

    /** Quadrature follows a draw to this score if its tolerance asks for that, and seldom farther. */
    static final double FOLLOWED = 6.8;

    private Scores() {}

    static double at(double probability) {
        return -Math.sqrt(2) * InverseErfc.value(2 * probability);
    }

    static double logDensity(double score) {
        return -(score * score + Math.log(2 * Math.PI)) / 2;
    }

    /** The log of the probability above a score. */
    static double logTail(double score) {
        return Math.log(Statistics.normalBelow(-score));
    }

    /**
     * Sobol' points in the open unit cube, under Owen's nested scrambling. Their errors are nearer to normal than those
     * of a shift, as Student's interval needs. The number of points is a power of 2.
     */
    static double[][] sobol(int points, int dimension, SplittableRandom random) {
        SobolSequenceGenerator sequence = new SobolSequenceGenerator(dimension);
        double[][] all = new double[points][];
        for (int i = 0; i < points; i++) all[i] = sequence.nextVector();
        boolean[] flips = new boolean[points];
        for (int d = 0; d < dimension; d++) {
            for (int node = 1; node < points; node++) flips[node] = random.nextBoolean();
            for (double[] point : all) {
                // Each digit is flipped by the node of a binary tree that the digits before it lead to.
                int path = points + (int) (point[d] * points);
                int cell = 0;
                for (int digit = Integer.numberOfTrailingZeros(points) - 1; digit >= 0; digit--)
                    cell = 2 * cell + (((path >> digit) & 1) ^ (flips[path >> (digit + 1)] ? 1 : 0));
                point[d] = (cell + random.nextDouble(MARGIN, 1 - MARGIN)) / points;
            }
        }
        return all;
    }
}
