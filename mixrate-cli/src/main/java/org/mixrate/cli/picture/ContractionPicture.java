package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Profile.Figures;

/**
 * W(x) and its parts above the density of the target.
 *
 * @param marked points to show as dots on the curve
 */
record ContractionPicture(PlottedChain plotted, Window window, List<Sample<Figures>> marked, List<Rule> rules) {
    /** A smaller chance of staying put is rounding. */
    private static final double NEVER = 1e-12;

    /** Across the mass of the target. */
    static Gallery.Sketch of(PlottedChain plotted) {
        return budget -> new ContractionPicture(plotted, plotted.window(), List.of(), List.of()).draw(budget);
    }

    Picture draw(DrawingBudget budget) {
        AdaptiveCurve<Figures> curve =
                ContractionCurves.trace(plotted, window, budget).with(marked);
        return draw(curve, window.ruler(), curve.extent());
    }

    /** {@code extent} is the caption's sentence on the curve's points. */
    Picture draw(AdaptiveCurve<Figures> curve, Ruler ruler, String extent) {
        DensityCurve density = new DensityCurve(plotted, window);
        List<Sample<Figures>> samples = curve.samples();
        boolean stays = samples.stream()
                .anyMatch(sample ->
                        sample.value().isPresent() && sample.value().get().rejection() > NEVER);
        List<Series> series =
                new ArrayList<>(ContractionCurves.lines(samples, ruler).subList(0, stays ? 3 : 1));
        series.add(ContractionCurves.WHOLE.series("listed points", Series.Mark.DOTS, 0, marked, ruler));
        List<Rule> lines = new ArrayList<>(rules);
        lines.add(ContractionCurves.ONE);
        List<Chart> charts = new ArrayList<>();
        charts.add(Chart.of(
                window.axis("x"), ContractionCurves.axis(stays ? "W(x) and its parts" : "W(x)"), series, lines));
        if (plotted.hasDensity())
            charts.add(density.chart(density.isSpiked()).withHeight(density.isSpiked() ? 0.5 : 0.3));
        String caption = "Start two copies of the chain very close together near x. One step multiplies the distance"
                + " between their laws by W(x), so they draw together where W(x) is below 1. "
                + (stays
                        ? "W(x) is the rejection probability, of staying put, plus the pointwise part, from the moves. "
                        : "")
                + (plotted.hasDensity() ? "The lower panel shows the " + plotted.lawName() + ". " : "")
                + extent;
        return new Picture(
                "Where one step contracts",
                caption,
                new Plot(1, charts),
                data(samples, density).withRules(rules),
                curve.incomplete() || plotted.isLawTooCostly());
    }

    /** Each panel has its own points, and so its own rows. */
    private static Table<?> data(List<Sample<Figures>> samples, DensityCurve density) {
        List<Row> rows = new ArrayList<>();
        for (Sample<Figures> sample : samples) rows.add(new Row("contraction", sample, Value.MISSING));
        for (Sample<Double> sample : density.curve.samples()) {
            rows.add(new Row("density", new Sample<>(sample.x(), Optional.empty()), DensityCurve.figure(sample)));
        }
        Table<Row> table = new Table<>(rows).column("panel", row -> new Value.Words(row.panel()));
        return ContractionCurves.columns(table, Row::sample).column("density", Row::density);
    }

    private record Row(String panel, Sample<Figures> sample, Value.Figure density) {}
}
