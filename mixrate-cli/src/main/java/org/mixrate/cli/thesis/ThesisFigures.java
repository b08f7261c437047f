package org.mixrate.cli.thesis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Support;
import org.mixrate.cli.picture.AdaptiveCurve;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.picture.ContractionCurves;
import org.mixrate.cli.picture.PlottedChain;
import org.mixrate.cli.picture.Window;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile.Figures;

/** Figures 1 to 3. Each chain is symmetric about 0, so they show x > 0, as the thesis does. */
record ThesisFigures(Thesis thesis) {
    /** How far the figures reach, in standard deviations of the target. */
    private static final double WALK_REACH = 10;

    private static final double HAMILTONIAN_REACH = 6;

    List<Gallery.Sketch> sketches() {
        return List.of(this::first, this::second, this::third);
    }

    private static PlottedChain plotted(Thesis.Run run) {
        return new PlottedChain(run.chain(), run.convergence());
    }

    private static Window upTo(double reach) {
        return new Window(0, reach, List.of(Support.POSITIVE), List.of());
    }

    private Picture first(DrawingBudget budget) {
        Window window = upTo(WALK_REACH * thesis.settings.sd());
        AdaptiveCurve<Figures> curve = ContractionCurves.trace(plotted(thesis.walk), window, budget);
        List<Rule> rules = new ArrayList<>(List.of(ContractionCurves.ONE));
        thesis.walk
                .rate()
                .rate()
                .ifPresent(rho -> rules.add(
                        Rule.atY("weighted rate " + Digits.upperBound(rho), rho).keyed("rate")));
        Chart chart = Chart.of(
                window.axis("x"),
                ContractionCurves.axis("W(x) and its parts"),
                ContractionCurves.lines(curve.samples(), window.ruler()),
                rules);
        String caption =
                "For " + thesis.walk.chain() + ". We take the pointwise part to be what the thesis plots. W(x) adds the"
                        + " rejection probability to it. " + curve.extent();
        Table<?> data = ContractionCurves.columns(new Table<>(curve.samples()), sample -> sample)
                .withRules(rules);
        return new Picture("W(x) for a random walk", caption, Plot.of(chart), data, curve.incomplete());
    }

    private Picture second(DrawingBudget budget) {
        Window window = upTo(WALK_REACH * thesis.settings.sd());
        PlottedChain plotted = plotted(thesis.walk);
        AdaptiveCurve<Estimate> curve = AdaptiveCurve.trace(
                window, x -> plotted.charged(budget, () -> opposites(x), x.length), Estimate::value, budget);
        Ruler ruler = window.ruler();
        String label = "1 − κ(x, −x)";
        Series series = Series.of(
                label,
                Series.Mark.LINE,
                0,
                curve.samples(),
                sample -> ruler.figure(sample.x()),
                sample -> Value.estimate(sample.value()));
        Chart chart = Chart.of(window.axis("x"), ContractionCurves.axis(label), series, ContractionCurves.ONE);
        String caption =
                "The factor by which one step of the same chain shrinks the distance between x and −x. Curvature gives a"
                        + " rate only if this stays away from 1. The summary prints its limit as 0; its conclusion needs 1, so we"
                        + " read that as a misprint. " + curve.extent();
        Table<?> data = new Table<>(curve.samples())
                .column("x", sample -> Value.exact(sample.x()))
                .column("oneMinusKappa", sample -> Value.estimate(sample.value()))
                .column("error", sample -> Value.error(sample.value()));
        return new Picture("Curvature of the random walk", caption, Plot.of(chart), data, curve.incomplete());
    }

    private List<Optional<Estimate>> opposites(double[] points) {
        List<Curvature.Pair> pairs =
                Arrays.stream(points).mapToObj(x -> new Curvature.Pair(x, -x)).toList();
        return thesis.walk.convergence().curvature(pairs).pairs().stream()
                .map(pair -> pair.kappa().map(Estimate::complement))
                .toList();
    }

    private Picture third(DrawingBudget budget) {
        Thesis.Settings settings = thesis.settings;
        Window window = upTo(HAMILTONIAN_REACH);
        List<Chart> charts = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        boolean incomplete = false;
        int left = settings.lengths().size() * settings.leapfrogs().size();
        for (int panel = 0; panel < settings.lengths().size(); panel++) {
            double length = settings.lengths().get(panel);
            List<Series> whole = new ArrayList<>();
            List<Series> pointwise = new ArrayList<>();
            for (int i = 0; i < settings.leapfrogs().size(); i++) {
                int n = settings.leapfrogs().get(i);
                AdaptiveCurve<Figures> curve = ContractionCurves.trace(
                        plotted(thesis.hamiltonian.get(panel).get(i)), window, budget.share(1.0 / left--));
                String label = "N = " + n + (n == 1 ? " (MALA)" : "");
                whole.add(ContractionCurves.WHOLE.line(label, i, curve.samples(), window.ruler()));
                pointwise.add(ContractionCurves.POINTWISE.line(label, i, curve.samples(), window.ruler()));
                for (Sample<Figures> sample : curve.samples()) rows.add(new Row(length, n, sample));
                incomplete |= curve.incomplete();
            }
            String heading = "εN = " + Numbers.text(length, 6);
            charts.add(panel(heading + ", pointwise", window, pointwise));
            charts.add(panel(heading + ", with the atom", window, whole));
        }
        String caption =
                "HMC on normal(0, 1), with N leapfrog steps of size ε. Within a panel the path length εN is fixed, and the"
                        + " lower a curve's peak, the better. Each path length has its own vertical scale.";
        Table<Row> data = new Table<>(rows)
                .column("length", row -> Value.exact(row.length()))
                .counts("leapfrogs", row -> row.leapfrogs());
        return new Picture(
                "W(x) for Hamiltonian Monte Carlo",
                caption,
                new Plot(2, charts),
                ContractionCurves.columns(data, Row::sample),
                incomplete);
    }

    private static Chart panel(String heading, Window window, List<Series> series) {
        return Chart.of(window.axis("x"), Axis.of("W(x)", Axis.Kind.FACTOR), series, List.of())
                .headed(heading)
                .withHeight(0.85);
    }

    private record Row(double length, int leapfrogs, Sample<Figures> sample) {}
}
