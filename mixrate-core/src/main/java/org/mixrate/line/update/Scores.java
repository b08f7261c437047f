package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.hipparchus.random.SobolSequenceGenerator;

/** Standard normal scores. */
final class Scores {
    private Scores() {}

    static double at(double probability) {
        return -Math.sqrt(2) * InverseErfc.value(2 * probability);
    }

    /** The log of the probability above a score. */
    static double logTail(double score) {
        return Math.log(Erfc.value(score / Math.sqrt(2)) / 2);
    }

    /**
     * Sobol' points under a random digital shift, each followed by its mirror image. Every set has {@code size} entries,
     * of which those at {@code indices} are filled.
     */
    static List<double[]> sobol(int points, int size, int[] indices, SplittableRandom random) {
        SobolSequenceGenerator sequence = new SobolSequenceGenerator(indices.length);
        long[] shifts = random.longs(indices.length, 0, 1L << 40).toArray();
        List<double[]> sets = new ArrayList<>();
        while (sets.size() < points) {
            double[] point = sequence.nextVector();
            double[] scores = new double[size];
            double[] mirrored = new double[size];
            for (int i = 0; i < indices.length; i++) {
                scores[indices[i]] = at((((long) (point[i] * 0x1p40) ^ shifts[i]) + 0.5) * 0x1p-40);
                mirrored[indices[i]] = -scores[indices[i]];
            }
            sets.add(scores);
            sets.add(mirrored);
        }
        return sets;
    }
}
