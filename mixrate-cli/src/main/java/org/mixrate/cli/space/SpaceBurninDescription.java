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

    /** What the figures are of, if not of the whole state. */
    private final Optional<String> quantity;

    private final String startMeaning;

    /** Whether the steps are counted from the end of a warm-up. */
    private final boolean warmed;

    /** {@code startMeaning} is a sentence that ends the answer, or empty. */
    SpaceBurninDescription(
            Subject subject, Optional<String> quantity, String startMeaning, boolean warmed, SpaceBurnin burnin) {
        super(subject, burnin, burnin.curve());
        this.quantity = quantity;
        this.startMeaning = startMeaning;
        this.warmed = warmed;
    }

    @Override
    protected Fields fields() {
        Fields pairs = new Fields()
                .add("bias", Value.exact(result.bias().map(Interval::upper).orElse(Double.NaN)))
                .add("biasLower", Value.exact(result.bias().map(Interval::lower).orElse(Double.NaN)));
        if (result.lag() > 0) pairs.add("lag", result.lag());
        if (result.pairs() > 0) pairs.add("pairs", result.pairs());
        pairs.pad("lag", "pairs").add("evaluations", result.evaluations());
        Fields estimate = new Fields()
                .add("stepsEstimate", Value.count(result.stepsEstimate()))
                .add("marginalSteps", Value.count(result.marginalSteps()));
        return fields(
                toleranceFields(result.tolerance()).add("of", Phrases.formula(quantity)),
                estimate,
                stuck().addAll(pairs));
    }

    private Fields stuck() {
        Fields fields = new Fields();
        if (result.steps().isPresent()) fields.add("stuck", Value.exact(0));
        result.stuck()
                .ifPresent(stuck -> fields.add("stuck", Value.exact(stuck.share()))
                        .add("stuckUpper", Value.exact(stuck.upper()))
                        .add("stuckAfter", stuck.after())
                        .add("stuckCoordinate", new Value.Name(stuck.coordinate()))
                        .add(
                                "rest",
                                new Fields()
                                        .add("steps", Value.count(stuck.steps()))
                                        .add("marginalSteps", Value.count(stuck.marginalSteps()))
                                        .add("reason", stuck.cause())));
        return fields.pad("stuck", "stuckUpper", "stuckAfter", "stuckCoordinate", "rest");
    }

    /** What the user can act on comes first. */
    @Override
    protected void advise(Story story) {
        if (quantity.isPresent() && result.steps().isPresent()) {
            advise(story, result.steps().getAsLong(), quantity.get(), "its mean is");
        } else if (quantity.isPresent()) {
            story.say(noBurnin(quantity.get(), result.reason()));
        } else if (result.steps().isEmpty() && result.marginalSteps().orElse(1) == 0) {
            super.advise(story);
            story.say(
                    "Each coordinate by itself is within the tolerance from the start, as it can be by symmetry alone."
                            + " Ask with --of about a quantity that joins several.");
        } else if (result.steps().isEmpty() && result.marginalSteps().isPresent()) {
            advise(story, result.marginalSteps().getAsLong(), "each coordinate by itself", subject.means());
            story.say("That is enough with 95% confidence. The state as a whole has no figure, because "
                    + result.reason() + ".");
        } else {
            result.stuck().ifPresent(stuck -> tellStuck(story, stuck));
            super.advise(story);
        }
    }

    private void tellStuck(Story story, SpaceBurnin.Stuck stuck) {
        story.say("From " + start() + ", " + Digits.percent(stuck.share()) + " of the chains stick (at most "
                + Digits.percent(stuck.upper()) + ", with 95% confidence), held by " + stuck.coordinate()
                + ": they have not reached the bulk after " + Digits.steps((double) stuck.after()) + ".");
        if (stuck.steps().isPresent())
            story.say("For the rest, discard "
                    + Digits.steps((double) stuck.steps().getAsLong()) + ".");
        else if (stuck.marginalSteps().isPresent())
            story.say("For the rest, "
                    + Digits.steps((double) stuck.marginalSteps().getAsLong())
                    + " are enough for each coordinate by itself.");
        else story.say("The rest have no figure, because " + stuck.cause() + ".");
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
            long marginal = result.marginalSteps().orElse(Long.MAX_VALUE);
            if (marginal < result.steps().getAsLong())
                story.say("Each coordinate by itself is within the tolerance from step " + Numbers.count(marginal)
                        + " on.");
            result.bias()
                    .ifPresent(bias -> story.say("Having no Metropolis test, it settles at a distance of "
                            + Numbers.text(bias.lower(), 2) + " to " + Numbers.text(bias.upper(), 2)
                            + " from the target: that is its bias, which the bound includes."));
        }
        story.say(startMeaning);
    }

    @Override
    protected String legend() {
        if (quantity.isPresent()) {
            return "The bound is the Wasserstein distance between the laws of " + quantity.get() + " in "
                    + Names.count(result.pairs(), "chain")
                    + " from the start and in as many stationary ones, which chance makes too large. These are estimates: a mode that no search found would be missed.";
        }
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
