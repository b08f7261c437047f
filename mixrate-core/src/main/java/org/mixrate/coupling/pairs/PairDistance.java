package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.StateNorm;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Measures the pairs of a batch in the tolerance's units, and says when one has come together. */
public final class PairDistance {
    /** A pair is together within this share of the tolerance, and of every standard deviation. */
    private static final double CLOSENESS = 1e-4;

    /**
     * The least unit of an int, which is the largest standard deviation of an indicator. That of a rare one cannot be
     * measured.
     */
    private static final double LEAST_WHOLE_UNIT = 0.5;

    final double[] weights;
    private final StateNorm norm;
    final TraceMoments moments;

    /** A distance that counts as none. */
    public final double negligible;

    /** The relative standard error of the unit. */
    final double unitError;

    public PairDistance(Focus focus, Tolerance tolerance) {
        moments = focus.moments();
        int d = moments.sd.length;
        norm = new StateNorm(d, focus::isInteger);
        IntPredicate floored = k -> focus.isInteger(k) && (moments.constant[k] || moments.sd[k] < LEAST_WHOLE_UNIT);
        boolean inSd = tolerance.inStandardDeviations();
        weights = Vectors.of(d, k -> !inSd ? 1 : 1 / (floored.test(k) ? LEAST_WHOLE_UNIT : moments.sd[k]));
        negligible = CLOSENESS * tolerance.value();
        unitError = Vectors.largest(Vectors.of(d, k -> inSd && !floored.test(k) ? moments.sdErrors[k] : 0));
    }

    /** About the mean distance of two independent draws. */
    double betweenDraws() {
        return Math.sqrt(2) * norm.length(Vectors.of(weights.length, k -> weights[k] * moments.sd[k]));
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

            Arrays.fill(radius, 0, 2 * pairs, 0);
            for (int k = 0; k < weights.length; k++) {
                Lanes.standardise(2 * pairs, x[k], moments.mean[k], weights[k], scaled);
                Lanes.plusProduct(2 * pairs, radius, scaled, scaled, radius);
                Lanes.gap(pairs, scaled, gap[k]);
            }
            norm.lengths(pairs, gap, distance);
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
