package org.mixrate.result.finite;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.mixrate.reason.Reason;
import org.mixrate.result.Bound;
import org.mixrate.result.Evidence;
import org.mixrate.result.RateResult;
import org.mixrate.result.Verdict;

/**
 * How fast a finite chain converges: W1(δₓPⁿ, π) ≤ C(x) ρⁿ in its own metric.
 *
 * @param cause why the verdict is what it is
 * @param rate ρ, an upper bound; present exactly when the verdict is geometric
 * @param rateLower the second largest absolute eigenvalue, less its error; no valid ρ is smaller
 * @param curvature the chain's own, at every edge
 * @param certificate present exactly when the rate is
 */
public record FiniteRate(
        Verdict verdict,
        Reason cause,
        OptionalDouble rate,
        OptionalDouble rateLower,
        FiniteCurvature curvature,
        Optional<Contraction> certificate,
        Evidence evidence,
        List<Reason> caveats)
        implements RateResult {

    public FiniteRate {
        caveats = List.copyOf(caveats);
    }

    /** The bound C(x) ρⁿ from the state of this number; empty if there is no rate. */
    public Optional<Bound> boundFrom(int state) {
        return certificate.map(found -> new Bound(Math.log(found.constants().get(state)), rate.orElseThrow(), 0));
    }

    /** Where the metric of a rate comes from. */
    public enum MetricKind {
        /** The chain's own, so that the rate is 1 − κ. */
        GIVEN,
        /** Paths along the possible moves, with other lengths. */
        EDGE_LENGTHS,
        /** Other distances between all pairs of states. */
        ALL_PAIRS,
        /** No metric: the rate is an upper bound on the second eigenvalue, from many steps. */
        SPECTRAL
    }

    /**
     * A metric, no smaller than the chain's own, in which one step contracts by ρ. For the kind {@code
     * SPECTRAL} it is only the best metric that was found, and the rate does not rest on it.
     *
     * @param pairs on how many pairs of states that was checked; it follows for the rest
     * @param steps how many steps the bound rests on; 1 unless the kind is {@code SPECTRAL}
     * @param constants C(x) for each state, in order
     * @param distances gives the metric's distances from one state to all, by their numbers
     */
    public record Contraction(
            MetricKind metric, int pairs, long steps, List<Double> constants, IntFunction<double[]> distances) {}
}
