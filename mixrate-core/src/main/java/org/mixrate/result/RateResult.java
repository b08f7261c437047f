package org.mixrate.result;

import java.util.Optional;
import java.util.OptionalDouble;

/** How fast a chain converges, by any method: W1(δₓPⁿ, π) ≤ C(x) ρⁿ from every start x. The cause explains the verdict. */
public interface RateResult extends Result, Explained {
    Verdict verdict();

    /** ρ, an upper bound that includes its error; present exactly when the verdict is geometric. */
    OptionalDouble rate();

    /** No valid ρ is smaller. It may be known where the rate is not. */
    OptionalDouble rateLower();

    /** The 95% interval of a rate that comes from simulation. */
    default Optional<Interval> interval() {
        return Optional.empty();
    }
}
