package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLength;

/** Describes a {@link RunLength}. */
public final class RunLengthDescription {
    private final Subject subject;
    private final String observable;
    private final double error;
    private final RunLength runLength;

    public RunLengthDescription(Subject subject, String observable, double error, RunLength runLength) {
        this.subject = subject;
        this.observable = observable;
        this.error = error;
        this.runLength = runLength;
    }

    public Report report() {
        Fields fields = subject.fields()
                .add("of", observable)
                .add("error", Value.exact(error))
                .add("steps", Value.steps(runLength.steps().orElse(Double.NaN)))
                .add("reason", runLength.reason());
        for (Headline line : lines()) fields.add(line.key(), line.figure());
        fields.add("autocorrelationTimeError", Value.error(runLength.autocorrelationTime()));
        return new Report(runLength, fields, Table.rowOf(fields), this::story);
    }

    private List<Headline> lines() {
        String under = "of " + observable + " under " + (subject.biased() ? "the stationary law" : subject.goal());
        return List.of(
                new Headline(
                        "autocorrelationTime",
                        "autocorrelation time τ",
                        Value.estimate(runLength.autocorrelationTime()),
                        "steps for one independent draw"),
                new Headline("effectiveDrawsPerStep", "effective draws per step", Value.estimate(draws()), "1 / τ"),
                new Headline(
                        "mean",
                        "mean",
                        Value.figure(
                                runLength.mean(),
                                mean -> Digits.beside(mean, runLength.sd().orElse(Double.NaN))),
                        under),
                new Headline("sd", "standard deviation", Value.figure(runLength.sd(), Digits::brief), under));
    }

    private Optional<Estimate> draws() {
        return runLength
                .autocorrelationTime()
                .map(time -> new Estimate(
                        runLength.effectiveDrawsPerStep().orElseThrow(), time.error() / (time.value() * time.value())));
    }

    private List<Block> story() {
        return List.of(new Paragraph(answer()), Headline.table(lines()), subject.closing(runLength));
    }

    private String answer() {
        String aim = "the mean of " + observable + " a standard error of " + Numbers.text(error);
        if (runLength.steps().isEmpty())
            return "No run length was found that gives " + aim + ", because " + runLength.reason() + ".";
        return "After the burn-in, a run of " + Digits.steps(runLength.steps().getAsDouble()) + " gives " + aim + ".";
    }
}
