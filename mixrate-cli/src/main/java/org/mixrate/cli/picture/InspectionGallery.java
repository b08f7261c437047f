package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Inspection;

/** The page of an {@link Inspection}. */
public final class InspectionGallery {
    private static final int MOST_MODES = 100;

    private InspectionGallery() {}

    public static Gallery of(PlottedChain plotted, Inspection inspection) {

        Gallery.Sketch sketch =
                inspection.quantiles().isEmpty() ? ContractionPicture.of(plotted) : budget -> draw(plotted, inspection);
        return Gallery.of("", sketch);
    }

    private static Picture draw(PlottedChain plotted, Inspection inspection) {
        DensityCurve density = new DensityCurve(plotted, plotted.window());
        Series quantiles = density.marks(
                "quantiles",
                Series.Mark.DOTS,
                inspection.quantiles().stream().map(Inspection.Quantile::x).toList());
        Series modes = density.marks(
                "modes",
                Series.Mark.RINGS,
                inspection.modes().stream()
                        .limit(MOST_MODES)
                        .map(Inspection.Mode::x)
                        .toList());
        Plot plot = Plot.of(
                density.chart(false, quantiles, modes).withHeight(0.8),
                density.chart(true).withHeight(0.5));
        String caption = "The density of the " + plotted.lawName()
                + ", scaled to have mass 1, with the quantiles and modes that are"
                + " listed below. The log scale shows its tails and valleys, which decide how fast a chain converges. "
                + (plotted.isWritten() ? "If the law has atoms or is fractal, this is only a smoothed likeness. " : "")
                + density.curve.extent();
        List<Row> rows = new ArrayList<>();
        for (AdaptiveCurve.Sample<Double> sample : density.curve.samples())
            rows.add(new Row(sample.x(), DensityCurve.figure(sample), ""));
        for (Series.Point point : quantiles.points())
            rows.add(new Row(point.x().value(), Value.exact(point.y().value()), "quantile"));
        for (Series.Point point : modes.points())
            rows.add(new Row(point.x().value(), Value.exact(point.y().value()), "mode"));
        // In the order of x, the marks lie on the curve for a reader who joins all the rows.
        rows.sort(Comparator.comparingDouble(Row::x));
        Table<?> data = new Table<>(rows)
                .column("x", row -> Value.exact(row.x()))
                .column("density", Row::density)
                .column("mark", row -> new Value.Words(row.mark()));
        return new Picture("The " + plotted.lawName(), caption, plot, data);
    }

    private record Row(double x, Value.Figure density, String mark) {}
}
