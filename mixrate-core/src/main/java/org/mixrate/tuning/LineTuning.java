package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.line.BurninAnalysis;
import org.mixrate.line.LineChain;
import org.mixrate.line.RunLengthAnalysis;
import org.mixrate.line.TuningFigures;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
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
        OptionalDouble aim = family.step().isPresent()
                ? OptionalDouble.empty()
                : family.kind().customaryAcceptance(true);
        int leapfrogs = best.map(Setting::leapfrogs).orElse(family.leapfrogs().orElse(1));
        OptionalDouble ruleStep = aim.isPresent() ? AcceptanceRule.stepFor(aim.getAsDouble(), trial, leapfrogs) : aim;
        Optional<Setting> rule = ruleStep.isPresent()
                ? Optional.of(trial.run(LineSearch.rounded(ruleStep.getAsDouble()), leapfrogs))
                : Optional.empty();
        Reason reason = best.isPresent() ? TuningReason.LEAST_WORK.of(tried.size()) : whyNone(trial, tried);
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
        List<Reason> notes = new ArrayList<>(plain.caveats());
        if (best.isPresent()) {
            notes.removeAll(Cautions.on(objective, plain.tried(), plain.best().orElseThrow()));
            notes.addAll(Cautions.on(objective, tried, best.get()));
        }
        return new Tuning(
                objective,
                best,
                plain.cause(),
                plain.ruleAcceptance(),
                plain.rule().map(divided),
                tried,
                plain.evidence(),
                false,
                notes);
    }

    /** The member that the acceptance rule picks, under a mass with this inverse. */
    public static Optional<Sampler> byAcceptance(Survey survey, SamplerFamily family, double inverseMass) {
        OptionalDouble aim = family.kind().customaryAcceptance(true);
        if (aim.isEmpty()) return Optional.empty();
        int leapfrogs = family.leapfrogs().orElse(1);
        LineTrial trial = new LineTrial(survey, family, new Objective.Rate());
        return AcceptanceRule.stepFor(aim.getAsDouble(), trial, leapfrogs).stream()
                .mapToObj(step -> family.with(LineSearch.rounded(step / Math.sqrt(inverseMass)), leapfrogs))
                .findAny();
    }

    /** What the analysis itself says of a middling setting. */
    private static Reason whyNone(LineTrial trial, List<Setting> tried) {
        Setting typical = tried.stream()
                .min(Comparator.comparingDouble(s -> Math.abs(s.acceptance() - 0.8)))
                .orElseThrow();
        LineChain chain = trial.chain(typical.step(), typical.leapfrogs());
        if (trial.objective() instanceof Objective.Burnin goal) {
            Reason cause = BurninAnalysis.of(chain, goal.start(), goal.tolerance())
                    .burnin()
                    .cause();
            return TuningReason.NO_SETTING_JUDGED.of(typical.sampler(), cause);
        }
        if (trial.objective() instanceof Objective.Precision goal) {
            Reason cause = RunLengthAnalysis.of(chain, goal.observable(), RunGoal.DEFAULT)
                    .cause();
            return TuningReason.NO_SETTING_JUDGED.of(typical.sampler(), cause);
        }
        return TuningReason.NO_SETTING_HAS_RATE.of(
                typical.sampler(), TuningFigures.obstacle(chain).orElse(TuningReason.SETTING_RATE_NEAR_ONE.of()));
    }

    private static List<Reason> notes(LineTrial trial, List<Setting> tried, Optional<Setting> best) {
        List<Reason> notes = new ArrayList<>();
        if (best.isEmpty()) return notes;
        Setting chosen = best.get();
        LineChain chain = trial.chain(chosen.step(), chosen.leapfrogs());
        TuningFigures.obstacle(chain).ifPresent(why -> notes.add(TuningReason.BEST_HAS_NO_RATE.of(why)));
        notes.addAll(Cautions.on(trial.objective(), tried, chosen));
        return notes;
    }
}
