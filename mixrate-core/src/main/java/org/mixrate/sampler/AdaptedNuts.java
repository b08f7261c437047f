package org.mixrate.sampler;

import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;

/**
 * NUTS with the step and the metric that Stan's warm-up finds. It has no kernel until {@code Posterior.under} has run
 * that warm-up on a model.
 */
public record AdaptedNuts(int maxDepth) implements Sampler {
    @Override
    public Kernel kernel(Model.Evaluator model, int dimension, int lanes) {
        throw new InputException(
                this + " has no step before its warm-up; pass it to Posterior.under, or give it a step");
    }

    /** The least; the warm-up decides how many more. */
    @Override
    public int gradients() {
        return 1;
    }

    @Override
    public Sampler onCircle() {
        throw Nuts.notOnCircle();
    }

    @Override
    public String toString() {
        return maxDepth == Nuts.USUAL_DEPTH ? "nuts" : "nuts(maxdepth=" + maxDepth + ")";
    }
}
