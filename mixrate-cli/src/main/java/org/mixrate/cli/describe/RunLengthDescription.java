package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.RunGoal;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Estimate;
import org.mixrate.result.Explained;
import org.mixrate.result.RunLengthResult;

/** Describes the run length for one quantity. */
public class RunLengthDescription<R extends RunLengthResult> extends Description<R> {
    protected final RunGoal goal;
    private final String observable;

    public RunLengthDescription(Subject subject, String observable, RunGoal goal, R length) {
        super("How long must the chain run?", subject, length);
        this.observable = observable;
        this.goal = goal;
    }

    @Override
    protected Fields fields() {
        return figures();
    }

    @Override
    public Table<?> table() {
        return Table.rowOf(subject.fields().addAll(figures()));
    }

    private Fields figures() {
        boolean bySize = goal.unit() == RunGoal.Unit.DRAWS;
        Fields fields = new Fields()
                .add("of", observable)
                .add("error", bySize ? Value.MISSING : Value.exact(goal.value()))
                .add("steps", Value.steps(result.steps().orElse(Double.NaN)))
                .add("reason", result.cause());
        for (Headline line : lines()) fields.add(line.key(), line.figure());
        return fields.add("autocorrelationTimeError", Value.error(result.autocorrelationTime()))
                .pad("mean", "sd", "quantile")
                .add("unit", bySize ? Value.MISSING : new Value.Words(goal.unit() == RunGoal.Unit.SD ? "sd" : "own"))
                .add("ess", bySize ? Value.exact(goal.value()) : Value.MISSING)
                .add("probability", Value.exact(goal.quantile()))
                .add("standardError", Value.rough(reached()));
    }

    private List<Headline> lines() {
        String under = "of " + observable + " under " + (subject.biased() ? "the stationary law" : subject.goal());
        boolean ofMean = goal.quantile().isEmpty();
        Optional<Estimate> time = result.autocorrelationTime();
        Optional<Estimate> draws =
                time.map(tau -> new Estimate(1 / tau.value(), tau.error() / (tau.value() * tau.value())));
        String meaning = "steps for one independent draw" + (ofMean ? "" : " of its indicator");
        Value.Figure mean = Value.figure(
                result.mean(), value -> Digits.beside(value, result.sd().orElse(Double.NaN)));
        List<Headline> lines = new ArrayList<>(List.of(
                new Headline("autocorrelationTime", "autocorrelation time τ", Value.estimate(time), meaning),
                new Headline("effectiveDrawsPerStep", "effective draws per step", Value.estimate(draws), "1 / τ"),
                new Headline(estimand(), estimand(), mean, under)));
        if (ofMean)
            lines.add(new Headline("sd", "standard deviation", Value.figure(result.sd(), Digits::brief), under));
        return lines;
    }

    /** The key of what is estimated. */
    protected String estimand() {
        return goal.quantile().isPresent() ? "quantile" : "mean";
    }

    private double reached() {
        return result.standardError(result.steps().orElse(Double.NaN));
    }

    @Override
    protected void tell(Story story) {
        story.say(
                result.steps().isPresent()
                        ? promise(observable, result.steps().getAsDouble())
                        : refusal(observable, result));
        if (goal.unit() != RunGoal.Unit.OWN && reached() > 0)
            story.say("The standard error is then " + Numbers.text(reached(), 2) + ".");
        close(story.summarise(Headline.table(lines())));
    }

    /** The sentence that says what so many steps do for a quantity. */
    protected String promise(String of, double steps) {
        return "After the burn-in, a run of " + Digits.steps(steps) + " gives " + aim(of) + ".";
    }

    /** The sentence that says why no run does. */
    protected String refusal(String of, Explained why) {
        return "No run length was found that gives " + aim(of) + ", because " + why.reason() + ".";
    }

    private String aim(String of) {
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
