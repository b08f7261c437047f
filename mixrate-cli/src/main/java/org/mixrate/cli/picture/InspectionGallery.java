package org.mixrate.cli.picture;

import java.util.List;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Deadline;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Inspection;

/** The page of an {@link Inspection}. */
public final class InspectionGallery {
    /** The log scale reaches down to this share of the highest density at most. */
    private static final double DEPTH = 1e-12;

    private InspectionGallery() {}

    public static Gallery ofTarget(Target target, Inspection inspection) {
        // Only a chain can be asked for a density, and every sampler's chain gives the same.
        Chain chain = Samplers.randomWalk(1).on(target);
        return of(new Stage(chain, Convergence.of(chain)), target.toString(), inspection);
    }

    public static Gallery ofUpdate(Stage stage, Inspection inspection) {
        return of(stage, stage.chain().toString(), inspection);
    }

    private static Gallery of(Stage stage, String subject, Inspection inspection) {
        return new Gallery(
                "Was the input read as it was meant?",
                subject,
                "",
                "",
                List.of(deadline -> draw(stage, inspection, deadline)));
    }

    private static Picture draw(Stage stage, Inspection inspection, Deadline deadline) {
        Window window = stage.window(inspection);
        Curve<Double> curve = stage.density(window, deadline);
        Ruler ruler = window.ruler();
        Series area = stage.area(window, curve.samples(), ruler);
        List<Double> modes = inspection.modes().stream().map(Inspection.Mode::x).toList();
        List<Double> quantiles =
                inspection.quantiles().stream().map(Inspection.Quantile::x).toList();
        List<Series> series = List.of(
                area,
                marks("quantiles in the table", Series.Mark.DOTS, quantiles, stage, window),
                marks("modes", Series.Mark.RINGS, modes, stage, window));
        double highest = 0;
        double lowest = Double.POSITIVE_INFINITY;
        for (Series.Point point : area.points()) {
            if (!(point.y().value() > 0 && Double.isFinite(point.y().value()))) continue;
            highest = Math.max(highest, point.y().value());
            lowest = Math.min(lowest, point.y().value());
        }
        Axis log = Axis.of("density, log scale", Axis.Kind.LOG);
        if (highest > 0) log = log.between(Math.max(lowest, DEPTH * highest) / 2, 2 * highest);
        Plot plot = Plot.of(
                Chart.of(window.axis("x"), Axis.of("density", Axis.Kind.LINEAR).including(0), series, List.of())
                        .withHeight(0.8),
                Chart.of(window.axis("x"), log, List.of(area), List.of()).withHeight(0.5));
        String caption =
                "The density of the " + stage.law() + ", scaled to have mass 1. The log scale below shows its tails"
                        + " and valleys, which decide how fast a chain converges. " + curve.extent();
        Table<?> data = new Table<>(curve.samples())
                .column("x", sample -> Value.exact(sample.x()))
                .column("density", sample -> stage.density(window, sample.x()));
        return new Picture("The " + stage.law(), caption, plot, data, curve.hurried());
    }

    /** A mode at an end of the support has no density to be drawn at. */
    private static Series marks(String label, Series.Mark mark, List<Double> states, Stage stage, Window window) {
        List<Double> shown = states.stream()
                .filter(x -> window.allows(x) && x >= window.from() && x <= window.to())
                .toList();
        return Series.of(label, mark, 0, shown, window.ruler()::figure, x -> stage.density(window, x));
    }
}
