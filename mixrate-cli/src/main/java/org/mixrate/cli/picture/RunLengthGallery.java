package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.mixrate.chain.RunGoal;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.RunLengthResult;

/** The page of a {@link RunLengthResult}. */
public final class RunLengthGallery {
    private static final int PER_DECADE = 20;

    /** The lengths drawn reach so many points to either side of the answer. */
    private static final int REACH = 30;

    private RunLengthGallery() {}

    public static Gallery of(PlottedChain plotted, RunLengthResult length, RunGoal goal) {
        return of(length, goal, ContractionPicture.of(plotted));
    }

    /** For any kind of chain, of which {@code overview} is a picture. */
    public static Gallery of(RunLengthResult length, RunGoal goal, Gallery.Sketch overview) {
        List<Gallery.Sketch> sketches = new ArrayList<>();
        if (length.steps().isPresent()
                && length.autocorrelationTime().isPresent()
                && length.sd().isPresent()) {
            sketches.add(budget -> draw(length, goal));
        }
        sketches.add(overview);
        String terms = "The autocorrelation time τ is the number of steps that are worth one independent draw.";
        return Gallery.of(terms, sketches);
    }

    private static Picture draw(RunLengthResult length, RunGoal goal) {
        double steps = length.steps().orElseThrow();
        double sd = length.sd().orElseThrow();
        boolean ofMean = goal.quantile().isEmpty();
        // A quantile's figures do not hold the quantity's own sd, so its line is at the error that the run reaches.
        boolean exact = ofMean || goal.unit() == RunGoal.Unit.OWN;
        double error = exact ? goal.errorFor(sd) : length.standardError(steps);
        TreeSet<Double> lengths = new TreeSet<>(List.of(steps));
        for (int i = -REACH; i <= REACH; i++) {
            double n = Math.ceil(Math.max(1, steps) * Math.pow(10, (double) i / PER_DECADE));
            if (i != 0 && Double.isFinite(n)) lengths.add(Double.parseDouble(Numbers.text(n, 2)));
        }
        List<Double> rows = List.copyOf(lengths);
        List<Series> series = List.of(
                Series.of("this chain", Series.Mark.LINE, 0, rows, Value::exact, n -> figure(length.standardError(n))),
                Series.of(
                        "independent draws", Series.Mark.LINE, 1, rows, Value::exact, n -> figure(sd / Math.sqrt(n))));
        List<Rule> rules = List.of(
                Rule.atY((exact ? "wanted error " : "error reached ") + Numbers.text(error, 3), error)
                        .keyed("wantedError"),
                Rule.atX("run of " + Digits.steps(steps), steps).keyed("runLength"));
        Chart chart = Chart.of(
                Axis.of("steps after the burn-in", Axis.Kind.LOG),
                Axis.of("standard error of the " + (ofMean ? "mean" : "quantile"), Axis.Kind.LOG),
                series,
                rules);
        String caption =
                "The standard error after n steps is sd·√(τ/n + 1/n²), drawn on log scales. This holds for long runs, once n is"
                        + " well above τ and the burn-in."
                        + (ofMean ? "" : " For a quantile, sd is √(p (1 − p)) over the density there.");
        Table<?> data = new Table<>(rows)
                .column("steps", Value::exact)
                .column("standardError", n -> figure(length.standardError(n)))
                .column("standardErrorIndependent", n -> figure(sd / Math.sqrt(n)));
        return new Picture("Standard error against run length", caption, Plot.of(chart), data.withRules(rules));
    }

    private static Value.Figure figure(double standardError) {
        return new Value.Figure(standardError, value -> Numbers.text(value, 3));
    }
}
