package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.RunGoal;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLength;

/** Describes a {@link RunLength}. */
public final class RunLengthDescription {
    private final Subject subject;
    private final String observable;
    private final RunGoal goal;
    private final RunLength runLength;

    public RunLengthDescription(Subject subject, String observable, RunGoal goal, RunLength runLength) {
        this.subject = subject;
        this.observable = observable;
        this.goal = goal;
        this.runLength = runLength;
    }

    public Report report() {
        boolean bySize = goal.unit() == RunGoal.Unit.DRAWS;
        Fields fields = subject.fields()
                .add("of", observable)
                .add("error", bySize ? Value.MISSING : Value.exact(goal.value()))
                .add("steps", Value.steps(runLength.steps().orElse(Double.NaN)))
                .add("reason", runLength.reason());
        for (Headline line : lines()) fields.add(line.key(), line.figure());
        fields.add("autocorrelationTimeError", Value.error(runLength.autocorrelationTime()));
        for (String key : goal.quantile().isPresent() ? List.of("mean", "sd") : List.of("quantile"))
            fields.add(key, Value.MISSING);
        fields.add("unit", bySize ? Value.MISSING : new Value.Words(goal.unit() == RunGoal.Unit.SD ? "sd" : "own"))
                .add("ess", bySize ? Value.exact(goal.value()) : Value.MISSING)
                .add(
                        "probability",
                        goal.quantile().isPresent()
                                ? Value.exact(goal.quantile().getAsDouble())
                                : Value.MISSING)
                .add("standardError", Value.rough(reached()));
        return new Report(runLength, fields, Table.rowOf(fields), this::story);
    }

    private List<Headline> lines() {
        String under = "of " + observable + " under " + (subject.biased() ? "the stationary law" : subject.goal());
        boolean ofMean = goal.quantile().isEmpty();
        List<Headline> lines = new ArrayList<>(List.of(
                new Headline(
                        "autocorrelationTime",
                        "autocorrelation time τ",
                        Value.estimate(runLength.autocorrelationTime()),
                        "steps for one independent draw" + (ofMean ? "" : " of its indicator")),
                new Headline("effectiveDrawsPerStep", "effective draws per step", Value.estimate(draws()), "1 / τ"),
                new Headline(
                        estimand(goal),
                        estimand(goal),
                        Value.figure(
                                runLength.mean(),
                                mean -> Digits.beside(mean, runLength.sd().orElse(Double.NaN))),
                        under)));
        if (ofMean)
            lines.add(new Headline("sd", "standard deviation", Value.figure(runLength.sd(), Digits::brief), under));
        return lines;
    }

    /** The key of what is estimated. */
    public static String estimand(RunGoal goal) {
        return goal.quantile().isPresent() ? "quantile" : "mean";
    }

    private double reached() {
        return runLength.standardError(runLength.steps().orElse(Double.NaN));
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
        if (runLength.steps().isEmpty()) return refusal(goal, observable, runLength.reason());
        boolean shown = goal.unit() != RunGoal.Unit.OWN && reached() > 0;
        return promise(goal, observable, runLength.steps().getAsDouble())
                + (shown ? " The standard error is then " + Numbers.text(reached(), 2) + "." : "");
    }

    /** The sentence that says what so many steps do for a quantity. */
    public static String promise(RunGoal goal, String of, double steps) {
        return "After the burn-in, a run of " + Digits.steps(steps) + " gives " + aim(goal, of) + ".";
    }

    /** The sentence that says why no run does. */
    public static String refusal(RunGoal goal, String of, String reason) {
        return "No run length was found that gives " + aim(goal, of) + ", because " + reason + ".";
    }

    private static String aim(RunGoal goal, String of) {
        String estimate = goal.quantile().isPresent() ? percent(goal.quantile().getAsDouble()) + " quantile" : "mean";
        return "the " + estimate + " of " + of
                + switch (goal.unit()) {
                    case OWN -> " a standard error of " + Numbers.text(goal.value());
                    case SD ->
                        " a standard error of " + percent(goal.value()) + " of "
                                + (goal.quantile().isPresent() ? "that quantity's" : "its") + " standard deviation";
                    case DRAWS -> " the precision of " + Numbers.text(goal.value()) + " independent draws";
                };
    }

    private static String percent(double share) {
        return Numbers.text(100 * share, 10) + "%";
    }
}
