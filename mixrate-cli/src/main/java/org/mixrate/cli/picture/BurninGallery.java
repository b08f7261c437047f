package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Deadline;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;

/** The page of a {@link Burnin}. */
public final class BurninGallery {
    /** A bound is drawn up to this many times the largest distance, or it would flatten the distances. */
    private static final double LOOSEST = 1000;

    /** Up to so many steps, each has its dot. */
    private static final int MOST_DOTS = 40;

    private static final double VARIATION_ERROR = 0.01;

    private final Stage stage;
    private final Burnin burnin;

    private BurninGallery(Stage stage, Burnin burnin) {
        this.stage = stage;
        this.burnin = burnin;
    }

    public static Gallery of(Stage stage, Burnin burnin) {
        BurninGallery gallery = new BurninGallery(stage, burnin);
        return new Gallery(
                "How long is the burn-in?",
                stage.chain().toString(),
                gallery.headline(),
                RateGallery.WASSERSTEIN,
                List.of(burnin.curve().isEmpty() ? ContractionPicture.of(stage)::draw : gallery::draw));
    }

    private String headline() {
        if (burnin.steps().isEmpty() || burnin.tolerance().isEmpty()) return "";
        long steps = burnin.steps().getAsLong();
        return (steps == 0 ? "From the start" : "After " + steps + (steps == 1 ? " step " : " steps ") + "from " + start())
                + ", " + stage.mean() + (burnin.evidence() == Evidence.ESTIMATED ? " is estimated to be" : " is")
                + " off by at most " + tolerance() + ".";
    }

    private String start() {
        return burnin.start() instanceof Start.Point point
                ? "x = " + stage.window().ruler().text(point.x())
                : "a draw from " + burnin.start();
    }

    /** Rounded up, but not for the last bits of a computed standard deviation. */
    private String tolerance() {
        return Digits.constant(Double.parseDouble(Numbers.text(burnin.tolerance().orElseThrow(), 8)));
    }

    private Picture draw(Deadline deadline) {
        Optional<Optional<Bound>> sought = deadline.attempt(() -> stage.convergence().bound(burnin));
        Optional<Bound> bound = sought.flatMap(found -> found);
        List<Burnin.Point> rows = burnin.curve();
        Series.Mark mark = rows.size() <= MOST_DOTS ? Series.Mark.JOINED_DOTS : Series.Mark.LINE;
        List<Series> series = List.of(
                Series.of("true distance", mark, 0, rows, BurninGallery::step, BurninGallery::resolved),
                Series.of("bound from the rate", Series.Mark.LINE, 1, rows, BurninGallery::step, row -> at(bound, row)));
        List<Rule> levels = new ArrayList<>();
        burnin.tolerance().ifPresent(tolerance -> levels.add(Rule.atY("tolerance " + tolerance(), tolerance)));
        List<Rule> ending = new ArrayList<>();
        burnin.steps().ifPresent(steps -> ending.add(Rule.atX("burn-in " + steps, (double) steps)));
        burnin.bias().ifPresent(bias -> levels.add(Rule.atY("bias " + Digits.brief(bias), bias)));
        Axis steps = Axis.of("step", Axis.Kind.COUNT).including(0).including(1);
        Axis distances = distanceAxis(series, levels);
        levels.addAll(ending);
        List<Chart> charts = new ArrayList<>(List.of(Chart.of(steps, distances, series, levels)));
        if (rows.stream().anyMatch(row -> row.totalVariation().isPresent())) {
            Series variation = Series.of("total variation", mark, 2, rows, BurninGallery::step, BurninGallery::variation);
            Axis share = Axis.of("total variation", Axis.Kind.LINEAR).including(0).including(1);
            charts.add(Chart.of(steps, share, List.of(variation), ending).withHeight(0.35));
        }
        String caption = "The Wasserstein distance between the chain's law and the " + stage.law() + " after each step from "
                + start() + ", on a log scale. " + remark(sought, distances)
                + (rows.stream().anyMatch(row -> row.distance() <= row.error())
                        ? " A distance that is below its own error is not drawn."
                        : "")
                + (charts.size() > 1 ? " Total variation is the most by which any probability is off." : "");
        Table<?> data = new Table<>(rows)
                .column("step", row -> new Value.Count(row.step()))
                .column("distance", row -> Value.exact(row.distance()))
                .column("error", row -> Value.exact(row.error()))
                .column("bound", row -> at(bound, row))
                .column("totalVariation", BurninGallery::variation);
        return new Picture("Distance after each step", caption, new Plot(1, charts), data, sought.isEmpty());
    }

    private static String remark(Optional<Optional<Bound>> sought, Axis distances) {
        if (sought.isEmpty()) return "The bound is left out.";
        if (sought.get().isEmpty()) return "There is no bound to draw, as no geometric rate was found for this start.";
        Bound bound = sought.get().get();
        return "The bound is C·ρⁿ" + (bound.bias() > 0 ? " plus the bias" : "") + ", with ρ = " + Digits.upperBound(bound.rate())
                + (distances.exact() ? "; it starts far above the frame." : ".");
    }

    private static Axis distanceAxis(List<Series> series, List<Rule> levels) {
        DoubleSummaryStatistics shown = new DoubleSummaryStatistics();
        for (Series.Point point : series.get(0).points()) {
            if (point.y().value() > 0) shown.accept(point.y().value());
        }
        for (Rule level : levels) {
            if (level.at() > 0) shown.accept(level.at());
        }
        Axis axis = Axis.of("Wasserstein distance", Axis.Kind.LOG);
        boolean loose = shown.getCount() > 0 && series.get(1).points().get(0).y().value() > LOOSEST * shown.getMax();
        return loose ? axis.between(shown.getMin() / 2, LOOSEST * shown.getMax()) : axis;
    }

    private static Value.Figure step(Burnin.Point row) {
        return Value.exact((double) row.step());
    }

    private static Value.Figure resolved(Burnin.Point row) {
        return Value.estimate(Optional.of(new Estimate(row.distance(), row.error())).filter(d -> d.value() > d.error()));
    }

    private static Value.Figure variation(Burnin.Point row) {
        return Value.figure(row.totalVariation(), value -> Digits.estimate(value, VARIATION_ERROR));
    }

    private static Value.Figure at(Optional<Bound> bound, Burnin.Point row) {
        return bound.isPresent() ? new Value.Figure(bound.get().at(row.step()), Digits::constant) : Value.MISSING;
    }
}
