package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.chain.Sampler;
import org.mixrate.reason.Reason;

/** Samplers side by side on one target, in the order given. */
public record Comparison(List<Entry> samplers, Evidence evidence, List<Reason> caveats) implements ComparisonResult {

    public Comparison {
        samplers = List.copyOf(samplers);
        caveats = List.copyOf(caveats);
    }

    /**
     * One sampler, per step.
     *
     * @param acceptance its mean under the target
     * @param burnin from the default start to the default tolerance
     * @param autocorrelationTime of x
     * @param resonant whether nearly every move is accepted and yet the chain hardly forgets where it was
     */
    public record Entry(
            Sampler sampler,
            Rate rate,
            double acceptance,
            OptionalLong burnin,
            Optional<Estimate> autocorrelationTime,
            boolean resonant)
            implements Candidate {
        @Override
        public OptionalLong burninSteps() {
            return burnin;
        }
    }
}
