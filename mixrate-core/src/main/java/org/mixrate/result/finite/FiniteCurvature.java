package org.mixrate.result.finite;

import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.reason.Reason;
import org.mixrate.result.CurvatureResult;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;

/**
 * Coarse Ricci curvature κ(x, y) = 1 − W1(m_x, m_y) / d(x, y) at a list of pairs of states.
 *
 * @param pairs a view, which holds no object for each pair
 * @param nodes every state, if the pairs are the chain's edges; else none
 * @param infimum over all pairs of states that a path joins; present if the pairs are the chain's edges
 * @param error the most by which rounding can have moved any κ
 */
public record FiniteCurvature(
        List<Pair> pairs, List<Node> nodes, OptionalDouble infimum, double error, List<Reason> caveats)
        implements CurvatureResult {

    public FiniteCurvature {
        caveats = List.copyOf(caveats);
    }

    @Override
    public Evidence evidence() {
        return Evidence.EXACT;
    }

    /** κ is missing for two states with no path between them. */
    public record Pair(String x, String y, OptionalDouble kappa) {}

    /**
     * The edges at one state. The mean and the least κ are missing if it has none.
     *
     * @param stay the probability that a step from it stays put
     */
    public record Node(String x, int edges, OptionalDouble meanKappa, OptionalDouble leastKappa, double stay) {
        /** 1 − the least κ: the most by which one step stretches the distance to a neighbour. */
        public OptionalDouble w() {
            return leastKappa.isPresent() ? OptionalDouble.of(1 - leastKappa.getAsDouble()) : leastKappa;
        }
    }

    @Override
    public List<Interval> brackets() {
        return pairs.stream().map(pair -> Interval.around(pair.kappa(), error)).toList();
    }
}
