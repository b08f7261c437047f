package org.mixrate.chain;

/** A way of moving, with its settings. Immutable; {@code toString} gives it as the command line writes it. */
public interface Sampler {
    /** The chain that this sampler runs on a target. */
    default Chain on(Target target) {
        return new Chain(target, this);
    }

    /** Whether proposals face the Metropolis test, which makes the chain reversible with respect to the target. */
    boolean adjusted();

    /** How many gradients of the target one step costs. */
    int gradients();

    /** A new proposal, which owns its scratch space and serves one thread. */
    Proposal proposal(Target.Evaluator target);
}
