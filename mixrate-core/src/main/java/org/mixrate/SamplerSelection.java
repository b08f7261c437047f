package org.mixrate;

import java.util.List;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.result.ComparisonResult;
import org.mixrate.result.SamplerChoice;
import org.mixrate.result.Tuning;

/** Chooses among the samplers of one target: {@link Tuner} does so by quadrature, and {@link Posterior} by simulation. */
public interface SamplerSelection {
    /** The settings that need the least work, beside those that the usual acceptance rule picks. */
    Tuning tune(SamplerFamily family, Objective objective);

    /** The rate, the burn-in and the largest autocorrelation time of any parameter, for each sampler. */
    ComparisonResult compare(List<Sampler> samplers);

    /** The one setting to answer a question with: the best for the objective, or a fair one if none has that figure. */
    SamplerChoice choose(SamplerFamily family, Objective objective);

    /** The questions about one sampler. */
    Analysis under(Sampler sampler);

    /** The questions about a sampler without its step, which each of them tunes first. */
    default TunedAnalysis tuned(SamplerFamily family) {
        return new TunedAnalysis(this, family);
    }
}
