package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.WarmupReason;
import org.mixrate.result.NutsWarmup;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.Sample;

/** Repeats of Stan's warm-up from one start: the kernel of a typical one, where they end, and whether any fails. */
public final class Warmups {
    /** Each chain makes so many draws after its warm-up, by which {@link ChainFailures} judges it. */
    private static final int DRAWS = 250;

    /** Fewer end states say too little of how the burn-in varies among them. Chosen by judgement. */
    private static final int FEWEST_ENDS = 16;

    /** The warm-ups get an eighth of the budget, or up to half for these gradients: 64 chains with paths of 40 leapfrogs. */
    private static final long TYPICAL_COST = 3_200_000;

    public final NutsWarmup summary;

    /** What qualifies every answer about the kernel. */
    public final List<Reason> notes = new ArrayList<>();

    /** Why the kernel is not that of a sound run. */
    public final Optional<Reason> doubt;

    /** Why the {@link #ends} do not stand for those of all runs. */
    public final Optional<Reason> obstacle;

    /** Where the warm-ups that did not fail ended. */
    public final List<double[]> ends;

    public Warmups(PooledModel model, Mass.Named metric, int maxDepth, Start start, Reference pilot, Budget whole) {
        Budget budget = whole.on(Budget.Part.WARMUP).within("Stan's warm-up");
        NutsSettings settings = NutsSettings.DEFAULT
                .withMetric(metric)
                .withMaxDepth(maxDepth)
                .withDraws(DRAWS * NutsSettings.DEFAULT.chains());
        long usual = Math.max(budget.evaluations() / 8, Math.min(budget.evaluations() / 2, TYPICAL_COST));
        Replicates runs = new Replicates(model, settings, start, Replicates.ENOUGH, usual, budget);
        int count = runs.chains.size();
        Reason limit = CommonReason.BUDGET.of(budget.evaluations(), "gradients");
        Optional<RunCheck.Failures> failures = Optional.empty();
        List<StanChain> sound = List.of();
        if (runs.isDecided()) {
            Map<Integer, Failure> failed = failed(runs, pilot);
            failures = Optional.of(ChainFailures.count(count, failed.values()));
            sound = IntStream.range(0, count)
                    .filter(i -> !failed.containsKey(i))
                    .mapToObj(runs.chains::get)
                    .toList();
        }
        Optional<Reason> fault = failures.isEmpty()
                ? Optional.of(WarmupReason.WARMUPS_OVER_BUDGET.of(limit))
                : failures.filter(found -> found.count() > 0)
                        .map(ChainFailures::reason)
                        .map(WarmupReason.WARMUPS_FAIL::of);
        WarmupReason note = sound.isEmpty() ? WarmupReason.WARMUP_UNFINISHED : WarmupReason.ONLY_SOUND_WARMUPS;
        fault.map(note::of).ifPresent(notes::add);
        doubt = sound.isEmpty() ? fault : Optional.empty();
        obstacle = fault.isEmpty() && count < FEWEST_ENDS
                ? Optional.of(WarmupReason.TOO_FEW_WARMUPS.of(limit, count, FEWEST_ENDS))
                : fault;
        ends = sound.stream()
                .map(chain -> chain.warmupStates.get(chain.warmupStates.size() - 1))
                .toList();
        double divergent = sound.stream()
                .mapToDouble(chain -> chain.mean(draw -> draw.diverged() ? 1 : 0))
                .average()
                .orElse(0);
        if (divergent > Sample.MOST_DIVERGENT) notes.add(WarmupReason.DIVERGENCES_AFTER_WARMUP.of(100 * divergent));
        List<StanChain> byStep = new ArrayList<>(sound.isEmpty() ? runs.chains : sound);
        byStep.sort(Comparator.comparingDouble(chain -> chain.step));
        if (!sound.isEmpty())
            notes.add(WarmupReason.ONE_TYPICAL_WARMUP.of(byStep.get(0).step, byStep.get(byStep.size() - 1).step));
        StanChain typical = byStep.get(byStep.size() / 2);
        summary = new NutsWarmup(typical.step, metric, typical.metric, count, failures);
    }

    /** By the index of the chain. Paths that are cut short in most chains belong to the kernel, and are no failure. */
    private Map<Integer, Failure> failed(Replicates runs, Reference pilot) {
        Map<Integer, Failure> failed = new TreeMap<>();
        if (runs.complete().isEmpty()) {
            for (StanChain chain : runs.chains) failed.put(failed.size(), chain.error.orElse(Failure.SLOW));
            return failed;
        }
        failed.putAll(new ChainFailures(runs.ended(), new ReferenceLaw(pilot, runs.complete())).failed);
        if (2 * Collections.frequency(failed.values(), Failure.DEPTH_LIMIT) > runs.chains.size()) {
            failed.values().removeIf(Failure.DEPTH_LIMIT::equals);
            notes.add(WarmupReason.DEPTH_LIMIT_AFTER_WARMUP.of(runs.settings.maxDepth()));
        }
        return failed;
    }
}
