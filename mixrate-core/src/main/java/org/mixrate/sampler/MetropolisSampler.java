package org.mixrate.sampler;

import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;

/** A sampler that makes one proposal and puts it to the Metropolis–Hastings test, which is written for it. */
public interface MetropolisSampler extends Sampler {

    /** A new proposal for up to that many lanes. */
    Proposal proposal(Model.Evaluator model, int dimension, int lanes);

    @Override
    default Kernel kernel(Model.Evaluator model, int dimension, int lanes) {
        return new Metropolis(proposal(model, dimension, lanes), adjusted(), gradients() > 0, dimension, lanes);
    }

    @Override
    default boolean reversible() {
        return true;
    }
}
