package org.mixrate.cli.space;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.BurninDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.picture.DistanceChart;
import org.mixrate.cli.picture.Glossary;
import org.mixrate.cli.picture.LogFrame;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceBurnin.Point;

/** Adds to a burn-in's description the bracket on the distance, and the coupled pairs that gave it. */
final class SpaceBurninDescription extends BurninDescription<SpaceBurnin, Point> {
    /** Distances are drawn down to the tolerance divided by this. */
    private static final double DEPTH = 300;

    private final String startMeaning;

    /** Whether the steps are counted from the end of a warm-up. */
    private final boolean warmed;

    /** {@code startMeaning} is a sentence that ends the answer, or empty. */
    SpaceBurninDescription(Subject subject, String startMeaning, boolean warmed, SpaceBurnin burnin) {
        super(subject, burnin, burnin.curve());
        this.startMeaning = startMeaning;
        this.warmed = warmed;
    }

    @Override
    protected Fields fields() {
        Fields pairs = new Fields()
                .add("bias", Value.exact(result.bias().map(Interval::upper).orElse(Double.NaN)))
                .add("biasLower", Value.exact(result.bias().map(Interval::lower).orElse(Double.NaN)));
        if (result.pairs() > 0) pairs.add("lag", result.lag()).add("pairs", result.pairs());
        pairs.pad("lag", "pairs").add("evaluations", result.evaluations());
        Fields estimate = new Fields().add("stepsEstimate", Value.count(result.stepsEstimate()));
        return fields(toleranceFields(result.tolerance()), estimate, pairs);
    }

    @Override
    public Table<Point> table() {
        return super.table().column("distanceError", point -> Value.exact(point.upper() - point.distance()));
    }

    @Override
    protected Table<Point> columns(Table<Point> table) {
        return table.column("distanceLower", "at least", point -> Value.rough(point.lower()))
                .column("distance", "bound", point -> Value.rough(point.distance()))
                .column("distanceUpper", "its 95% limit", point -> new Value.Figure(point.upper(), Digits::constant))
                .column("apart", "pairs apart", SpaceBurninDescription::apart);
    }

    private static Value.Figure apart(Point point) {
        return new Value.Figure(point.apart(), Digits::percent);
    }

    @Override
    protected String start() {
        return (warmed ? "the end of a warm-up that began at " : "") + origin();
    }

    private String origin() {
        Start start = result.start();
        if (start.equals(Start.DEFAULT)) return subject.defaultStart();
        if (start instanceof Start.Each) return "draws of " + start;
        return start instanceof Start.Vector ? "the given point" : start.toString();
    }

    @Override
    protected String tolerance() {
        return Numbers.text(result.tolerance().value()) + (result.tolerance().inStandardDeviations() ? " sd" : "");
    }

    @Override
    protected void qualify(Story story) {
        if (result.steps().isPresent()) {
            long estimate = result.stepsEstimate().orElse(result.steps().getAsLong());
            long fewest = result.stepsLower().orElse(0);
            story.say("That is enough with 95% confidence, and errs on the safe side.");
            story.say("With no allowance for the simulation's error it would be " + Digits.steps((double) estimate)
                    + ".");
            if (warmed)
                story.say(
                        "These are draws after the warm-up. Keeping them may do no harm: mixrate check bounds the bias that they leave in a whole run.");
            if (fewest > 1) story.say("Fewer than " + Numbers.count(fewest) + " are too few, with 95% confidence.");
            result.bias()
                    .ifPresent(bias -> story.say("Having no Metropolis test, it settles at a distance of "
                            + Numbers.text(bias.lower(), 2) + " to " + Numbers.text(bias.upper(), 2)
                            + " from the target: that is its bias, which the bound includes."));
        }
        story.say(startMeaning);
    }

    @Override
    protected String legend() {
        return "The Wasserstein distance"
                + (result.tolerance().inStandardDeviations()
                        ? ", with each coordinate in its standard deviations,"
                        : "")
                + " lies between the error in a mean and the bound from " + Names.count(result.pairs(), "pair")
                + " of coupled chains, one " + Digits.steps((double) result.lag())
                + " ahead of the other. These are estimates: a mode that no search found would be missed.";
    }

    /** The legend has said that the figures are estimates. */
    @Override
    protected void close(Story story) {
        story.close(Subject.naming(subject.text()));
    }

    Gallery gallery(Gallery.Sketch pilot) {
        return Gallery.of(
                Glossary.WASSERSTEIN, result.curve().isEmpty() ? List.of(pilot) : List.of(budget -> draw(), pilot));
    }

    private Picture draw() {
        DistanceChart<Point> chart = new DistanceChart<>(result.curve(), result.steps());
        Series bound = chart.points("bound from coupled pairs", 0, point -> drawn(point.distance()));
        Series upper = chart.line("its 95% upper limit", 1, point -> drawn(point.upper()));
        Series lower = chart.points("error in a mean, at least", 2, point -> drawn(point.lower()));
        Series apart = chart.points("pairs apart", 3, SpaceBurninDescription::apart);
        List<Rule> levels = List.of(
                Rule.atY("tolerance " + tolerance(), result.tolerance().value()).keyed("tolerance"));
        LogFrame frame = new LogFrame(lower, List.of(bound, upper), levels);
        Axis distances =
                frame.vertical("Wasserstein distance" + (result.tolerance().inStandardDeviations() ? ", sd" : ""));
        String caption = "The distance between the chain's law and " + subject.goal()
                + " after each step lies between the lowest curve and the highest, on a log scale."
                + (frame.cutsBounds() ? " The bound is cut off at the top of the frame." : "")
                + " Below, the share of the " + Names.count(result.pairs(), "pair")
                + " that had not yet come together.";
        return chart.draw(
                frame.steps("step"),
                distances,
                List.of(bound, upper, lower),
                levels,
                Optional.of(apart),
                caption,
                table());
    }

    private Value.Figure drawn(double distance) {
        return Value.rough(distance > result.tolerance().value() / DEPTH ? distance : Double.NaN);
    }
}
