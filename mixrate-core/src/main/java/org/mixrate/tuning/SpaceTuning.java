package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.coupling.PosteriorRuns;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/**
 * The best settings of a sampler family in R^d, beside the acceptance rule's. The leaders of a rough search are measured
 * again to choose among them. The least of several noisy figures is too small, so the choice and the rule's setting are
 * then measured a third time, on random numbers that had no part in choosing.
 */
public final class SpaceTuning {
    private static final int FINALISTS = 3;
    private static final int MOST_RULE_LEAPFROGS = 64;

    /** A leader gets a closer look if its rough cost is within this factor of the best finalist's, by judgement. */
    private static final double FINALIST_COST = 1.2;

    /** A setting that ranks below the leaders must be within this factor. */
    private static final double LATECOMER_COST = 0.9;

    private final SpaceTrial trial;
    private final SpaceSearch search;
    private final OptionalDouble aim;
    private final List<Reason> notes = new ArrayList<>();
    private final List<Setting> finalists = new ArrayList<>();
    private Optional<Setting> best = Optional.empty();
    private Optional<Setting> rule = Optional.empty();

    /** The random numbers of the last measurement. The search has 0, and its leaders 1. */
    private int noise = 1;

    private SpaceTuning(SpaceTrial trial) {
        this.trial = trial;
        search = new SpaceSearch(trial);
        aim = trial.family().step().isPresent()
                ? OptionalDouble.empty()
                : trial.family().kind().customaryAcceptance(false);
    }

    public static Tuning of(
            PosteriorRuns study, Start fallback, SamplerFamily family, Objective objective, Budget budget) {
        Start start = start(fallback, objective);
        SpaceTuning tuning = new SpaceTuning(
                new SpaceTrial(study, start, family, objective, Map.of(), budget.on(Budget.Part.TUNING)));
        try {
            Reference reference = study.pilot(start, budget).reference();
            if (reference.doubt().isEmpty()) tuning = new SpaceTuning(tuning.trial.screened());
            tuning.notes.addAll(reference.notes());
            for (Map.Entry<String, Reason> other : tuning.trial.leftOut().entrySet())
                tuning.notes.add(TuningReason.JUDGED_WITHOUT_PARAMETER.of(other.getKey(), other.getValue()));
            if (reference.doubt().isPresent())
                return tuning.describe(reference.doubt().get(), false);
            tuning.run();
            return tuning.describe(tuning.search.obstacle.orElse(TuningReason.EVERY_SETTING_RESONATES.of()), false);
        } catch (Budget.Stopped stopped) {
            if (tuning.best.isEmpty()) tuning.best = LineSearch.cheapest(tuning.finalists);
            if (tuning.best.isEmpty()) tuning.best = LineSearch.cheapest(tuning.search.tried);
            return tuning.describe(CommonReason.INTERRUPTED.of(), true);
        }
    }

    /** The member that the acceptance rule picks. An HMC whose path is free gets a quarter turn of the widest direction. */
    public static Optional<Sampler> byAcceptance(
            PosteriorRuns study, Start fallback, SamplerFamily family, Objective objective, Budget budget) {
        SpaceTrial trial = new SpaceTrial(
                study, start(fallback, objective), family, objective, Map.of(), budget.on(Budget.Part.TUNING));
        OptionalDouble aim = family.kind().customaryAcceptance(false);
        if (aim.isEmpty()) return Optional.empty();
        int leapfrogs = family.leapfrogs().orElse(1);
        try {
            OptionalDouble step = SpaceSearch.stepFor(aim.getAsDouble(), trial, leapfrogs);
            if (step.isPresent()
                    && family.kind().hasLeapfrogs()
                    && family.leapfrogs().isEmpty()) {
                double needed = Math.ceil(Math.PI / 2 * trial.widest() / step.getAsDouble());
                leapfrogs = (int) Math.max(1, Math.min(MOST_RULE_LEAPFROGS, needed));
                step = SpaceSearch.stepFor(aim.getAsDouble(), trial, leapfrogs);
            }
            return step.isEmpty()
                    ? Optional.empty()
                    : Optional.of(family.with(SpaceSearch.rounded(step.getAsDouble()), leapfrogs));
        } catch (Budget.Stopped stopped) {
            return Optional.empty();
        }
    }

    private static Start start(Start fallback, Objective objective) {
        return fallback.equals(Start.DEFAULT) && objective instanceof Objective.Burnin goal ? goal.start() : fallback;
    }

    private void run() {
        search.run();
        if (search.spent() >= 1) notes.add(TuningReason.SEARCH_ENDED_AT_BUDGET.of());
        List<Setting> ranked = new ArrayList<>(search.tried);
        ranked.removeIf(setting -> Double.isInfinite(LineSearch.cost(setting)));
        ranked.sort(Comparator.comparingDouble(LineSearch::cost));
        for (int i = 0; i < ranked.size() && i < 3 * FINALISTS; i++) {
            // A leader may fail the closer look, and the next then gets its turn.
            boolean settled = LineSearch.cheapest(finalists).isPresent();
            if (search.spent() > (settled ? 1.5 : 3)) break;
            if (settled
                    && LineSearch.cost(ranked.get(i))
                            > LineSearch.cost(LineSearch.cheapest(finalists).get())
                                    * (i < FINALISTS ? FINALIST_COST : LATECOMER_COST)) break;
            finalists.add(remeasure(ranked.get(i).step(), ranked.get(i).leapfrogs(), Precision.CLOSE));
        }
        while (best.isEmpty() && LineSearch.cheapest(finalists).isPresent()) {
            Setting leader = LineSearch.cheapest(finalists).get();
            finalists.remove(leader);
            best = LineSearch.cheapest(List.of(confirm(leader.step(), leader.leapfrogs())));
        }
        if (aim.isEmpty() || best.isEmpty()) return;
        Setting leader = best.get();
        OptionalDouble step = SpaceSearch.stepFor(aim.getAsDouble(), trial, leader.leapfrogs());
        if (step.isEmpty()) return;
        double rounded = SpaceSearch.rounded(step.getAsDouble());
        Setting usual = rounded == leader.step() ? leader : confirm(rounded, leader.leapfrogs());
        rule = Optional.of(usual);
        // To take the lesser of two figures that agree would be to choose by luck again.
        if (usual.beats(leader) && !usual.resonant()) best = rule;
    }

    private Setting confirm(double step, int leapfrogs) {
        noise++;
        return remeasure(step, leapfrogs, Precision.FULL);
    }

    private Setting remeasure(double step, int leapfrogs, Precision precision) {
        SpaceTrial.Outcome outcome =
                trial.run(step, leapfrogs, precision, noise, trial.budget().evaluations() / 2);
        if (outcome.obstacle().isPresent()) search.obstacle = outcome.obstacle();
        search.tried.removeIf(setting -> setting.step() == step && setting.leapfrogs() == leapfrogs);
        search.tried.add(outcome.setting());
        return outcome.setting();
    }

    private Tuning describe(Reason whyNone, boolean partial) {
        List<Setting> tried = new ArrayList<>(search.tried);
        tried.sort(Comparator.comparingInt(Setting::leapfrogs).thenComparingDouble(Setting::step));
        if (best.isPresent()) {
            notes.addAll(Cautions.on(trial.objective(), tried, best.get()));
            if (best.get().sampler().followsGradient() && !(trial.objective() instanceof Objective.Burnin))
                notes.add(TuningReason.OBJECTIVE_IGNORES_START.of());
            ties(finalists, best.get()).ifPresent(notes::add);
        }
        Reason reason = best.isPresent() ? TuningReason.NO_SETTING_BETTER.of(tried.size()) : whyNone;
        return new Tuning(trial.objective(), best, reason, aim, rule, tried, Evidence.ESTIMATED, partial, notes);
    }

    private static Optional<Reason> ties(List<Setting> others, Setting best) {
        List<Sampler> tied = others.stream()
                .filter(other -> !other.sampler().equals(best.sampler())
                        && Double.isFinite(LineSearch.cost(other))
                        && !best.beats(other))
                .sorted(Comparator.comparingDouble(LineSearch::cost))
                .map(Setting::sampler)
                .toList();
        if (tied.isEmpty()) return Optional.empty();
        return Optional.of(
                tied.size() == 1
                        ? TuningReason.SETTING_TIED.of(tied.get(0))
                        : TuningReason.SETTINGS_TIED.of(tied.get(0), tied.size() - 1));
    }
}
