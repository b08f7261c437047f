package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.picture.Curve.Sample;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Deadline;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.result.Profile.Figures;

/**
 * W(x) and its parts above the target.
 *
 * @param marked points to show as dots on the curve
 */
record ContractionPicture(Stage stage, Window window, List<Sample<Figures>> marked, List<Rule> rules) {
    private static final double STRIP = 0.3;

    static ContractionPicture of(Stage stage) {
        return new ContractionPicture(stage, stage.window(), List.of(), List.of());
    }

    Picture draw(Deadline deadline) {
        Curve<Figures> curve = Contraction.trace(stage.convergence(), window, deadline);
        return draw(curve, window.ruler(), curve.extent());
    }

    /** {@code extent} is the caption's sentence on the curve's points. */
    Picture draw(Curve<Figures> curve, Ruler ruler, String extent) {
        Curve<Figures> whole = curve.with(marked);
        List<Sample<Figures>> samples = whole.samples();
        boolean stays = samples.stream()
                .anyMatch(sample ->
                        sample.value().isPresent() && sample.value().get().rejection() > 0);
        List<Series> series = new ArrayList<>(Contraction.lines(samples, ruler).subList(0, stays ? 3 : 1));
        series.add(Contraction.WHOLE.series("W(x) in the table", Series.Mark.DOTS, 0, marked, ruler));
        List<Rule> lines = new ArrayList<>(rules);
        lines.add(Contraction.ONE);
        Axis density = Axis.of(stage.isWritten() ? "density" : "target density", Axis.Kind.LINEAR)
                .including(0);
        Plot plot = Plot.of(
                Chart.of(window.axis("x"), Contraction.axis(stays ? "W(x) and its parts" : "W(x)"), series, lines),
                Chart.of(window.axis("x"), density, List.of(stage.area(window, samples, ruler)), List.of())
                        .withHeight(STRIP));
        String caption = "Start two copies of the chain very close together near x. One step multiplies the distance"
                + " between their laws by W(x), so they draw together where W(x) is below 1. "
                + (stays
                        ? "W(x) is the rejection probability, of staying put, plus the pointwise part, from the moves. "
                        : "This chain does not stay put, so W(x) is all pointwise part. ")
                + "The lower panel shows where the " + stage.law() + " has its mass. " + extent;
        Table<?> data = Contraction.columns(new Table<>(samples), sample -> sample)
                .column("density", sample -> stage.density(window, sample.x()));
        return new Picture("Where one step contracts", caption, plot, data, curve.hurried());
    }
}
