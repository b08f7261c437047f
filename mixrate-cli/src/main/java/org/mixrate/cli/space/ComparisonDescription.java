package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.cli.command.Ranking;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceComparison.Entry;
import org.mixrate.result.SpaceRate;

/** Describes a {@link SpaceComparison}. One sampler beats another only if their intervals do not overlap. */
record ComparisonDescription(SpaceSetup.Sampled setup, SpaceComparison comparison) {
    Report report() {
        List<Fields> samplers = new ArrayList<>();
        List<Fields> rows = new ArrayList<>();
        for (Entry entry : comparison.samplers()) {
            String name = entry.sampler().toString();
            samplers.add(setup.plainFields()
                    .add("sampler", name)
                    .addAll(RateDescription.fields(entry.rate()))
                    .addAll(costs(entry))
                    .add("intervalPerGradient", Value.ends(interval(entry, entry.workPerStep())))
                    .addStanding(entry.rate()));
            rows.add(new Fields()
                    .add("sampler", name)
                    .addAll(RateDescription.row(entry.rate()))
                    .addAll(costs(entry)));
        }
        Fields fields = setup.fields()
                .add("bestPerStep", winner(ranking(false)))
                .add("bestPerGradient", winner(ranking(true)))
                .add("samplers", new Value.Series(samplers));
        Table<Fields> table = Table.rowsOf(rows);
        return new Report(comparison, fields, table, this::story)
                .illustrated(() -> new Gallery(
                        "Which sampler is better?",
                        setup.text(),
                        "",
                        Terms.WORK,
                        List.of(deadline -> new ComparisonPicture(comparison).draw(table))));
    }

    private static Optional<Interval> interval(Entry entry, int work) {
        return entry.rate()
                .interval()
                .map(ends -> new Interval(Math.pow(ends.lower(), 1.0 / work), Math.pow(ends.upper(), 1.0 / work)));
    }

    private static Ranking.Bracket bracket(Entry entry, boolean perGradient) {
        SpaceRate rate = entry.rate();
        OptionalDouble upper =
                rate.interval().stream().mapToDouble(Interval::upper).findAny();
        return new Ranking.Bracket(entry.sampler().toString(), rate.verdict(), rate.rateLower(), upper)
                .perWork(perGradient ? entry.workPerStep() : 1);
    }

    private Ranking ranking(boolean perGradient) {
        return Ranking.of(comparison.samplers().stream()
                .map(entry -> bracket(entry, perGradient))
                .toList());
    }

    private Value winner(Ranking ranking) {
        return Value.words(ranking.winner().filter(any -> !comparison.partial()));
    }

    private String answer() {
        if (comparison.partial()) return "Not every sampler was measured, so they cannot be ranked.";
        return Ranking.sentence(
                        ranking(false),
                        ranking(true),
                        comparison.samplers().stream().map(Entry::sampler).toList())
                + " That rests on estimates from simulation, for the bulk of the target.";
    }

    private static Fields costs(Entry entry) {
        return new Fields()
                .add("workPerStep", new Value.Count(entry.workPerStep()))
                .add(
                        "ratePerGradient",
                        Value.figure(Ranking.root(entry.rate().rate(), entry.workPerStep()), Digits::brief))
                .add(
                        "rateLowerPerGradient",
                        Value.figure(Ranking.root(entry.rate().rateLower(), entry.workPerStep()), Digits::lowerBound))
                .add("burnin", Value.count(entry.burnin().steps()))
                .add("burninLower", Value.count(entry.burnin().stepsLower()))
                .add("burninReason", entry.burnin().reason())
                .add("autocorrelationTime", Value.estimate(entry.autocorrelationTime()))
                .add("autocorrelationTimeError", Value.error(entry.autocorrelationTime()));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Block.Paragraph(answer()));
        story.add(new Table<>(comparison.samplers())
                .column("sampler", entry -> new Value.Words(entry.sampler().toString()))
                .column("rate per step", entry -> bracket(entry, false).range())
                .column("per gradient", entry -> bracket(entry, true).range())
                .column("accepts", entry -> Value.figure(entry.rate().acceptance(), Digits::percent))
                .column("burn-in", entry -> Value.count(entry.burnin().steps()))
                .column(
                        "τ",
                        entry -> Value.rough(
                                entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN))));
        story.add(new Block.Paragraph(
                "The smaller the rate, the faster; each is the 95% interval of an estimate. A step that needs no gradient counts as one."
                        + " The burn-in is in steps, from " + Phrases.STANS_STARTS
                        + " to 0.1 sd, and τ is the longest autocorrelation time of any coordinate."));
        for (Entry entry : comparison.samplers()) {
            List<String> remarks = new ArrayList<>();
            if (entry.sampler().proposalDensity().isPresent()) remarks.add("It takes no mass.");
            if (entry.rate().resonant()) remarks.add("It resonates: " + RateDescription.RESONANCE + ".");
            if (entry.rate().rate().isEmpty()) remarks.add(RateDescription.withheld("sampler", entry.rate()));
            if (entry.burnin().steps().isEmpty()
                    && !entry.burnin().reason().equals(entry.rate().reason()))
                remarks.add("No burn-in was found, because " + entry.burnin().reason() + ".");
            remarks.addAll(entry.rate().notes());
            if (!remarks.isEmpty()) story.add(new Block.Paragraph(entry.sampler() + ": " + String.join(" ", remarks)));
        }
        story.add(new Block.Paragraph("Target: " + setup.text() + "."));
        return story;
    }
}
