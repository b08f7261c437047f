package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.plot.Axis;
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

/** The page of a {@link Burnin}, whose chain tends to the law called {@code lawName}. */
public record BurninGallery(String lawName, Burnin burnin, Optional<Bound> bound) {
    public static Gallery of(PlottedChain plotted, Burnin burnin, Optional<Bound> bound, Table<?> data) {
        return new BurninGallery(plotted.lawName(), burnin, bound).of(data, ContractionPicture.of(plotted));
    }

    /** {@code otherwise} is drawn if there is no curve. */
    public Gallery of(Table<?> data, Gallery.Sketch otherwise) {
        return Gallery.of(Glossary.WASSERSTEIN, burnin.curve().isEmpty() ? otherwise : budget -> draw(data));
    }

    public Picture draw(Table<?> data) {
        List<Burnin.Point> rows = burnin.curve();
        DistanceChart<Burnin.Point> chart = new DistanceChart<>(rows, burnin.steps());
        Series distance = chart.points("true distance", 0, BurninGallery::resolved);
        Series allowed = chart.line("bound from the rate", 1, this::allowed);
        List<Rule> levels = new ArrayList<>();
        burnin.tolerance()
                .ifPresent(at -> levels.add(
                        Rule.atY("tolerance " + Digits.constant(at), at).keyed("tolerance")));
        burnin.bias()
                .ifPresent(at ->
                        levels.add(Rule.atY("bias " + Digits.brief(at), at).keyed("bias")));
        LogFrame frame = new LogFrame(distance, List.of(allowed), levels);
        Optional<Series> variation = Optional.of(chart.points(
                        "total variation", 2, row -> Value.figure(row.totalVariation(), Digits::variation)))
                .filter(any ->
                        rows.stream().anyMatch(row -> row.totalVariation().isPresent()));
        String caption = "The Wasserstein distance between the chain's law and the " + lawName
                + " after each step, on a log scale. " + remark(frame)
                + (rows.stream().anyMatch(row -> row.distance() <= row.error())
                        ? " A distance that is below its own error is not drawn."
                        : "")
                + (variation.isPresent() ? " Total variation is the most by which any probability is off." : "");
        Axis steps = Axis.of("step", Axis.Kind.COUNT).including(0).including(1);
        Axis distances = frame.vertical("Wasserstein distance");
        return chart.draw(steps, distances, List.of(distance, allowed), levels, variation, caption, data);
    }

    private String remark(LogFrame frame) {
        if (bound.isEmpty()) return "No rate was found to give a bound.";
        return "The bound is C·ρⁿ" + (bound.get().bias() > 0 ? " plus the bias" : "") + ", with ρ = "
                + Digits.upperBound(bound.get().rate())
                + (frame.hidesBounds()
                        ? "; it lies above the frame."
                        : frame.cutsBounds() ? "; it starts above the frame." : ".");
    }

    private static Value.Figure resolved(Burnin.Point row) {
        return Value.estimate(
                Optional.of(new Estimate(row.distance(), row.error())).filter(d -> d.value() > d.error()));
    }

    private Value.Figure allowed(Burnin.Point row) {
        return bound.isPresent() ? new Value.Figure(bound.get().at(row.step()), Digits::constant) : Value.MISSING;
    }
}
