package org.mixrate.cli.picture;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;

/** The axes for a curve that falls on a log scale, fitted so that a loose bound on it cannot squeeze it into a corner. */
public final class LogFrame {
    /** Bounds are followed above the curve by this share of its own height. */
    private static final double HEADROOM = 0.5;

    /** A flat curve counts as one that spans this ratio. */
    private static final double LEAST_SPAN = 10;

    /** Steps go on a log scale if the bounds run this many times as long as the curve. */
    private static final double LONGER = 5;

    private final DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics boundHeights = new DoubleSummaryStatistics();
    private final double lastStep;
    private final double lastStepOfBounds;

    /** The horizontal ones of the rules stay in the frame too. */
    public LogFrame(Series curve, List<Series> bounds, List<Rule> rules) {
        lastStep = scan(curve, heights);
        lastStepOfBounds = bounds.stream()
                .mapToDouble(bound -> scan(bound, boundHeights))
                .max()
                .orElse(0);
        for (Rule rule : rules) {
            if (!rule.vertical() && rule.at() > 0) heights.accept(rule.at());
        }
    }

    /** Adds the heights that a log scale can show, and gives the last step that has one. */
    private static double scan(Series series, DoubleSummaryStatistics heights) {
        double last = 0;
        for (Series.Point point : series.points()) {
            if (!(point.y().value() > 0)) continue;
            heights.accept(point.y().value());
            last = Math.max(last, point.x().value());
        }
        return last;
    }

    private double top() {
        return heights.getMax() * Math.pow(Math.max(LEAST_SPAN, heights.getMax() / heights.getMin()), HEADROOM);
    }

    /** Whether some of a bound lies above the frame. */
    public boolean cutsBounds() {
        return heights.getCount() > 0 && boundHeights.getMax() > top();
    }

    /** Whether no part of any bound lies in the frame. */
    public boolean hidesBounds() {
        return cutsBounds() && boundHeights.getMin() > top();
    }

    public Axis vertical(String label) {
        Axis axis = Axis.of(label, Axis.Kind.LOG);
        if (!cutsBounds()) return axis;
        return axis.between(heights.getMin() / 2, hidesBounds() ? Math.min(top(), 2 * heights.getMax()) : top());
    }

    /** Step 0 has no place on a log scale. */
    public Axis steps(String label) {
        return lastStep > 1 && lastStepOfBounds > LONGER * lastStep
                ? Axis.of(label + ", log scale", Axis.Kind.LOG)
                : Axis.of(label, Axis.Kind.COUNT).including(0).including(1);
    }
}
