package org.mixrate.result.finite;

import java.util.List;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.ProfileResult;

/**
 * Where a finite chain contracts: W(x), which is 1 − the least κ between x and a neighbour, at a list of states.
 *
 * @param error the most by which rounding can have moved any W
 */
public record FiniteProfile(List<FiniteCurvature.Node> points, double error, List<Reason> caveats)
        implements ProfileResult {

    public FiniteProfile {
        caveats = List.copyOf(caveats);
    }

    @Override
    public Evidence evidence() {
        return Evidence.EXACT;
    }

    @Override
    public List<Interval> brackets() {
        return points.stream().map(node -> Interval.around(node.w(), error)).toList();
    }
}
