package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Sampler;

/** Samplers side by side on one target, by any method. */
public interface ComparisonResult extends Result {
    /** In the order given. A partial result lacks those that were not reached. */
    List<? extends Candidate> samplers();

    /** One sampler's figures, per step. */
    interface Candidate {
        Sampler sampler();

        RateResult rate();

        /** From the default start to the default tolerance. */
        OptionalLong burninSteps();

        /** Of the parameter where it is largest. */
        Optional<Estimate> autocorrelationTime();

        /** The work of one step: its gradients, or one density if it needs none. */
        default int workPerStep() {
            return Math.max(1, sampler().gradients());
        }

        /** A rate for one step of this sampler, as a rate for one unit of work. */
        default OptionalDouble perWork(OptionalDouble perStep) {
            return perStep.isPresent()
                    ? OptionalDouble.of(Math.pow(perStep.getAsDouble(), 1.0 / workPerStep()))
                    : perStep;
        }

        /** The factor by which one unit of work shrinks the bound on the distance. */
        default OptionalDouble ratePerWork() {
            return perWork(rate().rate());
        }
    }
}
