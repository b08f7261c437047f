package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import org.mixrate.cli.command.Ranking;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceComparison.Entry;

/** Describes a {@link SpaceComparison}. One sampler beats another only if their intervals do not overlap. */
record ComparisonAnswer(Setup.Sampled setup, SpaceComparison comparison) {
    Report report() {
        List<Fields> samplers = new ArrayList<>();
        List<Fields> rows = new ArrayList<>();
        for (Entry entry : comparison.samplers()) {
            String name = entry.sampler().toString();
            samplers.add(new Fields()
                    .add("sampler", name)
                    .addAll(RateAnswer.fields(entry.rate()))
                    .addAll(costs(entry))
                    .add("intervalPerGradient", Phrases.ends(interval(entry, entry.workPerStep())))
                    .addStanding(entry.rate()));
            rows.add(new Fields()
                    .add("sampler", name)
                    .addAll(RateAnswer.row(entry.rate()))
                    .addAll(costs(entry)));
        }
        Fields fields = setup.fields()
                .add("bestPerStep", winner(ranking(false)))
                .add("bestPerGradient", winner(ranking(true)))
                .add("samplers", new Value.Series(samplers));
        Table<Fields> table = Table.rowsOf(rows);
        return Phrases.finished(
                new Report(comparison, fields, table, this::story),
                () -> new Gallery(
                        "Which sampler is better?", setup.text(), "", Terms.WORK, List.of(deadline -> draw(table))));
    }

    private static OptionalDouble root(OptionalDouble rate, int work) {
        return rate.isPresent() ? OptionalDouble.of(Math.pow(rate.getAsDouble(), 1.0 / work)) : rate;
    }

    private static Optional<Interval> interval(Entry entry, int work) {
        return entry.rate()
                .interval()
                .map(ends -> new Interval(Math.pow(ends.lower(), 1.0 / work), Math.pow(ends.upper(), 1.0 / work)));
    }

    private Ranking ranking(boolean perGradient) {
        List<Ranking.Bracket> brackets = new ArrayList<>();
        for (Entry entry : comparison.samplers()) {
            int work = perGradient ? entry.workPerStep() : 1;
            OptionalDouble upper = interval(entry, work)
                    .map(ends -> OptionalDouble.of(ends.upper()))
                    .orElse(OptionalDouble.empty());
            brackets.add(new Ranking.Bracket(
                    entry.sampler().toString(),
                    entry.rate().verdict(),
                    root(entry.rate().rateLower(), work),
                    upper));
        }
        return Ranking.of(brackets);
    }

    private Value winner(Ranking ranking) {
        return ranking.winner()
                .filter(any -> !comparison.partial())
                .<Value>map(Value.Words::new)
                .orElse(Value.MISSING);
    }

    private static Fields costs(Entry entry) {
        return new Fields()
                .add("workPerStep", new Value.Count(entry.workPerStep()))
                .add("ratePerGradient", Value.figure(root(entry.rate().rate(), entry.workPerStep()), Digits::brief))
                .add(
                        "rateLowerPerGradient",
                        Value.figure(root(entry.rate().rateLower(), entry.workPerStep()), Digits::lowerBound))
                .add("burnin", Value.count(entry.burnin().steps()))
                .add("burninLower", Value.count(entry.burnin().stepsLower()))
                .add("burninReason", entry.burnin().reason())
                .add("autocorrelationTime", Value.estimate(entry.autocorrelationTime()))
                .add("autocorrelationTimeError", Value.error(entry.autocorrelationTime()));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Block.Paragraph(Ranking.sentence(
                ranking(false),
                ranking(true),
                comparison.samplers().stream().map(Entry::sampler).toList())));
        story.add(new Table<>(comparison.samplers())
                .column("sampler", entry -> new Value.Words(entry.sampler().toString()))
                .column("rate per step", entry -> bracket(interval(entry, 1)))
                .column("per gradient", entry -> bracket(interval(entry, entry.workPerStep())))
                .column("accepts", entry -> Value.figure(entry.rate().acceptance(), Digits::percent))
                .column("burn-in", entry -> Value.count(entry.burnin().steps()))
                .column(
                        "τ",
                        entry -> Phrases.rough(
                                entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN))));
        story.add(new Block.Paragraph(
                "The smaller the rate, the faster; each is the 95% interval of an estimate. A step that needs no gradient counts as one."
                        + " The burn-in is in steps, from " + Phrases.STANS_STARTS
                        + " to 0.1 sd, and τ is the longest autocorrelation time of any coordinate."));
        for (Entry entry : comparison.samplers()) {
            List<String> remarks = new ArrayList<>();
            if (entry.rate().resonant()) remarks.add("It resonates: " + RateAnswer.RESONANCE + ".");
            if (entry.rate().rate().isEmpty()) remarks.add(RateAnswer.withheld("sampler", entry.rate()));
            if (entry.burnin().steps().isEmpty()
                    && !entry.burnin().reason().equals(entry.rate().reason()))
                remarks.add("No burn-in was found, because " + entry.burnin().reason() + ".");
            remarks.addAll(entry.rate().notes());
            if (!remarks.isEmpty()) story.add(new Block.Paragraph(entry.sampler() + ": " + String.join(" ", remarks)));
        }
        story.add(new Block.Paragraph("Target: " + setup.text() + "."));
        return story;
    }

    private static Value.Words bracket(Optional<Interval> interval) {
        return new Value.Words(
                interval.map(ends -> Digits.lowerBound(ends.lower()) + " to " + Digits.upperBound(ends.upper()))
                        .orElse("none"));
    }

    private Picture draw(Table<Fields> data) {
        Plot plot = Plot.of(
                bars(
                        "Work to halve what the chain remembers",
                        entry -> Math.log(0.5) / Math.log(entry.rate().rate().orElse(Double.NaN))),
                bars(
                        "Work for the burn-in",
                        entry -> entry.burnin().steps().isPresent()
                                ? (double) entry.burnin().steps().getAsLong()
                                : Double.NaN),
                bars(
                        "Work for one effective draw of the slowest coordinate",
                        entry ->
                                entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN)));
        return new Picture(
                "The samplers side by side",
                "What each sampler needs, so shorter is better. These are estimates; the table has their intervals.",
                plot,
                data,
                false);
    }

    private Bars bars(String heading, ToDoubleFunction<Entry> steps) {
        List<Bars.Bar> bars = comparison.samplers().stream()
                .map(entry -> new Bars.Bar(
                        entry.sampler().toString(), Phrases.rough(entry.workPerStep() * steps.applyAsDouble(entry))))
                .toList();
        return new Bars(heading, Axis.of("units of work", Axis.Kind.LINEAR), bars);
    }
}
