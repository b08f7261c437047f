package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.reason.Reason;

/**
 * Where a chain in R^d contracts: a bracket on W(x), the most by which one step stretches any direction at x.
 *
 * @param drawn whether the points are draws from the target, and not the caller's
 * @param trend among draws, the coordinate that tells best where W is large, if any does
 * @param refusals the same for where moves are refused
 */
public record SpaceProfile(
        List<Point> points,
        boolean drawn,
        Optional<Trend> trend,
        Optional<Trend> refusals,
        boolean partial,
        List<Reason> caveats)
        implements ProfileResult, Simulated {

    public SpaceProfile {
        points = List.copyOf(points);
        caveats = List.copyOf(caveats);
    }

    /**
     * The figures at x. Each end of the bracket includes its simulation error, and is missing where a note says why.
     *
     * @param direction the one that contracts least
     */
    public record Point(
            List<Double> x,
            OptionalDouble wLower,
            OptionalDouble wUpper,
            double rejection,
            Optional<Direction> direction) {
        public Point {
            x = List.copyOf(x);
        }
    }

    /** Where a coordinate is. */
    public enum Side {
        SMALL,
        LARGE,
        /** Far from its median, either way. */
        EXTREME
    }

    /** A figure is largest where the coordinate, counted from 0, is on this side; with that rank correlation. */
    public record Trend(int coordinate, Side side, double correlation) {}

    @Override
    public List<Interval> brackets() {
        return points.stream()
                .map(point -> new Interval(
                        point.wLower().orElse(Double.NEGATIVE_INFINITY),
                        point.wUpper().orElse(Double.POSITIVE_INFINITY)))
                .toList();
    }
}
