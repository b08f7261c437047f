package org.mixrate.chain;

import org.mixrate.sampler.Independence;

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

    /** Barker's proposal: x ± step·ξ, plus with probability 1 / (1 + exp(−step·ξ·∇)). */
    public static Sampler barker(double step) {
        return SamplerFamily.Kind.BARKER.with(step, 1);
    }

    /** The independence sampler: proposes from a fixed distribution, wherever the chain is. In R^d it draws each coordinate from it. */
    public static Sampler independence(Distribution proposal) {
        return new Independence(proposal, proposal.density());
    }
}
