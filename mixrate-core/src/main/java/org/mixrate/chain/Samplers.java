package org.mixrate.chain;

import org.mixrate.sampler.AdaptedNuts;
import org.mixrate.sampler.Independence;
import org.mixrate.sampler.Nuts;

/** The built-in samplers. Below, ξ is standard normal and ∇ is the gradient of the log density at x. */
public final class Samplers {
    /** The longest HMC trajectory that is analysed. */
    public static final int MOST_LEAPFROGS = 1024;

    private Samplers() {}

    /** Random-walk Metropolis: proposes x + step·ξ. */
    public static Sampler randomWalk(double step) {
        return SamplerFamily.Kind.RWM.with(step, 1);
    }

    /** The Metropolis-adjusted Langevin algorithm: proposes x + step²·∇/2 + step·ξ. */
    public static Sampler mala(double step) {
        return SamplerFamily.Kind.MALA.with(step, 1);
    }

    /** The unadjusted Langevin algorithm: MALA's proposal, always taken. Its stationary law is not the target. */
    public static Sampler ula(double step) {
        return SamplerFamily.Kind.ULA.with(step, 1);
    }

    /** Hamiltonian Monte Carlo: leapfrog steps from fresh momentum ξ, with unit mass. */
    public static Sampler hmc(double step, int leapfrogs) {
        return SamplerFamily.Kind.HMC.with(step, leapfrogs);
    }

    /** Stan's NUTS after Stan's warm-up, which adapts the step and a metric: diagonal, unless a mass is chosen. */
    public static Sampler nuts() {
        return adaptedNuts(Nuts.USUAL_DEPTH);
    }

    /** The same with another limit on the doublings of a path than Stan's 10. */
    public static Sampler adaptedNuts(int maxDepth) {
        return new AdaptedNuts((int) Limit.MAX_DEPTH.require(maxDepth));
    }

    /** Stan's NUTS with a fixed step, and at most so many doublings of a path. */
    public static Sampler nuts(double step, int maxDepth) {
        return new Nuts(Limit.size(step, "nuts's step", "step=0.5"), (int) Limit.MAX_DEPTH.require(maxDepth));
    }

    /** Barker's proposal: x ± step·ξ, plus with probability 1 / (1 + exp(−step·ξ·∇)). */
    public static Sampler barker(double step) {
        return SamplerFamily.Kind.BARKER.with(step, 1);
    }

    /** The independence sampler: proposes from a fixed distribution, wherever the chain is. In R^d it draws each coordinate from it. */
    public static Sampler independence(Distribution proposal) {
        return new Independence(proposal, proposal.density());
    }
}
