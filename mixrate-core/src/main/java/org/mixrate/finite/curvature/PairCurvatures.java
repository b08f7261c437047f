package org.mixrate.finite.curvature;

import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/**
 * κ(x, y) = 1 − W1(m_x, m_y) / d(x, y) for a list of pairs.
 *
 * @param values NaN for two states with no path between them
 * @param error the most by which rounding, of the input too, can have moved any of them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record PairCurvatures(Pairs pairs, double[] values, double error) {
    /** The rounding of a sum of a few probabilities. */
    static final double ROUNDING = 1e-15;

    /** The curvatures of {@link FiniteChain#edges}. */
    public static PairCurvatures ofEdges(FiniteChain chain, Workers workers, Progress progress) {
        return chain.metric().countsHops()
                ? HopCurvature.of(chain, workers, progress)
                : of(chain, chain.edges(), workers, progress);
    }

    public static PairCurvatures of(FiniteChain chain, Pairs pairs, Workers workers, Progress progress) {
        return new GeneralCurvature(chain, pairs, workers, progress).run();
    }

    /** A flat pair is given 0, not a trace of rounding with a sign of its own. */
    static double of(double distance, double transport) {
        double kappa = (distance - transport) / distance;
        return Math.abs(kappa) <= ROUNDING ? 0 : kappa;
    }
}
