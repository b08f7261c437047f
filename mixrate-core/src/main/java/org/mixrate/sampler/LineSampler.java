package org.mixrate.sampler;

import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;

/** A sampler that also gives its proposal on the line with exact derivatives, which quadrature needs.
 * Any other sampler is simulated on a target with one parameter. */
public interface LineSampler extends MetropolisSampler {

    /** Refuses a sampler that has no such form. */
    static LineSampler of(Sampler sampler) {
        if (sampler instanceof LineSampler own) return own;
        throw new InputException(sampler + " has no form for quadrature on the line or the circle;"
                + " on the line it can be simulated, by Posterior.of(target).under(sampler)");
    }

    /** A new proposal, which owns its scratch space and serves one thread. */
    LineProposal lineProposal(Target.Evaluator target);

    /** The sampler that moves x as this one moves x / factor. For most, that is the same with its step multiplied. */
    LineSampler stretched(double factor);
}
