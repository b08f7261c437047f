package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.line.BurninAnalysis;
import org.mixrate.line.LineChain;
import org.mixrate.line.RunLengthAnalysis;
import org.mixrate.line.TuningFigures;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/** The best settings of a sampler family, beside the acceptance rule's, with what a user should know of them. */
public final class LineTuning {
    private LineTuning() {}

    public static Tuning of(
            Survey survey, SamplerFamily family, Objective objective, Workers workers, Progress progress) {
        LineTrial trial = new LineTrial(survey, family, objective);
        List<Setting> tried = new LineSearch(trial, workers, progress).run();
        Optional<Setting> best = LineSearch.cheapest(tried);
        OptionalDouble aim = family.step().isPresent() ? OptionalDouble.empty() : AcceptanceRule.of(family.kind());
        int leapfrogs = best.map(Setting::leapfrogs).orElse(family.leapfrogs().orElse(1));
        OptionalDouble ruleStep = aim.isPresent() ? AcceptanceRule.stepFor(aim.getAsDouble(), trial, leapfrogs) : aim;
        Optional<Setting> rule = ruleStep.isPresent()
                ? Optional.of(trial.run(LineSearch.rounded(ruleStep.getAsDouble()), leapfrogs))
                : Optional.empty();
        String reason = best.isPresent()
                ? "it needs the least work of the " + tried.size() + " settings tried"
                : whyNone(trial, tried);
        return new Tuning(
                objective, best, reason, aim, rule, tried, Evidence.NUMERICAL, false, notes(trial, tried, best));
    }

    /** A mass only rescales the step, so the search runs without it and its steps are then divided. */
    public static Tuning underMass(
            Survey survey,
            SamplerFamily family,
            Objective objective,
            double inverseMass,
            Workers workers,
            Progress progress) {
        double scale = Math.sqrt(inverseMass);
        OptionalDouble fixed = family.step().isPresent()
                ? OptionalDouble.of(scale * family.step().getAsDouble())
                : family.step();
        Tuning plain =
                of(survey, new SamplerFamily(family.kind(), fixed, family.leapfrogs()), objective, workers, progress);
        UnaryOperator<Setting> divided = found -> {
            double step = family.step().orElse(LineSearch.rounded(found.step() / scale));
            return new Setting(
                    family.with(step, found.leapfrogs()),
                    step,
                    found.leapfrogs(),
                    found.acceptance(),
                    found.figure(),
                    found.work(),
                    found.workError(),
                    found.resonant());
        };
        List<Setting> tried = plain.tried().stream().map(divided).toList();
        Optional<Setting> best = plain.best().map(divided);
        List<String> notes = new ArrayList<>(plain.notes());
        if (best.isPresent()) {
            notes.removeAll(
                    cautions(family, objective, plain.tried(), plain.best().orElseThrow()));
            notes.addAll(cautions(family, objective, tried, best.get()));
        }
        return new Tuning(
                objective,
                best,
                plain.reason(),
                plain.ruleAcceptance(),
                plain.rule().map(divided),
                tried,
                plain.evidence(),
                false,
                notes);
    }

    /** What the analysis itself says of a middling setting. */
    private static String whyNone(LineTrial trial, List<Setting> tried) {
        Setting typical = tried.stream()
                .min(Comparator.comparingDouble(s -> Math.abs(s.acceptance() - 0.8)))
                .orElseThrow();
        LineChain chain = trial.chain(typical.step(), typical.leapfrogs());
        String why;
        if (trial.objective() instanceof Objective.Burnin burnin) {
            why = BurninAnalysis.of(chain, burnin.start(), burnin.tolerance())
                    .burnin()
                    .reason();
        } else if (trial.objective() instanceof Objective.Precision precision) {
            why = RunLengthAnalysis.of(chain, precision.observable(), RunGoal.DEFAULT)
                    .reason();
        } else
            why = TuningFigures.obstacle(chain).map(Object::toString).orElse("its rate cannot be told from 1")
                    + "; the objective burnin needs no rate";
        return "no setting could be judged: at " + typical.sampler() + ", " + why;
    }

    private static List<String> notes(LineTrial trial, List<Setting> tried, Optional<Setting> best) {
        List<String> notes = new ArrayList<>();
        if (best.isEmpty()) return notes;
        Setting chosen = best.get();
        LineChain chain = trial.chain(chosen.step(), chosen.leapfrogs());
        TuningFigures.obstacle(chain)
                .ifPresent(why -> notes.add("The best setting has no geometric rate, because " + why + "."));
        notes.addAll(cautions(trial.family(), trial.objective(), tried, chosen));
        return notes;
    }

    /** What a user should know of a best setting, in any space. */
    static List<String> cautions(SamplerFamily family, Objective objective, List<Setting> tried, Setting chosen) {
        List<String> notes = new ArrayList<>();
        if (family.kind() == SamplerFamily.Kind.ULA && !(objective instanceof Objective.Burnin)) {
            notes.add("This objective ignores ULA's bias, which grows with the step; the objective burnin counts it.");
        }
        tried.stream()
                .filter(Setting::resonant)
                .min(Comparator.comparingDouble(s -> s.work().orElse(Double.POSITIVE_INFINITY)))
                .ifPresent(resonant -> notes.add("Resonance: " + resonant.sampler() + " accepts "
                        + Math.round(100 * resonant.acceptance())
                        + "% of its moves, yet in some direction lands near where it began or"
                        + " near the mirror image, which no acceptance rule sees. Such settings were passed over."));
        List<Setting> row =
                tried.stream().filter(s -> s.leapfrogs() == chosen.leapfrogs()).toList();
        int index = row.indexOf(chosen);
        if (row.size() > 1 && (index == 0 || index + 1 == row.size())) {
            notes.add(
                    "The best step is at the end of the range that was tried, so one beyond it may do as well or better.");
        } else if (row.size() > 1 && Double.isInfinite(LineSearch.cost(row.get(index + 1)))) {
            Setting next = row.get(index + 1);
            notes.add("A step just above the best, " + next.sampler() + ", " + flaw(next));
        }
        return notes;
    }

    private static String flaw(Setting setting) {
        if (setting.resonant()) return "resonates; leave a margin.";
        if (!setting.sampler().adjusted())
            return "has no figure for this objective, as when the chain diverges; leave a margin.";
        return "has no figure for this objective, as when the chain can stick in a tail. Longer steps may"
                + " still do far better in the bulk, and barker sticks less than mala or hmc.";
    }
}
