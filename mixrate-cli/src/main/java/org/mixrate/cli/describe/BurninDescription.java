package org.mixrate.cli.describe;

import java.util.List;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.BurninResult;

/** Describes a burn-in: the advice, and some points of the curve of distances, which are of the type {@code P}. */
public abstract class BurninDescription<R extends BurninResult, P extends BurninResult.Distance>
        extends Description<R> {
    private final List<P> curve;

    protected BurninDescription(Subject subject, R burnin, List<P> curve) {
        super("How long is the burn-in?", subject, burnin);
        this.curve = curve;
    }

    /** Adds the method's columns for a point of the curve. */
    protected abstract Table<P> columns(Table<P> table);

    /** The start in words; empty if none was settled on. */
    protected abstract String start();

    /** The tolerance in words. */
    protected abstract String tolerance();

    /** Adds the sentences of the answer that follow the advice. */
    protected abstract void qualify(Story story);

    /** The paragraph under the curve. */
    protected abstract String legend();

    /** The keys of every burn-in, around the method's own: those of the tolerance, of other counts of steps, and of the rest. */
    protected Fields fields(Fields tolerance, Fields counts, Fields rest) {
        return new Fields()
                .add("start", startValue(result.start()))
                .addAll(tolerance)
                .add("steps", Value.count(result.steps()))
                .addAll(counts)
                .add("stepsLower", Value.count(result.stepsLower()))
                .add("reason", result.cause())
                .addAll(rest)
                .addAll(table().byColumn());
    }

    @Override
    public Table<P> table() {
        return table(curve);
    }

    private Table<P> table(List<P> points) {
        return columns(new Table<>(points).column("distanceSteps", "step", point -> new Value.Count(point.step())));
    }

    @Override
    protected void tell(Story story) {
        advise(story);
        qualify(story);
        if (!curve.isEmpty())
            story.add(table(Milestones.of(curve, result.steps()))).add(legend());
        close(story);
    }

    /** The first sentences. */
    protected void advise(Story story) {
        if (result.steps().isPresent()) advise(story, result.steps().getAsLong(), "the chain", subject.means());
        else story.say(noBurnin("the chain", result.reason()));
    }

    /** {@code means} says what is then off by at most the tolerance, with its verb. */
    protected final void advise(Story story, long steps, String what, String means) {
        if (steps == 0) story.say("No steps need to be discarded.");
        else story.say("Discard the first " + (steps == 1 ? "step" : Digits.steps((double) steps)) + ".");
        story.say((start().isEmpty() ? "From its start" : "From " + start()) + ", " + what
                + (steps == 0 ? " stays" : " then stays") + within() + ": " + means + " off by at most " + tolerance()
                + ".");
    }

    protected final String noBurnin(String what, String cause) {
        return "No burn-in" + (start().isEmpty() ? "" : " from " + start()) + " was found that brings " + what
                + within() + ", because " + cause + ".";
    }

    private String within() {
        return " within " + tolerance() + " of " + subject.goal();
    }

    /** A point as a number, a law by its name, and nothing for a default that was not settled. */
    static Value startValue(Start start) {
        if (start instanceof Start.Point point) return Value.exact(point.x());
        if (start instanceof Start.Vector vector) return Value.numbers(vector.x());
        if (start instanceof Start.State state) return new Value.Name(state.name());
        return start instanceof Start.FarQuantile ? Value.MISSING : new Value.Words(start.toString());
    }

    protected static Fields toleranceFields(Tolerance tolerance) {
        return toleranceFields(Value.exact(tolerance.value()), tolerance.inStandardDeviations());
    }

    /** The unit is that of every distance in the answer. */
    static Fields toleranceFields(Value.Figure value, boolean inStandardDeviations) {
        return new Fields().add("tolerance", value).add("unit", inStandardDeviations ? "sd" : "coordinates");
    }
}
