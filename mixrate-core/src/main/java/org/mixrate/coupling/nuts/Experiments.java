package org.mixrate.coupling.nuts;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.decay.SpaceRunLengthAnalysis;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;

/** Runs and judges settings of NUTS on one model, each with fresh random numbers. */
final class Experiments {

    private final PooledModel model;
    private final Start start;
    private final ReferenceLaw reference;
    private final long usual;
    private final Budget budget;

    /** By name, why a parameter's bias cannot be given in its own standard deviations. */
    final Map<String, Reason> withoutVariance;

    private int count;

    /** {@code usual} is about the number of gradients for one setting. */
    Experiments(PooledModel model, Start start, ReferenceLaw reference, long usual, Budget budget) {
        this.model = model;
        this.start = start;
        this.reference = reference;
        this.usual = usual;
        this.budget = budget;
        SpaceKernel states = model.states();
        withoutVariance = states.isTransformed() && reference.isIndependent()
                ? SpaceRunLengthAnalysis.withoutVariance(
                        new SpaceChain(states, reference.pilot),
                        budget.branch(-1).withBudget(usual))
                : Map.of();
    }

    PooledModel model() {
        return model;
    }

    long usual() {
        return usual;
    }

    long spent() {
        return budget.spent().get();
    }

    /**
     * Up to so many chains for about {@code usual} gradients, with all their draws if those fit. Empty unless {@code most}
     * gradients pay for a whole run, and most chains finish.
     */
    Optional<Assessment> assess(NutsSettings settings, int chains, long usual, long most) {
        Budget own = budget.branch(++count)
                .withBudget(most)
                .within("trying a warm-up of " + settings.warmup() + " with the " + settings.metric() + " metric");
        Replicates runs =
                new Replicates(model, settings, start, chains, settings.drawsPerChain(), usual, own, any -> false);
        if (!runs.isDecided() || runs.complete().isEmpty() || runs.chains.size() < Replicates.FEWEST)
            return Optional.empty();
        return Optional.of(new Assessment(model, runs.ended(), reference, budget.workers()));
    }

    /**
     * Without an independent reference nothing tells which parameters have a variance, so only coordinates count. There is
     * then no figure if the chains may all miss the same part of the posterior: if they have a fault, have not mixed,
     * or miss a known mode.
     */
    Optional<RunCheck.Bias> bias(Assessment found) {
        if (!reference.isIndependent()
                && (found.fault().isPresent()
                        || !found.hasMixed()
                        || found.runs.complete().stream().anyMatch(reference::hasModeMissedBy)))
            return Optional.empty();
        Set<String> plain = Set.copyOf(model.model().labels());
        List<String> parameters = model.model().parameters().stream()
                .filter(name ->
                        reference.isIndependent() && !withoutVariance.containsKey(name) && !plain.contains(name))
                .toList();
        return Optional.of(StartupBias.of(
                        model, parameters, found.runs, found.failures.failed.keySet(), reference, budget))
                .filter(bias -> Double.isFinite(bias.upper()));
    }
}
