package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;

/** The page of a {@link Burnin}. */
public final class BurninGallery {

    /** Up to so many steps, each has its dot. */
    private static final int MOST_DOTS = 40;

    private final String lawName;
    private final Burnin burnin;
    private final Optional<Bound> bound;

    private BurninGallery(String lawName, Burnin burnin, Optional<Bound> bound) {
        this.lawName = lawName;
        this.burnin = burnin;
        this.bound = bound;
    }

    public static Gallery of(Stage stage, Burnin burnin, Optional<Bound> bound, Table<?> data) {
        return of(stage.chain.toString(), stage.lawName(), burnin, bound, data, ContractionPicture.of(stage));
    }

    /** For any kind of chain. {@code otherwise} is drawn if there is no curve. */
    public static Gallery of(
            String subject,
            String lawName,
            Burnin burnin,
            Optional<Bound> bound,
            Table<?> data,
            Gallery.Sketch otherwise) {
        Gallery.Sketch sketch =
                burnin.curve().isEmpty() ? otherwise : budget -> new BurninGallery(lawName, burnin, bound).draw(data);
        return new Gallery("How long is the burn-in?", subject, "", Terms.WASSERSTEIN, List.of(sketch));
    }

    private Picture draw(Table<?> data) {
        List<Burnin.Point> rows = burnin.curve();
        Series.Mark mark = rows.size() <= MOST_DOTS ? Series.Mark.JOINED_DOTS : Series.Mark.LINE;
        List<Series> series = List.of(
                Series.of("true distance", mark, 0, rows, BurninGallery::step, BurninGallery::resolved),
                Series.of("bound from the rate", Series.Mark.LINE, 1, rows, BurninGallery::step, this::allowed));
        List<Rule> levels = new ArrayList<>();
        burnin.tolerance()
                .ifPresent(tolerance -> levels.add(Rule.atY("tolerance " + Digits.constant(tolerance), tolerance)
                        .keyed("tolerance")));
        List<Rule> ending = new ArrayList<>();
        burnin.steps()
                .ifPresent(steps -> ending.add(Rule.atX("burn-in of " + Digits.steps((double) steps), (double) steps)
                        .keyed("burnin")));
        burnin.bias()
                .ifPresent(bias ->
                        levels.add(Rule.atY("bias " + Digits.brief(bias), bias).keyed("bias")));
        Axis steps = Axis.of("step", Axis.Kind.COUNT).including(0).including(1);
        LogFrame frame = new LogFrame(series.get(0), series.subList(1, 2), levels);
        Axis distances = frame.vertical("Wasserstein distance");
        levels.addAll(ending);
        List<Chart> charts = new ArrayList<>(List.of(Chart.of(steps, distances, series, levels)));
        if (rows.stream().anyMatch(row -> row.totalVariation().isPresent())) {
            Series variation =
                    Series.of("total variation", mark, 2, rows, BurninGallery::step, BurninGallery::variation);
            Axis share =
                    Axis.of("total variation", Axis.Kind.LINEAR).including(0).including(1);
            charts.add(Chart.of(steps, share, List.of(variation), ending).withHeight(0.35));
        }
        String caption = "The Wasserstein distance between the chain's law and the " + lawName
                + " after each step, on a log scale. " + remark(frame)
                + (rows.stream().anyMatch(row -> row.distance() <= row.error())
                        ? " A distance that is below its own error is not drawn."
                        : "")
                + (charts.size() > 1 ? " Total variation is the most by which any probability is off." : "");
        return new Picture("Distance after each step", caption, new Plot(1, charts), data.withRules(levels), false);
    }

    private String remark(LogFrame frame) {
        if (bound.isEmpty()) return "No rate was found to give a bound.";
        return "The bound is C·ρⁿ" + (bound.get().bias() > 0 ? " plus the bias" : "") + ", with ρ = "
                + Digits.upperBound(bound.get().rate())
                + (frame.hidesBounds()
                        ? "; it lies above the frame."
                        : frame.cutsBounds() ? "; it starts above the frame." : ".");
    }

    private static Value.Figure step(Burnin.Point row) {
        return Value.exact((double) row.step());
    }

    private static Value.Figure resolved(Burnin.Point row) {
        return Value.estimate(
                Optional.of(new Estimate(row.distance(), row.error())).filter(d -> d.value() > d.error()));
    }

    private static Value.Figure variation(Burnin.Point row) {
        return Value.figure(row.totalVariation(), Digits::variation);
    }

    private Value.Figure allowed(Burnin.Point row) {
        return bound.isPresent() ? new Value.Figure(bound.get().at(row.step()), Digits::constant) : Value.MISSING;
    }
}
