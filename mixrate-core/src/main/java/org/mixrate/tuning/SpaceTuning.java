package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.coupling.Study;
import org.mixrate.coupling.decay.Care;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.result.Evidence;
import org.mixrate.result.Tuning;
import org.mixrate.result.Tuning.Setting;

/** The best settings of a sampler family in R^d, beside the acceptance rule's. The leaders of a rough search are measured again. */
public final class SpaceTuning {
    private static final int FINALISTS = 3;

    private final SpaceTrial trial;
    private final SpaceSearch search;
    private final OptionalDouble aim;
    private final List<String> notes = new ArrayList<>();
    private final List<Setting> finalists = new ArrayList<>();
    private Optional<Setting> rule = Optional.empty();

    private SpaceTuning(SpaceTrial trial) {
        this.trial = trial;
        search = new SpaceSearch(trial);
        aim = trial.family().step().isPresent()
                ? OptionalDouble.empty()
                : AcceptanceRule.inSpace(trial.family().kind());
    }

    public static Tuning of(Study study, Start fallback, SamplerFamily family, Objective objective, Effort effort) {
        Start start =
                fallback.equals(Start.DEFAULT) && objective instanceof Objective.Burnin goal ? goal.start() : fallback;
        SpaceTuning tuning =
                new SpaceTuning(new SpaceTrial(study, start, family, objective, effort.on(Effort.Part.TUNING)));
        try {
            Reference reference = study.pilot(start, effort).reference();
            tuning.notes.addAll(reference.notes());
            if (reference.doubt().isPresent())
                return tuning.describe(reference.doubt().get(), false);
            tuning.run();
            return tuning.describe("no setting could be judged: " + tuning.search.obstacle, false);
        } catch (Effort.Stopped stopped) {
            if (tuning.finalists.isEmpty()) Search.cheapest(tuning.search.tried).ifPresent(tuning.finalists::add);
            return tuning.describe(Effort.Stopped.REASON, true);
        }
    }

    private void run() {
        search.run();
        if (search.spent() >= 1)
            notes.add("The search ended at its budget, so a setting that was not tried may do better.");
        List<Setting> ranked = new ArrayList<>(search.tried);
        ranked.removeIf(setting -> Double.isInfinite(Search.cost(setting)));
        ranked.sort(Comparator.comparingDouble(Search::cost));
        for (int i = 0; i < ranked.size() && i < 3 * FINALISTS; i++) {
            // A leader may fail the closer look, and the next then gets its turn.
            boolean settled = Search.cheapest(finalists).isPresent();
            if (search.spent() > (settled ? 1.5 : 3)) break;
            if (settled
                    && Search.cost(ranked.get(i))
                            > Search.cost(Search.cheapest(finalists).get()) * (i < FINALISTS ? 1.2 : 0.9)) break;
            finalists.add(remeasure(ranked.get(i).step(), ranked.get(i).leapfrogs()));
        }
        Optional<Setting> best = Search.cheapest(finalists);
        if (aim.isEmpty() || best.isEmpty()) return;
        int leapfrogs = best.get().leapfrogs();
        OptionalDouble step = SpaceSearch.stepFor(aim.getAsDouble(), trial, leapfrogs);
        if (step.isEmpty()) return;
        double rounded = SpaceSearch.rounded(step.getAsDouble());
        rule = Optional.of(rounded == best.get().step() ? best.get() : remeasure(rounded, leapfrogs));
        finalists.add(rule.get());
    }

    private Setting remeasure(double step, int leapfrogs) {
        SpaceTrial.Outcome outcome =
                trial.run(step, leapfrogs, Care.CLOSE, trial.effort().budget() / 2);
        if (!outcome.reason().isEmpty())
            search.obstacle = "at " + outcome.setting().sampler() + ", " + outcome.reason();
        search.tried.removeIf(setting -> setting.step() == step && setting.leapfrogs() == leapfrogs);
        search.tried.add(outcome.setting());
        return outcome.setting();
    }

    private Tuning describe(String whyNone, boolean partial) {
        List<Setting> tried = new ArrayList<>(search.tried);
        tried.sort(Comparator.comparingInt(Setting::leapfrogs).thenComparingDouble(Setting::step));
        Optional<Setting> best = Search.cheapest(finalists);
        if (best.isPresent()) {
            notes.addAll(TuningAnalysis.cautions(trial.family(), trial.objective(), tried, best.get()));
            if (best.get().sampler().followsGradient() && !(trial.objective() instanceof Objective.Burnin)) {
                notes.add(
                        "This objective judges chains that have reached the target. From a far start the setting may stick;"
                                + " the objective burnin counts that.");
            }
            ties(tried, best.get()).ifPresent(notes::add);
        }
        String reason =
                best.isPresent() ? "it needs the least work of the " + tried.size() + " settings tried" : whyNone;
        return new Tuning(trial.objective(), best, reason, aim, rule, tried, Evidence.ESTIMATED, partial, notes);
    }

    private static Optional<String> ties(List<Setting> tried, Setting best) {
        List<String> tied = tried.stream()
                .filter(other -> !other.equals(best)
                        && Search.cost(other) - Search.cost(best)
                                < Math.hypot(
                                        other.workError().orElse(0),
                                        best.workError().orElse(0)))
                .sorted(Comparator.comparingDouble(Search::cost))
                .map(other -> other.sampler().toString())
                .toList();
        if (tied.isEmpty()) return Optional.empty();
        return Optional.of("Within the simulation's error, " + tied.get(0)
                + (tied.size() > 1 ? " and " + (tied.size() - 1) + " more" : "") + " may do as well.");
    }
}
