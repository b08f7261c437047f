package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import org.mixrate.math.Statistics;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;

/**
 * The curve of some lagged pairs with the sampler's bias added, and the steps at which it meets a tolerance.
 *
 * @param even the steps for which the distance is spread over a good share of the pairs
 */
record BurninCurve(List<SpaceBurnin.Point> points, int lag, int pairs, long even, long evaluations, double tolerance) {

    /** The distance is spread evenly while one pair in so many carries it, in effect. Chosen by judgement. */
    private static final double EVEN = 8;

    static BurninCurve of(LaggedSums sums, int lag, Optional<Interval> bias, double tolerance) {
        List<SpaceBurnin.Point> points = sums.curve();
        bias.ifPresent(bracket -> points.replaceAll(point -> new SpaceBurnin.Point(
                point.step(),
                point.distance() + bracket.upper(),
                point.upper() + bracket.upper(),
                Math.max(0, Math.max(point.lower() - bracket.upper(), bracket.lower() - point.upper())),
                point.apart())));
        return new BurninCurve(
                points, lag, sums.pairs(), sums.firstBackedByLess(sums.pairs() / EVEN), sums.evaluations(), tolerance);
    }

    /** The pointwise maximum of this curve and another estimate of the distance, and likewise of their upper limits. */
    BurninCurve raisedTo(Splitting other) {
        List<SpaceBurnin.Point> raised = new ArrayList<>();
        for (int index = 0; index < Math.max(points.size(), other.length()); index++) {
            SpaceBurnin.Point own = index < points.size()
                    ? points.get(index)
                    : new SpaceBurnin.Point(StepGrid.stepOf(index), 0, floor(), 0, 0);
            raised.add(new SpaceBurnin.Point(
                    own.step(),
                    Math.max(own.distance(), other.mean(index)),
                    Math.max(own.upper(), other.mean(index) + Statistics.TWO_SIDED * other.standardError(index)),
                    own.lower(),
                    own.apart()));
        }
        return new BurninCurve(raised, lag, pairs, even, evaluations, tolerance);
    }

    /** The index from which a figure stays within the tolerance; the length of the curve if it never does. */
    private int entry(ToDoubleFunction<SpaceBurnin.Point> figure) {
        int index = points.size();
        while (index > 0 && figure.applyAsDouble(points.get(index - 1)) <= tolerance) index--;
        return index;
    }

    OptionalLong steps(ToDoubleFunction<SpaceBurnin.Point> figure) {
        int index = entry(figure);
        return index < points.size() ? OptionalLong.of(points.get(index).step()) : OptionalLong.empty();
    }

    /** One past the last step that is known to be too early. */
    OptionalLong stepsLower() {
        int index = entry(SpaceBurnin.Point::lower);
        return index == points.size()
                ? OptionalLong.empty()
                : OptionalLong.of(index == 0 ? 0 : points.get(index - 1).step() + 1);
    }

    /** The share of the upper limit that more pairs could take off, beyond one step; 1 if there is no upper limit. */
    double slack() {
        OptionalLong upper = steps(SpaceBurnin.Point::upper);
        if (upper.isEmpty()) return 1;
        long gap = upper.getAsLong() - steps(SpaceBurnin.Point::distance).orElse(0);
        return gap <= 1 ? 0 : (double) gap / (double) upper.getAsLong();
    }

    /** The upper limit once every pair has come together. */
    double floor() {
        return points.get(points.size() - 1).upper();
    }

    /** The curve up to twice the burn-in. Beyond that it rests on a few pairs. */
    List<SpaceBurnin.Point> shown() {
        long end = Math.max(10, 2 * steps(SpaceBurnin.Point::upper).orElse(Long.MAX_VALUE / 2));
        int length = 0;
        while (length < points.size() && points.get(length).step() <= end) length++;
        return points.subList(0, length);
    }
}
