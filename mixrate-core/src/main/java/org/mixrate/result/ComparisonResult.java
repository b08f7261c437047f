package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Sampler;

/** Samplers side by side on one target, by any method. */
public sealed interface ComparisonResult extends Result permits Comparison, SpaceComparison {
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

        /** The work of one step: its gradients, or one density if it needs none. If that varies, it is the mean. */
        default double meanWork() {
            return Math.max(1, sampler().gradients());
        }

        /** The same, rounded. */
        default int workPerStep() {
            return (int) Math.round(meanWork());
        }

        /** A rate for one step of this sampler, as a rate for one unit of work. */
        default OptionalDouble perWork(OptionalDouble perStep) {
            return perStep.isPresent() ? OptionalDouble.of(Math.pow(perStep.getAsDouble(), 1 / meanWork())) : perStep;
        }

        /** The factor by which one unit of work shrinks the bound on the distance. */
        default OptionalDouble ratePerWork() {
            return perWork(rate().rate());
        }
    }
}
