package org.mixrate.coupling.pairs;

import java.util.Arrays;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Measures the pairs of a batch in the tolerance's units, and says when one has come together. */
public final class PairDistance {
    /** A pair is together within this share of the tolerance, and of every standard deviation. */
    private static final double CLOSENESS = 1e-4;

    final double[] weights;
    final TraceMoments moments;

    /** A distance that counts as none. */
    public final double negligible;

    /** The relative standard error of the unit. */
    final double unitError;

    public PairDistance(TraceMoments moments, Tolerance tolerance) {
        this.moments = moments;
        weights = Vectors.of(moments.sd.length, k -> tolerance.inStandardDeviations() ? 1 / moments.sd[k] : 1);
        negligible = CLOSENESS * tolerance.value();
        unitError = tolerance.inStandardDeviations() ? moments.sdError : 0;
    }

    /** The registers for one thread. */
    final class Reading {
        /** The first of each pair less the second, for each coordinate; and last, for the distance from the centre. */
        final double[][] gap;

        final double[] distance;
        private final double[] scaled;
        private final double[] radius;

        Reading(int pairs) {
            gap = new double[weights.length + 1][pairs];
            distance = new double[pairs];
            scaled = new double[2 * pairs];
            radius = new double[2 * pairs];
        }

        void take(int pairs, double[][] x) {
            Arrays.fill(distance, 0, pairs, 0);
            Arrays.fill(radius, 0, 2 * pairs, 0);
            for (int k = 0; k < weights.length; k++) {
                Lanes.standardise(2 * pairs, x[k], moments.mean[k], weights[k], scaled);
                Lanes.plusProduct(2 * pairs, radius, scaled, scaled, radius);
                Lanes.gap(pairs, scaled, gap[k]);
                Lanes.plusProduct(pairs, distance, gap[k], gap[k], distance);
            }
            Lanes.root(pairs, distance);
            Lanes.root(2 * pairs, radius);
            Lanes.gap(pairs, radius, gap[weights.length]);
        }

        boolean isTogether(int pair) {
            if (distance[pair] > negligible) return false;
            for (int k = 0; k < weights.length; k++) {
                if (Math.abs(gap[k][pair]) > CLOSENESS * weights[k] * moments.sd[k]) return false;
            }
            return true;
        }
    }
}
