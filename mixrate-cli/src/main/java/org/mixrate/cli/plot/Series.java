package org.mixrate.cli.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Points drawn in one style.
 *
 * @param label its entry in the legend, unless the y axis has the same label
 * @param pen from 0; it sets the colour, the dashes and the shape of the dots together
 */
public record Series(String label, Mark mark, int pen, List<Point> points) {
    public enum Mark {
        LINE,
        DOTS,
        JOINED_DOTS,
        /** Larger, hollow dots, which single out points of another series. */
        RINGS,
        /** A grey area down to 0, as a backdrop. Its axis names it, so it has no entry in the legend. */
        AREA,
        /** The same from pairs of points, each the top of a column that stands on 0. */
        COLUMNS
    }

    public record Point(PlotValue x, PlotValue y) {}

    public static <R> Series of(
            String label,
            Mark mark,
            int pen,
            List<R> rows,
            Function<R, ? extends PlotValue> x,
            Function<R, ? extends PlotValue> y) {
        List<Point> points = new ArrayList<>();
        for (R row : rows) points.add(new Point(x.apply(row), y.apply(row)));
        return new Series(label, mark, pen, points);
    }
}
