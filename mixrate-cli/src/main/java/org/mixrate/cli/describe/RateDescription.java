package org.mixrate.cli.describe;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.RateResult;
import org.mixrate.result.Verdict;

/** Describes a rate: the verdict, a table of the main figures, and then the method's evidence. */
public abstract class RateDescription<R extends RateResult> extends Description<R> {
    /** Rounding should not give a rate of 0.5 two steps to halve in. */
    private static final double ROUNDING = 1e-6;

    protected RateDescription(Subject subject, R rate) {
        super("How fast does the chain converge?", subject, rate);
    }

    /** The main figures, the rate first. */
    protected abstract List<Headline> lines();

    /** The method's own keys that are too deep for a row of a table. */
    protected abstract Fields details();

    /** Adds all that follows the answer and precedes the closing paragraph. */
    protected abstract void explain(Story story);

    /** The verdict and the main figures. */
    protected Fields figures() {
        Fields fields =
                new Fields().add("verdict", Value.name(result.verdict())).add("reason", result.cause());
        for (Headline line : lines()) fields.add(line.key(), line.figure());
        return fields;
    }

    /** The same, with the keys that only other methods have a figure for. */
    public Fields row() {
        return figures().pad("supW", "supWPointwise", "curvature");
    }

    /** The columns that only the CSV has. */
    protected Fields extraColumns() {
        return new Fields();
    }

    protected static Fields ends(String key, Optional<Interval> interval) {
        return new Fields()
                .add(key + "Lower", Value.exact(interval.map(Interval::lower).orElse(Double.NaN)))
                .add(key + "Upper", Value.exact(interval.map(Interval::upper).orElse(Double.NaN)));
    }

    @Override
    protected Fields fields() {
        return row().add("interval", Value.ends(result.interval())).addAll(details());
    }

    @Override
    public Table<?> table() {
        return Table.rowOf(subject.fields().addAll(row()).addAll(extraColumns()));
    }

    @Override
    protected void tell(Story story) {
        answer(story);
        explain(story);
        close(story);
    }

    protected void answer(Story story) {
        if (result.verdict() != Verdict.GEOMETRIC) {
            story.say(withheld("chain", result));
            return;
        }
        Value.Figure rate = upper();
        double halving = Math.ceil(Math.log(0.5) / Math.log(rate.value()) - ROUNDING);
        Optional<Interval> interval = result.interval();
        story.say("The chain converges at rate " + rate.text()
                + (interval.isPresent()
                        ? " or faster, by an estimate (95% interval " + Digits.range(interval.get()) + ")"
                        : "")
                + (subject.biased() ? ", but not to the target" : "")
                + ": in the long run, the effect of its start at least halves "
                + (halving > 1 ? "every " + Digits.steps(halving) : "with every step") + ".");
        story.say("After n steps from x, its Wasserstein distance to " + subject.limit() + " is at most "
                + (interval.isPresent() ? "about " : "") + "C(x)·" + rate.text() + "^n.");
    }

    /** Why a chain, so named, was given no rate. */
    public static String withheld(String name, RateResult rate) {
        return (rate.verdict() == Verdict.UNDECIDED
                        ? "It is undecided whether the " + name + " has a geometric rate"
                        : "The " + name + " has no geometric rate")
                + ", because " + rate.reason() + ".";
    }

    protected Value.Figure upper() {
        return Value.figure(result.rate(), rate -> Digits.upperBound(cleaned(rate)));
    }

    protected Value.Figure lower() {
        return Value.figure(result.rateLower(), rate -> Digits.lowerBound(cleaned(rate)));
    }

    /** A rate less any noise that should not show when it is rounded outward. */
    protected double cleaned(double rate) {
        return rate;
    }

    protected Headline upperLine() {
        String meaning = result.evidence() == Evidence.ESTIMATED
                ? "an estimate of an upper bound"
                : "an upper bound, rounded up";
        return new Headline("rate", "rate ρ", upper(), result.rate().isPresent() ? meaning : "");
    }

    protected Headline lowerLine(String meaning) {
        return new Headline(
                "rateLower", "lower bound", lower(), result.rateLower().isPresent() ? meaning : "");
    }
}
