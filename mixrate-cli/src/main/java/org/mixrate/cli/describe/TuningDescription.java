package org.mixrate.cli.describe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/** Describes a {@link Tuning}. */
public final class TuningDescription extends Description<Tuning> {
    /** Less extra work than this share is within the precision of the search. */
    private static final double NEGLIGIBLE = 0.005;

    private final SamplerFamily family;

    private final Aim aim;

    /** {@code defaultStart} is a phrase such as "a far quantile". */
    public TuningDescription(Subject target, String defaultStart, SamplerFamily family, Tuning tuning) {
        super("Which settings are best?", target, tuning);
        this.family = family;
        this.aim = Aim.of(tuning.objective(), defaultStart, isEstimated());
    }

    /** The settings that were tried. */
    @Override
    public Table<Setting> table() {
        Table<Setting> tried = columns(new Table<>(result.tried()), true);
        if (isEstimated() && result.objective() instanceof Objective.Rate)
            tried.column("bulkRate", setting -> Value.exact(setting.figure()));
        return tried;
    }

    @Override
    protected Fields fields() {
        Table<Setting> tried = table();
        return new Fields()
                .add("sampler", Value.words(result.best().map(Setting::sampler)))
                .add("objective", aim.name())
                .addAll(aim.given())
                .addAll(tried.fieldsOf(result.best()))
                .add("reason", result.cause())
                .add("ruleAcceptance", Value.exact(result.ruleAcceptance()))
                .add("rule", result.rule().isPresent() ? tried.fieldsOf(result.rule()) : Value.MISSING)
                .add("ruleWorkRatio", Value.exact(ruleWorkRatio()))
                .add("tried", tried);
    }

    private Table<Setting> columns(Table<Setting> table, boolean ofPaths) {
        table.column("step", setting -> Value.exact(setting.step()));
        if (ofPaths) table.counts("leapfrogs", setting -> setting.leapfrogs());
        table.column("acceptance", setting -> new Value.Figure(setting.acceptance(), Digits::percent))
                .column(
                        aim.key(),
                        aim.heading(),
                        setting -> Value.figure(
                                setting.figure(), isEstimated() ? value -> Numbers.text(value, 3) : aim.rounding()))
                .column("work", setting -> Value.figure(setting.work(), this::rounded));
        if (isEstimated()) table.column("workError", "±", setting -> Value.figure(setting.workError(), Digits::error));
        return ofPaths ? table.column("resonant", setting -> new Value.Truth(setting.resonant())) : table;
    }

    private boolean isEstimated() {
        return result.evidence() == Evidence.ESTIMATED;
    }

    private String rounded(double work) {
        return isEstimated() ? Numbers.text(work, 3) : Digits.brief(work);
    }

    /** NaN unless both the rule's choice and the best have a figure, and a simulation tells the two apart. */
    private double ruleWorkRatio() {
        double rule = work(result.rule());
        double best = work(result.best());
        if (rule == best) return 1;
        if (isEstimated() && !isConfirmed()) return Double.NaN;
        if (!isBracketed()) return rule / best;
        double least = (rule - error(result.rule())) / (best + error(result.best()));
        return least > 1 ? least : Double.NaN;
    }

    /** A simulated burn-in is a bound, and one setting's may be far looser than another's. So only the least ratio is stated. */
    private boolean isBracketed() {
        return isEstimated() && result.objective() instanceof Objective.Burnin;
    }

    private static double error(Optional<Setting> setting) {
        return setting.orElseThrow().workError().orElse(Double.NaN);
    }

    private boolean isConfirmed() {
        return result.rule()
                .filter(rule -> result.best().orElseThrow().beats(rule))
                .isPresent();
    }

    private static double work(Optional<Setting> setting) {
        return setting.isPresent() ? setting.get().work().orElse(Double.NaN) : Double.NaN;
    }

    @Override
    protected void tell(Story story) {
        if (result.best().isPresent()) tell(story, result.best().get());
        else story.say("No best setting of " + family.kind() + " was found, because " + result.reason() + ".");
        story.say(rule())
                .close("Target: " + subject.text() + ". Settings tried: "
                        + result.tried().size() + "; --csv lists them.");
    }

    private void tell(Story story, Setting best) {
        story.say((result.isCutOff() ? "The best setting that could be judged is " : "The best setting found is ")
                + best.sampler() + ", which accepts " + Digits.percent(best.acceptance()) + " of its proposals.");
        String error = best.workError().isPresent()
                ? " ± " + Digits.error(best.workError().getAsDouble())
                : "";
        String unit = best.sampler().gradients() > 0 ? "gradient" : "density";
        story.say("It needs " + rounded(work(result.best())) + error + " " + unit + " evaluations " + aim.purpose()
                + ".");
        if (isBracketed())
            story.say("That figure is a bound from coupled chains, so the truth is more likely below it than above.");
        if (result.isCutOff())
            story.say("Longer steps have no " + aim.heading() + " here, and may be better in practice.");
        List<Setting> rows = new ArrayList<>(List.of(best));
        result.rule().filter(rule -> !rule.equals(best)).ifPresent(rows::add);
        Table<Setting> choices =
                new Table<>(rows).column("choice", row -> new Value.Words(row.equals(best) ? "best" : "rule"));
        story.summarise(columns(choices, family.kind() == SamplerFamily.Kind.HMC));
    }

    private String rule() {
        if (result.ruleAcceptance().isEmpty()) return "";
        String rule = "The usual rule, to accept "
                + Digits.percent(result.ruleAcceptance().getAsDouble()) + ", ";
        if (result.rule().isEmpty()) return rule + "singles out no setting here.";
        rule += "picks " + result.rule().get().sampler();
        if (result.rule().get().work().isEmpty()) return rule + ", for which no " + aim.heading() + " was found.";
        double ratio = ruleWorkRatio();
        if (result.rule().get().resonant()) return rule + ", which resonates.";
        if (ratio < 1 + NEGLIGIBLE && (ratio == 1 || !isBracketed())) return rule + ", which does as well.";
        if (isEstimated() && Double.isNaN(ratio)) return rule + ", which does as well within the simulation's error.";
        if (!Double.isFinite(ratio)) return rule + ".";
        return rule
                + (isBracketed() ? ", which takes at least " : ", which takes ")
                + (ratio < 2 ? Numbers.text(100 * (ratio - 1), 2) + "% more" : Numbers.text(ratio, 2) + " times the")
                + (isEstimated() ? " work, on random numbers that had no part in the choice." : " work.");
    }
}
