package org.mixrate.chain;

import java.util.Optional;
import org.mixrate.sampler.LineProposal;
import org.mixrate.sampler.Proposal;

/** A way of moving, with its settings. Immutable; {@code toString} gives it as the command line writes it. */
public interface Sampler {
    /** The chain that this sampler runs on a target. */
    default Chain.Sampled on(Target target) {
        return new Chain.Sampled(target, this);
    }

    /** Whether proposals face the Metropolis test, which makes the chain reversible with respect to the target. */
    boolean adjusted();

    /** How many gradients of the target one step costs. */
    int gradients();

    /** Whether a move grows with the gradient, so that a stiff tail can throw the chain out. */
    default boolean followsGradient() {
        return false;
    }

    /** The time for which a move follows a Hamiltonian trajectory over several steps; 0 if it does not. */
    default double pathLength() {
        return 0;
    }

    /** The density that it proposes from, if that does not depend on the state. */
    default Optional<Target> proposalDensity() {
        return Optional.empty();
    }

    /** The same for a target on the circle, round which its proposals wrap. */
    default Sampler onCircle() {
        return this;
    }

    /** The same with its step multiplied, if it has one. */
    Sampler stretched(double factor);

    /** On the line, under a mass with this inverse. It keeps its name, and its step is in standard deviations. */
    default Sampler withInverseMass(double variance) {
        return variance == 1 || proposalDensity().isPresent()
                ? this
                : new Rescaled(stretched(Math.sqrt(variance)), toString());
    }

    /** For a sampler without a Metropolis test: one that keeps the target exactly, and moves alike on the same noise. */
    default Sampler exactTwin() {
        return this;
    }

    /** A new proposal, which owns its scratch space and serves one thread. */
    LineProposal proposal(Target.Evaluator target);

    /** The same proposal in R^d, for up to that many lanes. */
    Proposal proposalInSpace(Model.Evaluator model, int dimension, int lanes);
}
