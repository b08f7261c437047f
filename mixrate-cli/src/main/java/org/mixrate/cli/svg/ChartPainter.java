package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;

/** Draws a {@link Chart}. */
final class ChartPainter implements Painter {
    private final Chart chart;
    private final boolean wordsOnX;
    private final Scale x;
    private final Scale y;
    private final List<SeriesPainter> series = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();

    /** {@code sharingX} and {@code sharingY} hold this chart and those with the same axis. */
    ChartPainter(Chart chart, List<Chart> sharingX, List<Chart> sharingY, boolean wordsOnX) {
        this.chart = chart;
        this.wordsOnX = wordsOnX;
        this.x = fit(chart.x(), sharingX, true);
        this.y = fit(chart.y(), sharingY, false);
        for (Series one : chart.series()) series.add(new SeriesPainter(one, x, y));
        for (Rule rule : chart.rules()) {
            if (scaleOf(rule).shows(rule.at())) rules.add(rule);
        }
    }

    private static Scale fit(Axis axis, List<Chart> charts, boolean isX) {
        DoubleSummaryStatistics data = new DoubleSummaryStatistics();
        for (Chart chart : charts) {
            for (Series series : chart.series()) {
                for (Series.Point point : series.points()) {
                    double value = (isX ? point.x() : point.y()).value();
                    if (axis.admits(value)) data.accept(value);
                }
            }
            for (Rule rule : chart.rules()) {
                if (rule.vertical() == isX && axis.admits(rule.at())) data.accept(rule.at());
            }
        }
        return new Scale(axis, data);
    }

    private Scale scaleOf(Rule rule) {
        return rule.vertical() ? x : y;
    }

    private double height(double width) {
        return chart.height() * (170 + 0.17 * width);
    }

    @Override
    public void enter(Legend legend) {
        for (int i = 0; i < series.size(); i++) {
            if (!chart.series().get(i).label().equals(chart.y().label()))
                series.get(i).enter(legend);
        }
        for (Rule rule : rules) legend.add(rule);
    }

    @Override
    public double margin(double width) {
        return Axes.margin(y, height(width));
    }

    @Override
    public Painted paint(Element group, Slot slot) {
        double top = Axes.heading(group, chart.heading(), slot.margin(), slot.width());
        Box frame = new Box(slot.margin(), top, slot.width() - slot.margin() - Axes.OVERHANG, height(slot.width()));
        Axes.left(group, y, frame, true);
        double bottom = Axes.bottom(group, x, frame, wordsOnX);
        group.add("clipPath")
                .set("id", slot.id())
                .rectangle(new Box(
                        frame.left(),
                        top - 1,
                        frame.width(),
                        frame.height() + (chart.y().exact() ? 1 : 2)));
        Element clipped = group.add("g").set("clip-path", "url(#" + slot.id() + ")");
        for (Rule rule : rules) {
            if (rule.label().isEmpty()) paint(clipped, rule, frame, slot.legend());
        }
        boolean blank = true;
        for (SeriesPainter one : series) {
            one.paint(clipped, group, frame);
            blank &= !one.isVisible();
        }
        for (Rule rule : rules) {
            if (!rule.label().isEmpty()) paint(clipped, rule, frame, slot.legend());
        }
        if (blank) {
            Lettering.write(group, "no values to draw", frame.x(0.5), frame.y(0.5), "middle")
                    .set("fill", Pen.FAINT);
        }
        return new Painted(frame, bottom);
    }

    private void paint(Element group, Rule rule, Box frame, Legend legend) {
        legend.pen(rule)
                .draw(group, Legend.across(frame, rule.vertical(), scaleOf(rule).share(rule.at())));
    }

    @Override
    public List<HoverValues> traces() {
        List<HoverValues> traces = new ArrayList<>();
        Map<Double, String> places = new HashMap<>();
        for (SeriesPainter one : series) traces.add(one.trace(places));
        return traces;
    }
}
