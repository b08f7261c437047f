package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;

/**
 * Coarse Ricci curvature κ(x, y) = 1 − W1(m_x, m_y) / |x − y| at a list of pairs of points in R^d. No simulation finds
 * its infimum over all pairs.
 *
 * @param drawn whether the pairs are draws from the target, and not the caller's
 */
public record SpaceCurvature(List<Entry> pairs, boolean drawn, boolean partial, List<Reason> caveats)
        implements CurvatureResult, Simulated {

    public SpaceCurvature {
        pairs = List.copyOf(pairs);
        caveats = List.copyOf(caveats);
    }

    /** Two different points. */
    public record Pair(List<Double> x, List<Double> y) {
        public Pair {
            x = List.copyOf(x);
            y = List.copyOf(y);
        }
    }

    /**
     * The figures for one pair.
     *
     * @param distance |x − y|
     * @param kappa a bracket, each end with its simulation error; missing where a note says why
     */
    public record Entry(List<Double> x, List<Double> y, double distance, Optional<Interval> kappa) {
        public Entry {
            x = List.copyOf(x);
            y = List.copyOf(y);
        }
    }

    @Override
    public List<Interval> brackets() {
        return pairs.stream().map(pair -> pair.kappa().orElse(Interval.ALL)).toList();
    }
}
