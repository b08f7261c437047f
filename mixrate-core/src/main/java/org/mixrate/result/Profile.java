package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;

/** Where a chain contracts: W(x) at a list of points. */
public record Profile(List<Point> points, Evidence evidence, List<Reason> caveats) implements ProfileResult {

    public Profile {
        points = List.copyOf(points);
        caveats = List.copyOf(caveats);
    }

    /** The figures at x. They are missing where W does not exist or did not converge, and a note says which. */
    public record Point(double x, Optional<Figures> figures) {}

    /**
     * The local contraction and its two parts.
     *
     * @param w rejection + wPointwise, the limit of 1 − κ(x, x + ε)
     * @param wPointwise ∫|∂F_x(z)/∂x| dz read point by point, which leaves out the atom
     * @param rejection the probability of staying at x
     * @param error an estimate of the absolute error in each of the three
     */
    public record Figures(double w, double wPointwise, double rejection, double error) {}

    @Override
    public List<Interval> brackets() {
        return points.stream()
                .map(point -> point.figures()
                        .map(at -> Interval.around(at.w(), at.error()))
                        .orElse(Interval.ALL))
                .toList();
    }
}
