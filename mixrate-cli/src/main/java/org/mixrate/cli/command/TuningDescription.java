package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Block.Paragraph;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/** Describes a {@link Tuning}. */
public final class TuningDescription {
    /** Less extra work than this share is within the precision of the search. */
    private static final double NEGLIGIBLE = 0.005;

    private final Fields read;
    private final String target;
    private final SamplerFamily family;
    private final Tuning tuning;
    private final Aim aim;

    /** {@code read} opens the fields; {@code defaultStart} is a phrase such as "a far quantile". */
    public TuningDescription(Fields read, String target, String defaultStart, SamplerFamily family, Tuning tuning) {
        this.read = read;
        this.target = target;
        this.family = family;
        this.tuning = tuning;
        this.aim = Aim.of(tuning.objective(), defaultStart, isEstimated());
    }

    /** The settings that were tried. */
    public Table<Setting> table() {
        Table<Setting> tried = columns(new Table<>(tuning.tried()), true);
        if (isEstimated() && tuning.objective() instanceof Objective.Rate)
            tried.column("bulkRate", setting -> Value.exact(setting.figure().orElse(Double.NaN)));
        return tried;
    }

    public Report report() {
        Table<Setting> tried = table();
        Fields fields = new Fields()
                .addAll(read)
                .add("sampler", Value.words(tuning.best().map(Setting::sampler)))
                .add("objective", aim.name())
                .addAll(aim.given())
                .addAll(tried.fieldsOf(tuning.best()))
                .add("reason", tuning.reason())
                .add("ruleAcceptance", Value.figure(tuning.ruleAcceptance(), Digits::percent))
                .add("rule", tuning.rule().isPresent() ? tried.fieldsOf(tuning.rule()) : Value.MISSING)
                .add("ruleWorkRatio", Value.exact(ruleWorkRatio()))
                .add("tried", tried);
        return new Report(tuning, fields, tried, this::story);
    }

    private Table<Setting> columns(Table<Setting> table, boolean ofPaths) {
        table.column("step", setting -> Value.exact(setting.step()));
        if (ofPaths) table.column("leapfrogs", setting -> new Value.Count(setting.leapfrogs()));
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
        return tuning.evidence() == Evidence.ESTIMATED;
    }

    private String rounded(double work) {
        return isEstimated() ? Numbers.text(work, 3) : Digits.brief(work);
    }

    /** NaN unless both the rule's choice and the best have a figure, and a simulation tells the two apart. */
    private double ruleWorkRatio() {
        double rule = work(tuning.rule());
        double best = work(tuning.best());
        if (rule == best) return 1;
        return isEstimated() && !isConfirmed() ? Double.NaN : rule / best;
    }

    private boolean isConfirmed() {
        return tuning.rule()
                .filter(rule -> tuning.best().orElseThrow().beats(rule))
                .isPresent();
    }

    private static double work(Optional<Setting> setting) {
        return setting.isPresent() ? setting.get().work().orElse(Double.NaN) : Double.NaN;
    }

    private List<Block> story() {
        List<Block> story = new ArrayList<>();
        story.add(new Paragraph(answer() + rule()));
        if (tuning.best().isPresent()) {
            Setting best = tuning.best().get();
            List<Setting> rows = new ArrayList<>(List.of(best));
            tuning.rule().filter(rule -> !rule.equals(best)).ifPresent(rows::add);
            story.add(columns(
                    new Table<>(rows).column("choice", row -> new Value.Words(row.equals(best) ? "best" : "rule")),
                    family.kind() == SamplerFamily.Kind.HMC));
        }
        story.add(new Paragraph(
                "Target: " + target + ". Settings tried: " + tuning.tried().size() + "; --csv lists them."));
        return story;
    }

    private String answer() {
        if (tuning.best().isEmpty())
            return "No best setting of " + family.kind() + " was found, because " + tuning.reason() + ".";
        Setting best = tuning.best().get();
        String unit = best.sampler().gradients() > 0 ? "gradient" : "density";
        return (tuning.isCutOff() ? "The best setting that could be judged is " : "The best setting found is ")
                + best.sampler() + ", which accepts " + Digits.percent(best.acceptance())
                + " of its proposals. It needs " + rounded(work(tuning.best()))
                + (best.workError().isPresent()
                        ? " ± " + Digits.error(best.workError().getAsDouble())
                        : "") + " " + unit + " evaluations "
                + aim.purpose() + "."
                + (tuning.isCutOff()
                        ? " Longer steps have no " + aim.heading() + " here, and may be better in practice."
                        : "");
    }

    private String rule() {
        if (tuning.ruleAcceptance().isEmpty()) return "";
        String rule = " The usual rule, to accept "
                + Digits.percent(tuning.ruleAcceptance().getAsDouble()) + ", ";
        if (tuning.rule().isEmpty()) return rule + "singles out no setting here.";
        rule += "picks " + tuning.rule().get().sampler();
        if (tuning.rule().get().work().isEmpty()) return rule + ", for which no " + aim.heading() + " was found.";
        double ratio = ruleWorkRatio();
        if (tuning.rule().get().resonant()) return rule + ", which resonates.";
        if (ratio < 1 + NEGLIGIBLE) return rule + ", which does as well.";
        if (isEstimated() && !isConfirmed()) return rule + ", which does as well within the simulation's error.";
        if (!Double.isFinite(ratio)) return rule + ".";
        return rule + ", which takes "
                + (ratio < 2 ? Numbers.text(100 * (ratio - 1), 2) + "% more" : Numbers.text(ratio, 2) + " times the")
                + (isEstimated() ? " work, on random numbers that had no part in the choice." : " work.");
    }
}
