package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;

/** Describes a {@link Burnin}, with the rate's bound beside its curve. */
public final class BurninDescription {
    private final Subject subject;
    private final Objective.Burnin asked;
    private final Burnin burnin;
    private final Optional<Bound> bound;

    public BurninDescription(Subject subject, Objective.Burnin asked, Burnin burnin, Optional<Bound> bound) {
        this.subject = subject;
        this.asked = asked;
        this.burnin = burnin;
        this.bound = bound;
    }

    public Report report() {
        Table<Burnin.Point> curve = table(burnin.curve());
        Fields fields = subject.fields()
                .add("start", GoalFields.start(burnin.start()))
                .addAll(GoalFields.tolerance(Value.figure(burnin.tolerance(), Digits::brief), false))
                .add("steps", Value.count(burnin.steps()))
                .add("stepsLower", Value.count(burnin.stepsLower()))
                .add("reason", burnin.reason())
                .add("bias", Value.figure(burnin.bias(), Digits::brief))
                .addAll(curve.byColumn());
        return new Report(burnin, fields, curve, this::story);
    }

    private Table<Burnin.Point> table(List<Burnin.Point> points) {
        return new Table<>(points)
                .column("distanceSteps", "step", point -> new Value.Count(point.step()))
                .column("distance", point -> Value.estimate(distance(point)))
                .column("distanceError", "error", point -> Value.error(distance(point)))
                .column(
                        "totalVariation",
                        "total variation",
                        point -> Value.figure(point.totalVariation(), Digits::variation))
                .column(
                        "bound",
                        point -> bound.isPresent()
                                ? new Value.Figure(bound.get().at(point.step()), BurninDescription::roundedBound)
                                : Value.MISSING);
    }

    private static String roundedBound(double bound) {
        return Double.isInfinite(bound) ? ">1e308" : Digits.constant(bound);
    }

    private static Optional<Estimate> distance(Burnin.Point point) {
        return Optional.of(new Estimate(point.distance(), point.error()));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Paragraph((burnin.steps().isPresent() ? found() : notFound()) + bias() + defaults()));
        if (!burnin.curve().isEmpty()) {
            story.add(table(Milestones.of(burnin)));
            story.add(new Paragraph(legend()));
        }
        story.add(subject.closing(burnin));
        return story;
    }

    private String found() {
        long steps = burnin.steps().getAsLong();
        long fewest = burnin.stepsLower().orElse(steps);
        String doubt = burnin.evidence() == Evidence.ESTIMATED
                ? " That many are enough with 95% confidence, and as few as " + Digits.steps((double) fewest)
                        + " may do."
                : " Within the numerical error, as few as " + Digits.steps((double) fewest) + " may do.";
        return Verdicts.discard(steps, start())
                + within() + ": " + subject.means() + " off by at most " + tolerance() + "."
                + (fewest < steps ? doubt : "");
    }

    private String notFound() {
        double enough = bound.isPresent() && burnin.tolerance().isPresent()
                ? bound.get().stepsWithin(burnin.tolerance().getAsDouble())
                : Double.POSITIVE_INFINITY;
        return "No burn-in" + from() + " was found that brings the chain" + within() + ", because " + burnin.reason()
                + "."
                + (Double.isFinite(enough)
                        ? " By the bound from its rate, it is there after " + Digits.steps(enough) + "."
                        : "");
    }

    private String from() {
        return start().isEmpty() ? "" : " from " + start();
    }

    private String start() {
        if (burnin.start() instanceof Start.Point point)
            return isDefaultStart() ? Numbers.text(point.x(), 7) : point.toString();
        if (burnin.start() instanceof Start.State) return burnin.start().toString();
        return burnin.start() instanceof Start.Draw ? "a draw of " + burnin.start() : "";
    }

    private boolean isDefaultStart() {
        return asked.start() instanceof Start.FarQuantile;
    }

    private String within() {
        return " within " + tolerance() + " of " + subject.goal();
    }

    private String tolerance() {
        Tolerance given = asked.tolerance();
        return given.inStandardDeviations() && burnin.tolerance().isPresent()
                ? Digits.constant(burnin.tolerance().getAsDouble())
                : given.toString();
    }

    private String bias() {
        // A bias that rules the tolerance out has been given as the reason.
        if (burnin.bias().isEmpty()
                || burnin.bias().getAsDouble() >= burnin.tolerance().orElse(Double.NaN)) return "";
        return " Having no Metropolis test, it settles at the distance "
                + Digits.brief(burnin.bias().getAsDouble()) + " from the target: that is its bias.";
    }

    private String defaults() {
        boolean converted =
                asked.tolerance().inStandardDeviations() && burnin.tolerance().isPresent();
        boolean chosen = isDefaultStart() && !(burnin.start() instanceof Start.FarQuantile);
        return (chosen ? " The start is " + subject.defaultStart() + "." : "")
                + (converted ? " The tolerance is " + asked.tolerance() + "." : "");
    }

    private String legend() {
        String distance = "The distance is the Wasserstein distance itself, not a bound on it"
                + (subject.measured().isEmpty() ? ". " : ", and " + subject.measured() + ". ");
        if (bound.isEmpty()) return distance + "No rate was found to give a bound; mixrate rate says why.";
        return distance + "The bound is what the rate "
                + Digits.upperBound(bound.get().rate()) + " allows"
                + (bound.get().bias() > 0 ? ", plus the bias." : ".");
    }
}
