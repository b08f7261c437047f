package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.reason.Reason;

/**
 * How fast a chain converges: W1(δₓPⁿ, π) ≤ C(x) ρⁿ.
 *
 * @param cause why the verdict is what it is
 * @param rate ρ, an upper bound that includes its numerical error; present exactly when the verdict is geometric
 * @param rateLower no valid ρ is smaller
 * @param supW ω, the supremum of W(x) with the rejection atom; a valid rate if below 1
 * @param supWPointwise the supremum of W(x) without the atom, which is no bound on the rate
 * @param certificate present exactly when the rate is
 * @param interval for an estimated rate, which is no bound, its 95% interval
 */
public record Rate(
        Verdict verdict,
        Reason cause,
        OptionalDouble rate,
        OptionalDouble rateLower,
        Supremum supW,
        Supremum supWPointwise,
        Optional<Certificate> certificate,
        Optional<Interval> interval,
        Evidence evidence,
        List<Reason> caveats)
        implements RateResult {

    public Rate {
        caveats = List.copyOf(caveats);
    }

    /** Ollivier's coarse Ricci curvature, inf κ(x, y) = 1 − ω. */
    public Optional<Estimate> curvature() {
        return supW.estimate().map(Estimate::complement);
    }
}
