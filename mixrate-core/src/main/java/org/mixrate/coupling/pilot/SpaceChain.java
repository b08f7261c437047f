package org.mixrate.coupling.pilot;

import java.util.Optional;
import org.mixrate.chain.Sampler;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;

/**
 * A chain in R^d, with draws from the law that it is meant to reach.
 *
 * @param sampler missing for a written update
 */
public record SpaceChain(SpaceKernel kernel, Optional<Sampler> sampler, Reference reference) {
    public static SpaceChain of(
            PooledModel density, Whitening whitening, Sampler sampler, Reference reference, Budget budget) {
        SampledKernel kernel = SampledKernel.of(density, whitening, sampler)
                .measured(reference.draws().pick(1024), budget);
        return new SpaceChain(kernel, Optional.of(sampler), reference);
    }

    /** The same with draws of its own, if the pilot's are in doubt and it mixes where the pilot did not. */
    public SpaceChain settled(Budget budget) {
        boolean improper = reference.tail().filter(HeavyTail::isImproper).isPresent();
        if (reference.doubt().isEmpty() || improper || sampler.isEmpty() || isBiased()) return this;
        return new SpaceChain(
                kernel, sampler, Equilibration.after(reference, kernel, Equilibration.LONGEST_STRIDE / 4, budget));
    }

    /** The same with draws from the law that it does reach, which for a biased chain is not the target. */
    public SpaceChain stationary(Budget budget) {
        if (!isBiased() || reference.doubt().isPresent()) return this;
        return new SpaceChain(kernel, sampler, Equilibration.ofBiased(reference, kernel, budget));
    }

    public boolean isBiased() {
        return sampler.isPresent() && !sampler.get().adjusted();
    }

    /** Whether its moves face the Metropolis test. */
    public boolean isMetropolis() {
        return sampler.isPresent() && sampler.get().adjusted();
    }

    /** Whether the chain satisfies detailed balance, or for ULA nearly does. */
    public boolean isReversible() {
        return sampler.isPresent();
    }

    /** Chains that start at draws of the reference. */
    public Ensemble ensemble(int chains, Budget budget) {
        return new Ensemble(reference.draws().pick(chains), budget);
    }

    /** What a step evaluates, in the plural. */
    public String evaluations() {
        if (sampler.isEmpty()) return "steps";
        return sampler.get().gradients() > 0 ? "gradients" : "densities";
    }

    /** Such as "the budget of 6,000,000 gradients". */
    public Reason limit(Budget budget) {
        return CommonReason.BUDGET.of(budget.evaluations(), evaluations());
    }

    public String describe(double[] x) {
        return Reference.describe(kernel, reference.moments(), x);
    }
}
