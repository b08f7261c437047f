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
import org.mixrate.result.Verdict;

/** Describes a {@link SpaceComparison}. One sampler beats another only if the intervals of their bulk rates do not overlap. */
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
                    .add(
                            "intervalPerGradient",
                            Value.ends(perGradient(entry.rate().interval(), entry)))
                    .add(
                            "bulkIntervalPerGradient",
                            Value.ends(perGradient(entry.rate().bulkInterval(), entry)))
                    .addStanding(entry.rate()));
            rows.add(new Fields()
                    .add("sampler", name)
                    .addAll(RateDescription.row(entry.rate()))
                    .addAll(costs(entry)));
        }
        Fields fields = setup.fields()
                .add("bestPerStep", winner(false))
                .add("bestPerGradient", winner(true))
                .add("samplers", new Value.Series(samplers));
        Table<Fields> table = Table.rowsOf(rows);
        return new Report(comparison, fields, table, this::story)
                .illustrated(() -> new Gallery(
                        "Which sampler is better?",
                        setup.text(),
                        "",
                        Terms.WORK,
                        List.of(budget -> new ComparisonPicture(comparison).draw(table))));
    }

    private static Optional<Interval> perGradient(Optional<Interval> interval, Entry entry) {
        double root = 1.0 / entry.workPerStep();
        return interval.map(ends -> new Interval(Math.pow(ends.lower(), root), Math.pow(ends.upper(), root)));
    }

    /** A sampler whose bulk rate could not be measured was too slow for that, and its lower limit says how slow. */
    private static Ranking.Bracket bulk(Entry entry, boolean perGradient) {
        SpaceRate rate = entry.rate();
        OptionalDouble lower = rate.bulkInterval().isPresent()
                ? OptionalDouble.of(rate.bulkInterval().get().lower())
                : rate.rateLower();
        OptionalDouble upper =
                rate.bulkInterval().stream().mapToDouble(Interval::upper).findAny();
        return new Ranking.Bracket(entry.sampler().toString(), Verdict.UNDECIDED, lower, upper)
                .perWork(perGradient ? entry.workPerStep() : 1);
    }

    private static Ranking.Bracket everywhere(Entry entry, boolean perGradient) {
        SpaceRate rate = entry.rate();
        return new Ranking.Bracket(entry.sampler().toString(), rate.verdict(), rate.rateLower(), rate.rate())
                .perWork(perGradient ? entry.workPerStep() : 1);
    }

    private Ranking ranking(boolean perGradient) {
        return Ranking.of(comparison.samplers().stream()
                .map(entry -> bulk(entry, perGradient))
                .toList());
    }

    /** A sampler whose true rate is surely better than that of the fastest in the bulk. */
    private Optional<String> contradiction(boolean perGradient) {
        List<Ranking.Bracket> rates = comparison.samplers().stream()
                .map(entry -> everywhere(entry, perGradient))
                .toList();
        double least = rates.stream()
                .filter(rate -> ranking(perGradient).winner().equals(Optional.of(rate.sampler())))
                .mapToDouble(rate -> rate.lower().orElse(0))
                .findFirst()
                .orElse(0);
        return rates.stream()
                .filter(rate -> rate.upper().orElse(1) < least)
                .map(Ranking.Bracket::sampler)
                .findFirst();
    }

    private Value winner(boolean perGradient) {
        return Value.words(ranking(perGradient)
                .winner()
                .filter(any ->
                        !comparison.partial() && contradiction(perGradient).isEmpty()));
    }

    private String answer() {
        if (comparison.partial()) return "Not every sampler was measured, so they cannot be ranked.";
        if (ranking(false).leader().isEmpty())
            return "No bulk rate was found for any of the samplers, so they cannot be ranked by rate.";
        return Ranking.sentence(
                        ranking(false),
                        ranking(true),
                        comparison.samplers().stream().map(Entry::sampler).toList())
                + " That is by the bulk rate, which a typical run sees."
                + contradiction(false)
                        .or(() -> contradiction(true))
                        .map(other ->
                                " But from the worst start " + other + " is faster, so neither is best in every way.")
                        .orElse("");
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
                .add(
                        "bulkRatePerGradient",
                        Value.figure(Ranking.root(entry.rate().bulkRate(), entry.workPerStep()), Digits::brief))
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
                .column("bulk rate per step", entry -> bulk(entry, false).range())
                .column("per gradient", entry -> bulk(entry, true).range())
                .column("true rate", entry -> everywhere(entry, false).range())
                .column("accepts", entry -> Value.figure(entry.rate().acceptance(), Digits::percent))
                .column("burn-in", entry -> Value.count(entry.burnin().steps()))
                .column(
                        "τ",
                        entry -> Value.rough(
                                entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN))));
        story.add(new Block.Paragraph(
                "The smaller the rate, the faster; each is a 95% interval, and the true rate holds from every start. A step that needs no gradient counts as one."
                        + " The burn-in is in steps, from " + Phrases.STANS_STARTS
                        + " to 0.1 sd, and τ is the longest autocorrelation time of any parameter, on its own scale."));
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
