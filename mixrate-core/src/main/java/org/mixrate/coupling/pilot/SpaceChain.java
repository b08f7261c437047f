package org.mixrate.coupling.pilot;

import java.util.Optional;
import org.mixrate.chain.Sampler;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Density;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Numbers;

/**
 * A chain in R^d, with draws from the law that it is meant to reach.
 *
 * @param sampler missing for a written update
 */
public record SpaceChain(Kernel kernel, Optional<Sampler> sampler, Reference reference) {
    public static SpaceChain of(Density density, Whitening whitening, Sampler sampler, Reference reference) {
        return new SpaceChain(SampledKernel.of(density, whitening, sampler), Optional.of(sampler), reference);
    }

    /** The same with draws of its own, if the pilot's are in doubt and it mixes where the pilot did not. */
    public SpaceChain settled(Effort effort) {
        boolean improper = reference.tail().filter(Tail::isImproper).isPresent();
        if (reference.doubt().isEmpty() || improper || sampler.isEmpty() || isBiased()) return this;
        return new SpaceChain(kernel, sampler, Settling.after(reference, kernel, Settling.LONGEST_STRIDE / 4, effort));
    }

    /** The same with draws from the law that it does reach, which for a biased chain is not the target. */
    public SpaceChain stationary(Effort effort) {
        if (!isBiased() || reference.doubt().isPresent()) return this;
        return new SpaceChain(kernel, sampler, Settling.ofBiased(reference, kernel, effort));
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
    public Crew crew(int chains, Effort effort) {
        return new Crew(reference.draws().pick(chains), effort);
    }

    /** What a step evaluates, in the plural. */
    public String evaluations() {
        if (sampler.isEmpty()) return "steps";
        return sampler.get().gradients() > 0 ? "gradients" : "densities";
    }

    /** Such as "the budget of 6,000,000 gradients". */
    public String budget(Effort effort) {
        return "the budget of " + Numbers.count(effort.budget()) + " " + evaluations();
    }

    public String describe(double[] x) {
        return Reference.describe(kernel, reference.moments(), x);
    }
}
