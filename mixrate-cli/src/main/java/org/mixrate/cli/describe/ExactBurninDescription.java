package org.mixrate.cli.describe;

import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;

/** Describes a {@link Burnin}, whose curve is the distance itself, with the rate's bound beside it. */
public final class ExactBurninDescription extends BurninDescription<Burnin, Burnin.Point> {
    private final Objective.Burnin asked;
    private final Optional<Bound> bound;

    public ExactBurninDescription(Subject subject, Objective.Burnin asked, Burnin burnin, Optional<Bound> bound) {
        super(subject, burnin, burnin.curve());
        this.asked = asked;
        this.bound = bound;
    }

    @Override
    protected Fields fields() {
        return fields(
                toleranceFields(Value.exact(result.tolerance()), false),
                new Fields(),
                new Fields().add("bias", Value.exact(result.bias())));
    }

    @Override
    protected Table<Burnin.Point> columns(Table<Burnin.Point> table) {
        return table.column("distance", point -> Value.estimate(distance(point)))
                .column("distanceError", "error", point -> Value.error(distance(point)))
                .column(
                        "totalVariation",
                        "total variation",
                        point -> Value.figure(point.totalVariation(), Digits::variation))
                .column("bound", this::bound);
    }

    private static Optional<Estimate> distance(Burnin.Point point) {
        return Optional.of(new Estimate(point.distance(), point.error()));
    }

    private Value.Figure bound(Burnin.Point point) {
        if (bound.isEmpty()) return Value.MISSING;
        return new Value.Figure(
                bound.get().at(point.step()), value -> Double.isInfinite(value) ? ">1e308" : Digits.constant(value));
    }

    @Override
    protected String start() {
        Start start = result.start();
        if (start instanceof Start.Point point) return isDefaultStart() ? Numbers.text(point.x(), 7) : point.toString();
        if (start instanceof Start.State) return start.toString();
        return start instanceof Start.Draw ? "a draw of " + start : "";
    }

    private boolean isDefaultStart() {
        return asked.start() instanceof Start.FarQuantile;
    }

    @Override
    protected String tolerance() {
        return isConverted()
                ? Digits.constant(result.tolerance().getAsDouble())
                : asked.tolerance().toString();
    }

    private boolean isConverted() {
        return asked.tolerance().inStandardDeviations() && result.tolerance().isPresent();
    }

    @Override
    protected void qualify(Story story) {
        double tolerance = result.tolerance().orElse(Double.NaN);
        if (result.steps().isEmpty()) {
            double enough = bound.isPresent() ? bound.get().stepsWithin(tolerance) : Double.NaN;
            if (Double.isFinite(enough))
                story.say("By the bound from its rate, it is there after " + Digits.steps(enough) + ".");
        } else if (result.stepsLower().orElse(Long.MAX_VALUE) < result.steps().getAsLong()) {
            story.say((result.evidence() == Evidence.ESTIMATED
                            ? "That many are enough with 95% confidence, and"
                            : "Within the numerical error,")
                    + " as few as " + Digits.steps((double) result.stepsLower().getAsLong()) + " may do.");
        }
        // A bias that rules the tolerance out has been given as the reason.
        if (result.bias().isPresent() && !(result.bias().getAsDouble() >= tolerance))
            story.say("Having no Metropolis test, it settles at the distance "
                    + Digits.brief(result.bias().getAsDouble()) + " from the target: that is its bias.");
        if (isDefaultStart() && !(result.start() instanceof Start.FarQuantile))
            story.say("The start is " + subject.defaultStart() + ".");
        if (isConverted()) story.say("The tolerance is " + asked.tolerance() + ".");
    }

    @Override
    protected String legend() {
        String distance = "The distance is the Wasserstein distance itself, not a bound on it"
                + (subject.measured().isEmpty() ? ". " : ", and " + subject.measured() + ". ");
        if (bound.isEmpty()) return distance + "No rate was found to give a bound; mixrate rate says why.";
        return distance + "The bound is what the rate "
                + Digits.upperBound(bound.get().rate()) + " allows"
                + (bound.get().bias() > 0 ? ", plus the bias." : ".");
    }
}
