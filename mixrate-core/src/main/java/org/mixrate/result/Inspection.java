package org.mixrate.result;

import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.chain.Support;
import org.mixrate.reason.Reason;

/**
 * How a target was read, and where its mass was found.
 *
 * @param pieces the intervals on which the density is positive, ascending
 * @param breaks the points inside them where the log density may not be smooth
 * @param modes local maxima of the density, ascending; an end of a piece counts if the density rises toward it
 * @param mean missing if the tails are too heavy to have one
 * @param sd missing if the tails are too heavy to have one
 * @param points the log density, up to a constant, and its gradient at the points asked for; none for a written update
 */
public record Inspection(
        List<Support> pieces,
        List<Double> breaks,
        List<Mode> modes,
        OptionalDouble mean,
        OptionalDouble sd,
        List<Quantile> quantiles,
        List<Point> points,
        Evidence evidence,
        List<Reason> caveats)
        implements InspectionResult {

    public Inspection {
        pieces = List.copyOf(pieces);
        breaks = List.copyOf(breaks);
        modes = List.copyOf(modes);
        quantiles = List.copyOf(quantiles);
        points = List.copyOf(points);
        caveats = List.copyOf(caveats);
    }

    /** A mode and the share of the mass between the valleys on either side of it. */
    public record Mode(double x, double mass) {}

    /** The point x with the given probability below it. */
    public record Quantile(double probability, double x) {}

    /** log π and its derivative at x. */
    public record Point(double x, double logDensity, double gradient) {}
}
