package org.mixrate.line.update;

import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.hipparchus.random.SobolSequenceGenerator;

/** Standard normal scores. */
final class Scores {
    /** The probability beyond this score, 6e-300, is about the least that a double holds. */
    static final double FARTHEST = 37;

    private static final int BITS = 40;

    private Scores() {}

    static double at(double probability) {
        return -Math.sqrt(2) * InverseErfc.value(2 * probability);
    }

    static double logDensity(double score) {
        return -(score * score + Math.log(2 * Math.PI)) / 2;
    }

    /** The log of the probability above a score. */
    static double logTail(double score) {
        return Math.log(Erfc.value(score / Math.sqrt(2)) / 2);
    }

    /** Sobol' points in the open unit cube, under a random digital shift. */
    static double[][] sobol(int points, int dimension, SplittableRandom random) {
        SobolSequenceGenerator sequence = new SobolSequenceGenerator(dimension);
        long[] shifts = random.longs(dimension, 0, 1L << BITS).toArray();
        double[][] shifted = new double[points][];
        for (int i = 0; i < points; i++) {
            double[] point = sequence.nextVector();
            for (int d = 0; d < dimension; d++)
                point[d] = Math.scalb(((long) Math.scalb(point[d], BITS) ^ shifts[d]) + 0.5, -BITS);
            shifted[i] = point;
        }
        return shifted;
    }
}
