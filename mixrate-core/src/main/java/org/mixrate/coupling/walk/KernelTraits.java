package org.mixrate.coupling.walk;

import org.mixrate.chain.Sampler;
import org.mixrate.sampler.MetropolisSampler;

/**
 * What an analysis may assume of a step. {@link Sampler} defines each of these.
 *
 * @param biased whether it has a target but converges to another law
 * @param metropolis whether it makes one proposal and reports the Metropolis ratio of that
 * @param independent whether its proposals do not depend on the state
 * @param evaluations what a step evaluates, in the plural
 */
public record KernelTraits(
        boolean biased,
        boolean metropolis,
        boolean reversible,
        boolean local,
        boolean independent,
        boolean followsGradient,
        double pathLength,
        String evaluations) {

    /** Nothing is known of a written update. */
    static final KernelTraits WRITTEN = new KernelTraits(false, false, false, false, false, false, 0, "steps");

    static KernelTraits of(Sampler sampler) {
        return new KernelTraits(
                !sampler.adjusted(),
                sampler instanceof MetropolisSampler && sampler.adjusted(),
                sampler.reversible(),
                sampler.local(),
                sampler.proposalDensity().isPresent(),
                sampler.followsGradient(),
                sampler.pathLength(),
                sampler.gradients() > 0 ? "gradients" : "densities");
    }
}
