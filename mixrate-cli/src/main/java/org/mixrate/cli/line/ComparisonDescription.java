package org.mixrate.cli.line;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.chain.Target;
import org.mixrate.cli.command.Ranking;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Comparison;
import org.mixrate.result.Comparison.Entry;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Describes a {@link Comparison}. */
final class ComparisonDescription {
    private final Target target;
    private final Comparison comparison;
    private final Ranking perStep;
    private final Ranking perGradient;

    ComparisonDescription(Target target, Comparison comparison) {
        List<Ranking.Bracket> steps = new ArrayList<>();
        List<Ranking.Bracket> gradients = new ArrayList<>();
        for (Entry entry : comparison.samplers()) {
            steps.add(bracket(entry));
            gradients.add(bracketPerWork(entry));
        }
        this.target = target;
        this.comparison = comparison;
        this.perStep = Ranking.of(steps);
        this.perGradient = Ranking.of(gradients);
    }

    private static Ranking.Bracket bracket(Entry entry) {
        Rate rate = entry.rate();
        return new Ranking.Bracket(entry.sampler().toString(), rate.verdict(), rate.rateLower(), rate.rate());
    }

    private static Ranking.Bracket bracketPerWork(Entry entry) {
        return bracket(entry).perWork(entry.workPerStep());
    }

    Report report() {
        List<Fields> samplers = new ArrayList<>();
        List<Fields> rows = new ArrayList<>();
        for (Entry entry : comparison.samplers()) {
            RateDescription rate = new RateDescription(entry.sampler().on(target), entry.rate());
            samplers.add(rate.fields().addAll(costs(entry)).addStanding(entry.rate()));
            rows.add(rate.headline().addAll(costs(entry)));
        }
        Fields fields = ChainDescription.fields(target)
                .add("bestPerStep", Value.words(perStep.winner()))
                .add("bestPerGradient", Value.words(perGradient.winner()))
                .add("samplers", new Value.Series(samplers));
        return new Report(comparison, fields, Table.rowsOf(rows), this::story);
    }

    private static Fields costs(Entry entry) {
        return new Fields()
                .add("workPerStep", new Value.Count(entry.workPerStep()))
                .add("ratePerGradient", Value.figure(entry.ratePerWork(), Digits::upperBound))
                .add("rateLowerPerGradient", Value.figure(bracketPerWork(entry).lower(), Digits::lowerBound))
                .add("acceptance", new Value.Figure(entry.acceptance(), Digits::percent))
                .add("burnin", Value.count(entry.burnin()))
                .add("autocorrelationTime", Value.estimate(entry.autocorrelationTime()))
                .add("autocorrelationTimeError", Value.error(entry.autocorrelationTime()))
                .add("resonant", new Value.Truth(entry.resonant()));
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Paragraph(Ranking.sentence(
                perStep,
                perGradient,
                comparison.samplers().stream().map(Entry::sampler).toList())));
        story.add(new Table<>(comparison.samplers())
                .column("sampler", entry -> new Value.Words(entry.sampler().toString()))
                .column("rate per step", entry -> bracket(entry).range())
                .column("per gradient", entry -> bracketPerWork(entry).range())
                .column("accepts", entry -> new Value.Figure(entry.acceptance(), Digits::percent))
                .column("burn-in", entry -> Value.count(entry.burnin()))
                .column("τ", entry -> Value.estimate(entry.autocorrelationTime())));
        story.add(new Paragraph("The smaller the rate, the faster; the true one lies between the two figures."
                + " A step that needs no gradient counts as one. The burn-in is in steps, from a far quantile to"
                + " 0.1sd, and τ is the autocorrelation time of " + target.parameter() + "."));
        story.addAll(caveats());
        story.add(new Paragraph("Target: " + target + "."));
        return story;
    }

    /** Why a rate is missing, and each note on the rates once, after the samplers that it concerns. */
    private List<Block> caveats() {
        List<Block> caveats = new ArrayList<>();
        Map<String, String> concerned = new LinkedHashMap<>();
        for (Entry entry : comparison.samplers()) {
            Rate rate = entry.rate();
            if (rate.verdict() != Verdict.GEOMETRIC)
                caveats.add(
                        new Paragraph(Verdicts.withheld("sampler " + entry.sampler(), rate.verdict(), rate.reason())));
            for (String note : rate.notes())
                concerned.merge(note, entry.sampler().toString(), (some, next) -> some + ", " + next);
        }
        concerned.forEach((note, samplers) -> caveats.add(new Paragraph(samplers + ": " + note)));
        return caveats;
    }
}
