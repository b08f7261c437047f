package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;

/**
 * Coarse Ricci curvature κ(x, y) = 1 − W1(m_x, m_y) / |x − y| at a list of pairs.
 *
 * @param supW the supremum of 1 − κ over all pairs; present when no pairs were named
 */
public record Curvature(List<Entry> pairs, Optional<Supremum> supW, Evidence evidence, List<Reason> caveats)
        implements CurvatureResult {

    public Curvature {
        pairs = List.copyOf(pairs);
        caveats = List.copyOf(caveats);
    }

    /** inf κ(x, y) over all pairs, if it was computed and is finite. */
    public Optional<Estimate> infimum() {
        return supW.flatMap(Supremum::estimate).map(Estimate::complement);
    }

    /** Two different states. */
    public record Pair(double x, double y) {}

    /** κ(x, y). It is missing where it did not converge, and a note says so. */
    public record Entry(double x, double y, Optional<Estimate> kappa) {}

    @Override
    public List<Interval> brackets() {
        return pairs.stream()
                .map(pair -> pair.kappa()
                        .map(kappa -> Interval.around(kappa.value(), kappa.error()))
                        .orElse(Interval.ALL))
                .toList();
    }
}
