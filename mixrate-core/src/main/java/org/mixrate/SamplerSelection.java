package org.mixrate;

import java.util.List;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.result.ComparisonResult;
import org.mixrate.result.Tuning;

/** Chooses among the samplers of one target: {@link Tuner} does so by quadrature, and {@link Posterior} by simulation. */
public interface SamplerSelection {
    /** The settings that need the least work, beside those that the usual acceptance rule picks. */
    Tuning tune(SamplerFamily family, Objective objective);

    /** The rate, the burn-in and the largest autocorrelation time of any parameter, for each sampler. */
    ComparisonResult compare(List<Sampler> samplers);
}
