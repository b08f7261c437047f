package org.mixrate.chain;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.sampler.Kernel;
import org.mixrate.sampler.LineSampler;

/**
 * A way of moving, with its settings. It is immutable, and {@code toString} gives it as the command line writes it.
 *
 * <p>A sampler of your own needs only {@link #kernel} and {@link #gradients}; one with a Metropolis test implements
 * {@link org.mixrate.sampler.MetropolisSampler} instead. The other methods declare what the analyses may assume.
 */
public interface Sampler {

    /** A new kernel for up to that many lanes. The model is in the coordinates that the mass whitens. */
    Kernel kernel(Model.Evaluator model, int dimension, int lanes);

    /**
     * How many gradients of the target one step takes, and 0 if it reads only the density. If the number varies, give a
     * typical one here, and report each step's own in {@link org.mixrate.sampler.StepReport#evaluations}.
     */
    int gradients();

    /** The chain that this sampler runs on a target. */
    default Chain.Sampled on(Target target) {
        return new Chain.Sampled(target, this);
    }

    /** Whether it leaves the target exactly invariant, as a Metropolis test ensures. If not, it needs an {@link #exactTwin}. */
    default boolean adjusted() {
        return true;
    }

    /** Whether it satisfies detailed balance, or for ULA nearly does. Its autocorrelations then bound its rate from below. */
    default boolean reversible() {
        return false;
    }

    /**
     * Whether its moves stay of bounded length where the target is flat. Such a chain has no geometric rate in a tail
     * that is heavier than an exponential (Jarner and Hansen 2000).
     */
    default boolean local() {
        return false;
    }

    /** Whether a move grows with the gradient, so that a stiff tail can throw the chain out. */
    default boolean followsGradient() {
        return false;
    }

    /** The time for which a move follows a Hamiltonian trajectory over a fixed number of steps; 0 if it does not. */
    default double pathLength() {
        return 0;
    }

    /** Its step, if the length of a proposed move is that times the size of a standard normal, at every state. */
    default OptionalDouble normalStep() {
        return OptionalDouble.empty();
    }

    /** The density that it proposes from, if that does not depend on the state. */
    default Optional<Target> proposalDensity() {
        return Optional.empty();
    }

    /** For an unadjusted sampler: one that keeps the target exactly, and moves alike on the same noise. */
    default Sampler exactTwin() {
        if (adjusted()) return this;
        throw new InputException("the bias of " + this + " cannot be measured, since it names no exact twin");
    }

    /** The same for a target on the circle, round which its proposals wrap. That keeps the target only if they are local. */
    default Sampler onCircle() {
        if (local()) return this;
        throw new InputException(
                this + " does not run on the circle, since its moves may depend on where the origin is");
    }

    /** On the line, under a mass with this inverse. It keeps its name, and its step is in standard deviations. */
    default Sampler withInverseMass(double variance) {
        return variance == 1 || proposalDensity().isPresent()
                ? this
                : new Rescaled(LineSampler.of(this).stretched(Math.sqrt(variance)), toString());
    }

    /** The same sampler with a coupling that may suit this dimension better. A burn-in tries both, and keeps the quicker. */
    default Optional<Sampler> otherwiseCoupled(int dimension) {
        return Optional.empty();
    }
}
