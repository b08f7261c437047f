package org.mixrate.cli.line;

import java.util.LinkedHashMap;
import java.util.Map;
import org.mixrate.chain.Target;
import org.mixrate.cli.describe.ComparisonDescription;
import org.mixrate.cli.describe.RateDescription;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Comparison;
import org.mixrate.result.Comparison.Entry;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Ranks samplers on the line by the brackets on their true rates. */
final class LineComparisonDescription extends ComparisonDescription<Entry> {
    private final Target target;

    LineComparisonDescription(Target target, Comparison comparison) {
        super(ChainDescription.subject(target), comparison, comparison.samplers());
        this.target = target;
    }

    @Override
    protected LineRateDescription rate(Entry entry) {
        return new LineRateDescription(entry.sampler().on(target), entry.rate());
    }

    @Override
    protected Fields details(Entry entry) {
        return costs(entry, new Fields().add("acceptance", Value.exact(entry.acceptance())), new Fields())
                .add("resonant", entry.resonant());
    }

    @Override
    protected Fields row(Entry entry) {
        return ChainDescription.fields(entry.sampler().on(target))
                .addAll(rate(entry).row())
                .addAll(details(entry));
    }

    @Override
    protected void tell(Story story, Table<Entry> names) {
        sayRanking(story, "geometric rate");
        story.summarise(
                names.column("rate per step", entry -> trueRate(entry, false).range())
                        .column("per gradient", entry -> trueRate(entry, true).range())
                        .column("accepts", entry -> new Value.Figure(entry.acceptance(), Digits::percent))
                        .column("burn-in", entry -> Value.count(entry.burnin()))
                        .column("τ", entry -> Value.estimate(entry.autocorrelationTime())));
        story.explain("The smaller the rate, the faster; the true one lies between the two figures."
                + " A step that needs no gradient counts as one. The burn-in is in steps, from a far quantile to"
                + " 0.1sd, and τ is the autocorrelation time of " + target.parameter() + ".");
        // Each note is printed once, after the samplers that it concerns.
        Map<String, String> concerned = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Rate rate = entry.rate();
            if (rate.verdict() != Verdict.GEOMETRIC)
                story.add(RateDescription.withheld("sampler " + entry.sampler(), rate));
            for (String note : rate.notes())
                concerned.merge(note, entry.sampler().toString(), (some, next) -> some + ", " + next);
        }
        concerned.forEach((note, samplers) -> story.add(samplers + ": " + note));
    }
}
