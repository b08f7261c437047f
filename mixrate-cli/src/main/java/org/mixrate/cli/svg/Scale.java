package org.mixrate.cli.svg;

import java.util.DoubleSummaryStatistics;
import org.mixrate.cli.plot.Axis;

/** An axis fitted to its data. It does not depend on the size of the drawing. */
final class Scale {
    /** A factor that peaks above this is drawn on a log scale above 1. */
    private static final double HIGHEST_LINEAR = 5;

    private static final double MARGIN = 0.05;

    /** How far outside the frame a point may be placed, in frames: renderers fail on huge coordinates. */
    private static final double OVERSHOOT = 50;

    /** Over a shorter span, as a share of its end, a logarithm is mostly rounding. */
    private static final double LEAST_LOG_SPAN = 1e-5;

    final Axis axis;
    final double from;
    final double to;

    /** For a factor on a log scale above 1, the length of a decade, where 0 to 1 has length 1; otherwise 0. */
    private final double decade;

    Scale(Axis axis, DoubleSummaryStatistics data) {
        boolean log = axis.kind() == Axis.Kind.LOG;
        double least = axis.exact() ? axis.from() : Math.min(axis.from(), data.getMin());
        double most = axis.exact() ? axis.to() : Math.max(axis.to(), data.getMax());
        if (least > most) {
            least = log ? 1 : 0;
            most = log ? 10 : 1;
        } else if (most - least
                <= (axis.kind() == Axis.Kind.LINEAR ? 8 * Math.ulp(most) : LEAST_LOG_SPAN * Math.abs(most))) {
            double room = most == 0 ? 1 : Math.abs(most) / 2;
            least -= least == 0 ? 0 : room;
            most += room;
        }
        this.axis = axis;
        this.decade =
                axis.kind() == Axis.Kind.FACTOR && most > HIGHEST_LINEAR ? Math.min(0.8, 1.2 / Math.log10(most)) : 0;
        double margin = axis.exact() ? 0 : MARGIN * forward(most) - MARGIN * forward(least);
        double lower = margin == 0 ? least : widened(least, -margin);
        this.from = least >= 0 ? Math.max(0, lower) : lower;
        this.to = margin == 0 ? most : widened(most, margin);
    }

    boolean isLogAboveOne() {
        return decade > 0;
    }

    /** 0 at the start of the axis and 1 at its end. Halved throughout, as the span may exceed a double. */
    double share(double value) {
        double share = (forward(value) / 2 - forward(from) / 2) / (forward(to) / 2 - forward(from) / 2);
        return Math.max(-OVERSHOOT, Math.min(OVERSHOOT, share));
    }

    boolean shows(double value) {
        return axis.admits(value) && share(value) >= -1e-9 && share(value) <= 1 + 1e-9;
    }

    private double forward(double value) {
        if (axis.kind() == Axis.Kind.LOG) return Math.log10(value);
        return decade > 0 && value > 1 ? 1 + decade * Math.log10(value) : value;
    }

    private double widened(double value, double margin) {
        double place = forward(value) + margin;
        double wider = place;
        if (axis.kind() == Axis.Kind.LOG) wider = Math.pow(10, place);
        else if (decade > 0 && place > 1) wider = Math.pow(10, (place - 1) / decade);
        return axis.admits(wider) ? wider : value;
    }
}
