package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.chain.Sampler;
import org.mixrate.reason.Reason;

/** Samplers side by side on one model, in the order given. A partial one lacks those that were not reached. */
public record SpaceComparison(List<Entry> samplers, boolean partial, List<Reason> caveats)
        implements ComparisonResult, Simulated {

    public SpaceComparison {
        samplers = List.copyOf(samplers);
        caveats = List.copyOf(caveats);
    }

    /**
     * One sampler, per step.
     *
     * @param burnin from the default start to the default tolerance
     * @param autocorrelationTime of the parameter where it is largest, on its own scale
     */
    public record Entry(
            Sampler sampler,
            SpaceRate rate,
            SpaceBurnin burnin,
            Optional<Estimate> autocorrelationTime,
            double meanWork)
            implements Candidate {
        @Override
        public OptionalLong burninSteps() {
            return burnin.steps();
        }
    }
}
