package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Weight;

/** The weight g behind a rate, and the contraction W_g that it gives. */
record WeightPicture(PlottedChain plotted, Window window, Weight weight, long steps, Rule rate) {
    Picture draw(DrawingBudget budget) {
        AdaptiveCurve<Weighed> curve = AdaptiveCurve.trace(
                window, x -> weigh(x, budget), point -> point.logWeight() + point.contraction(), budget);
        Ruler ruler = window.ruler();
        List<Sample<Weighed>> rows = curve.samples();
        Function<Sample<Weighed>, Value.Figure> x = row -> ruler.figure(row.x());
        Series contraction =
                Series.of("weighted contraction W_g(x)", Series.Mark.LINE, 0, rows, x, WeightPicture::contraction);
        // In logs, because g itself can be beyond the range of a double.
        Series logWeight = Series.of("log g(x)", Series.Mark.LINE, 3, rows, x, WeightPicture::logWeight);
        Plot plot = Plot.of(
                Chart.of(window.axis("x"), contractionAxis(), contraction, rate, ContractionCurves.ONE)
                        .withHeight(0.65),
                Chart.of(window.axis("x"), Axis.linear("log g(x)").including(0).including(0.1), logWeight)
                        .withHeight(0.5));
        String caption = "The evidence for the rate. Distance near x is counted g(x) times over, with the weight g ≥ 1"
                + " of the lower panel. "
                + (steps == 1
                        ? "Measured so, one step multiplies it by the weighted contraction, whose largest value gives ρ."
                        : "The rate comes from " + Digits.steps((double) steps)
                                + " on a mesh. The upper panel shows how much a step"
                                + " multiplies the part that the mesh misses, which must not exceed ρ.")
                + " The check itself covered the tails as well. "
                + (rows.size() > 1
                                && rows.stream().allMatch(row -> logWeight(row).value() == 0)
                        ? "Here g is 1, so no weight was needed. "
                        : "")
                + curve.extent();
        Table<?> data = new Table<>(rows)
                .column("x", x::apply)
                .column("logWeight", WeightPicture::logWeight)
                .column("wWeighted", WeightPicture::contraction);
        return new Picture(
                "The weight that gives the rate", caption, plot, data.withRules(List.of(rate)), curve.incomplete());
    }

    /** As much room below the rate as above it, so that a flat curve is seen against the gap to 1. */
    private Axis contractionAxis() {
        return Axis.linear("W_g(x)").including(Math.max(0, 2 * rate.at() - 1));
    }

    private List<Optional<Weighed>> weigh(double[] x, DrawingBudget budget) {
        double[] contraction = plotted.charged(budget, () -> weight.contraction(x), x.length);
        List<Optional<Weighed>> points = new ArrayList<>();
        for (int i = 0; i < x.length; i++) {
            points.add(
                    isAtBreak(x[i]) ? Optional.empty() : Optional.of(new Weighed(weight.logAt(x[i]), contraction[i])));
        }
        return points;
    }

    private boolean isAtBreak(double x) {
        return plotted.breaks().stream().anyMatch(at -> Math.abs(x - at) < 1e-9 * (window.to() - window.from()));
    }

    private static Value.Figure contraction(Sample<Weighed> row) {
        return row.figure(Weighed::contraction, Digits::upperBound);
    }

    private static Value.Figure logWeight(Sample<Weighed> row) {
        return row.figure(Weighed::logWeight, Digits::brief);
    }

    private record Weighed(double logWeight, double contraction) {}
}
