package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;

/** The density of a chain's law across a window. */
final class DensityCurve {
    /** A log scale reaches down to this share of the highest density at most. */
    private static final double DEPTH = 1e-12;

    /** On a linear scale, what is below this share of the highest density cannot be seen. */
    private static final double FAINT = 0.04;

    /** A log scale is used if more of the mass than this would be too faint. It is chosen by judgement. */
    private static final double MOST_HIDDEN = 0.25;

    private final PlottedChain plotted;
    private final Window window;
    final AdaptiveCurve<Double> curve;

    DensityCurve(PlottedChain plotted, Window window) {
        this.plotted = plotted;
        this.window = window;
        // The root gives valleys and tails their share of the points.
        this.curve = plotted.hasDensity()
                ? AdaptiveCurve.trace(window, this::at, density -> Math.pow(density, 0.25), DrawingBudget.unlimited())
                : new AdaptiveCurve<>(List.of(), false);
    }

    private List<Optional<Double>> at(double[] x) {
        return Arrays.stream(plotted.convergence.density(x))
                .mapToObj(density -> Optional.of(density).filter(Double::isFinite))
                .toList();
    }

    static Value.Figure figure(Sample<Double> sample) {
        return sample.figure(Double::doubleValue, density -> Numbers.text(density, 3));
    }

    /** Marks on the curve, at those of the states that it reaches. */
    Series marks(String label, Series.Mark mark, List<Double> states) {
        List<Sample<Double>> shown = states.stream()
                .filter(x -> window.allows(x) && x >= window.grid(0, 1) && x <= window.grid(1, 1))
                .map(x -> new Sample<>(x, at(new double[] {x}).get(0)))
                .toList();
        return series(label, mark, shown);
    }

    /** The curve as an area, under any marks. */
    Chart chart(boolean log, Series... marks) {
        List<Series> series = new ArrayList<>(List.of(series("density", Series.Mark.AREA, curve.samples())));
        series.addAll(List.of(marks));
        DoubleSummaryStatistics heights = heights();
        Axis y = log
                ? Axis.of("density, log scale", Axis.Kind.LOG)
                : Axis.linear("density").including(0);
        if (log && heights.getCount() > 0) {
            y = y.between(Math.max(heights.getMin(), DEPTH * heights.getMax()) / 2, 2 * heights.getMax());
        }
        return Chart.of(window.axis("x"), y, series, List.of());
    }

    /** Whether a spike would flatten much of the mass on a linear scale. */
    boolean isSpiked() {
        double faint = FAINT * heights().getMax();
        double hidden = 0;
        List<Sample<Double>> samples = curve.samples();
        for (int i = 1; i < samples.size(); i++) {
            double height = Math.max(
                    samples.get(i - 1).value().orElse(0.0),
                    samples.get(i).value().orElse(0.0));
            if (height < faint)
                hidden += height * (samples.get(i).x() - samples.get(i - 1).x());
        }
        return hidden > MOST_HIDDEN;
    }

    private DoubleSummaryStatistics heights() {
        return curve.samples().stream()
                .mapToDouble(sample -> sample.value().orElse(0.0))
                .filter(height -> height > 0)
                .summaryStatistics();
    }

    private Series series(String label, Series.Mark mark, List<Sample<Double>> samples) {
        Ruler ruler = window.ruler();
        return Series.of(label, mark, 0, samples, sample -> ruler.figure(sample.x()), DensityCurve::figure);
    }
}
