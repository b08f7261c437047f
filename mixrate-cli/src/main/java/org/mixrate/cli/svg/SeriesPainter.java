package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.plot.Series.Mark;

/** Draws one series. A line breaks wherever a value is missing. */
final class SeriesPainter {
    private static final String AREA = "#dde1e6";
    private static final String AREA_EDGE = "#7d8590";
    private static final double DOT = 3;
    private static final double RING = 6.5;

    private final Series series;
    private final Scale x;
    private final Scale y;
    private final Pen pen;

    SeriesPainter(Series series, Scale x, Scale y) {
        this.series = series;
        this.x = x;
        this.y = y;
        this.pen = isFilled() ? new Pen(AREA_EDGE, "none", 1.25, 0) : Pen.number(series.pen());
    }

    boolean isVisible() {
        return series.points().stream().anyMatch(this::shows);
    }

    private boolean shows(Series.Point point) {
        return x.shows(point.x().value()) && y.shows(point.y().value());
    }

    void enter(Legend legend) {
        if (isFilled() || !isVisible()) return;
        legend.add(series.label(), (group, box) -> {
            if (isJoined()) pen.draw(group, Legend.across(box, false, 0.5));
            if (series.mark() != Mark.LINE) paintDots(group, dot(new Outline(), box.x(0.5), box.y(0.5)));
        });
    }

    /** Lines go in a group that is clipped to the frame; dots do not, so that those on its edge stay whole. */
    void paint(Element clipped, Element free, Box frame) {
        Outline line = new Outline();
        Outline area = new Outline();
        Outline dots = new Outline();
        for (List<Series.Point> run : runs()) {
            // A line of one point would not be seen.
            boolean dotted = run.size() == 1 || (series.mark() != Mark.LINE && !isFilled());
            for (int i = 0; i < run.size(); i++) {
                double across = frame.x(x.share(run.get(i).x().value()));
                double up = frame.y(y.share(run.get(i).y().value()));
                boolean column = series.mark() == Mark.COLUMNS;
                if (column && i % 2 == 0) line.move(across, frame.bottom()).line(across, up);
                else if (i == 0) line.move(across, up);
                else line.line(across, up);
                if (column && i % 2 == 1) line.line(across, frame.bottom());
                if (dotted && shows(run.get(i))) dot(dots, across, up);
                if (!isFilled()) continue;
                if (i == 0) area.move(across, frame.bottom());
                area.line(across, Math.min(up, frame.bottom()));
                if (i == run.size() - 1) area.line(across, frame.bottom()).close();
            }
        }
        if (!area.isEmpty()) clipped.fill(area, AREA);
        if (isJoined() && !line.isEmpty()) pen.draw(clipped, line).set("class", "data");
        if (!dots.isEmpty()) paintDots(free, dots).set("class", "data");
    }

    /** {@code places} keeps the wording of each x, which is slow and which the series of a chart mostly share. */
    HoverValues trace(Map<Double, String> places) {
        List<HoverValues.Spot> spots = new ArrayList<>();
        int stride = series.mark() == Mark.COLUMNS ? 2 : 1;
        for (int i = 0; i < series.points().size(); i += stride) {
            Series.Point point = series.points().get(i);
            if (!shows(point)) continue;
            spots.add(new HoverValues.Spot(
                    x.share(point.x().value() / 2
                            + series.points().get(i + stride - 1).x().value() / 2),
                    y.share(point.y().value()),
                    places.computeIfAbsent(
                            point.x().value(),
                            at -> x.axis.label() + " = " + point.x().text()),
                    point.y().text()));
        }
        return new HoverValues(
                series.label(),
                pen.colour(),
                series.mark() == Mark.LINE || isFilled() ? HoverValues.Pick.ACROSS : HoverValues.Pick.NEAREST,
                spots);
    }

    private boolean isFilled() {
        return series.mark() == Mark.AREA || series.mark() == Mark.COLUMNS;
    }

    private boolean isJoined() {
        return series.mark() != Mark.DOTS && series.mark() != Mark.RINGS;
    }

    private Outline dot(Outline dots, double across, double up) {
        double radius = series.mark() == Mark.RINGS ? RING : series.mark() == Mark.DOTS ? DOT + 0.5 : DOT - 0.5;
        return pen.dot(dots, across, up, radius);
    }

    private Element paintDots(Element group, Outline dots) {
        return series.mark() == Mark.RINGS ? group.stroke(dots, Pen.INK, 1.5) : group.fill(dots, pen.colour());
    }

    private List<List<Series.Point>> runs() {
        List<List<Series.Point>> runs = new ArrayList<>();
        boolean broken = true;
        for (Series.Point point : series.points()) {
            boolean placed =
                    x.axis.admits(point.x().value()) && y.axis.admits(point.y().value());
            if (placed && broken) runs.add(new ArrayList<>());
            if (placed) runs.get(runs.size() - 1).add(point);
            broken = !placed;
        }
        return runs;
    }
}
