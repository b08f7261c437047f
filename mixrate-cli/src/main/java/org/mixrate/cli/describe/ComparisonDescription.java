package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.cli.describe.Ranking.Bracket;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.ComparisonResult;
import org.mixrate.result.RateResult;
import org.mixrate.result.Verdict;

/** Describes samplers side by side, each of the type {@code E}: who is fastest, a table of all, and remarks on each. */
public abstract class ComparisonDescription<E extends ComparisonResult.Candidate>
        extends Description<ComparisonResult> {
    protected final List<E> entries;

    protected ComparisonDescription(Subject target, ComparisonResult comparison, List<E> entries) {
        super("Which sampler is better?", target, comparison);
        this.entries = entries;
    }

    /** Describes the sampler's rate, whose keys open the sampler's own in the JSON. */
    protected abstract RateDescription<?> rate(E entry);

    /** The keys that follow those. */
    protected abstract Fields details(E entry);

    /** The sampler's row of the CSV. */
    protected abstract Fields row(E entry);

    /** Gives the answer, adds the method's columns to this table of the samplers' names, and remarks on them. */
    protected abstract void tell(Story story, Table<E> names);

    @Override
    protected void tell(Story story) {
        Table<E> table = new Table<>(entries);
        tell(
                story,
                table.column("sampler", entry -> new Value.Words(entry.sampler().toString())));
        story.close("Target: " + subject.text() + ".");
    }

    @Override
    protected Fields fields() {
        List<Fields> samplers = new ArrayList<>();
        for (E entry : entries) {
            RateDescription<?> rate = rate(entry);
            samplers.add(rate.subject
                    .fields()
                    .addAll(rate.fields())
                    .addAll(details(entry))
                    .addEvidence(entry.rate()));
        }
        return new Fields()
                .add("bestPerStep", Value.words(winner(false)))
                .add("bestPerGradient", Value.words(winner(true)))
                .add("samplers", new Value.Series(samplers));
    }

    @Override
    public Table<Fields> table() {
        return Table.rowsOf(entries.stream().map(this::row).toList());
    }

    /** What a sampler costs, with the method's own keys before and after its burn-in. */
    protected Fields costs(E entry, Fields before, Fields after) {
        return new Fields()
                .add(
                        "workPerStep",
                        entry.meanWork() == entry.workPerStep()
                                ? new Value.Count(entry.workPerStep())
                                : Value.rough(entry.meanWork()))
                .add("ratePerGradient", Value.exact(entry.ratePerWork()))
                .add("rateLowerPerGradient", Value.exact(trueRate(entry, true).lower()))
                .addAll(before)
                .add("burnin", Value.count(entry.burninSteps()))
                .addAll(after)
                .add("autocorrelationTime", Value.estimate(entry.autocorrelationTime()))
                .add("autocorrelationTimeError", Value.error(entry.autocorrelationTime()));
    }

    /** The bracket on the sampler's true rate. */
    protected Bracket trueRate(E entry, boolean perGradient) {
        RateResult rate = entry.rate();
        return bracket(entry, rate.verdict(), rate.rateLower(), rate.rate(), perGradient);
    }

    protected Bracket bracket(
            E entry, Verdict verdict, OptionalDouble lower, OptionalDouble upper, boolean perGradient) {
        String name = entry.sampler().toString();
        return perGradient
                ? new Bracket(name, verdict, entry.perWork(lower), entry.perWork(upper))
                : new Bracket(name, verdict, lower, upper);
    }

    /** The bracket that the samplers are ranked by. */
    protected Bracket ranked(E entry, boolean perGradient) {
        return trueRate(entry, perGradient);
    }

    protected Ranking ranking(boolean perGradient) {
        return Ranking.of(
                entries.stream().map(entry -> ranked(entry, perGradient)).toList());
    }

    protected Optional<String> winner(boolean perGradient) {
        return ranking(perGradient).winner();
    }

    /** Says which sampler is fastest by the rate of this name, and gives whether any has such a rate. */
    protected boolean sayRanking(Story story, String rate) {
        Ranking perStep = ranking(false);
        Ranking perGradient = ranking(true);
        if (perStep.leader().isEmpty()) {
            story.say("No " + rate + " was found for any of the samplers, so they cannot be ranked by rate.");
            return false;
        }
        if (perStep.contenders().equals(perGradient.contenders()))
            story.say("Both per step and per gradient, " + perStep.verdict());
        else story.say("Per step, " + perStep.verdict()).say("Per gradient, " + perGradient.verdict());
        // A rate says how fast a chain reaches its own stationary law, which need not be the target.
        for (E entry : entries) {
            String name = entry.sampler().toString();
            if (!entry.sampler().adjusted() && (perStep.isLedBy(name) || perGradient.isLedBy(name)))
                story.say("But " + name + " does not converge to the target.");
        }
        return true;
    }
}
