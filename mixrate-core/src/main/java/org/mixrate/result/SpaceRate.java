package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The slowest decay of a stationary chain in R^d. It is an estimate for the bulk of the law, and no bound.
 *
 * @param reason why the verdict is what it is, as a clause that can follow "because"
 * @param rate the factor for each step; present exactly when the verdict is geometric
 * @param rateLower a 95% lower limit, which may be known where the rate is not
 * @param interval the 95% interval of the rate, widened upward where the decay was still slowing
 * @param direction the correlations of the slowest function with the coordinates and their squares, as a unit vector
 * @param coupledRate the decay of the mean distance between coupled chains, which refusals make slower than the truth
 * @param acceptance the share of moves accepted, if the chain was run
 * @param resonant whether HMC accepts nearly every move and hardly contracts, where a shorter path would
 * @param correlations of the slowest function, on chains that it was not fitted to
 * @param coupled the mean distance between coupled chains, as a share of the first
 */
public record SpaceRate(
        Verdict verdict,
        String reason,
        OptionalDouble rate,
        OptionalDouble rateLower,
        Optional<Interval> interval,
        Optional<Direction> direction,
        OptionalDouble coupledRate,
        OptionalDouble acceptance,
        boolean resonant,
        List<Point> correlations,
        List<Point> coupled,
        boolean partial,
        List<String> notes)
        implements Simulated {
    public SpaceRate {
        correlations = List.copyOf(correlations);
        coupled = List.copyOf(coupled);
        notes = List.copyOf(notes);
    }

    /** What is left of something after some steps. */
    public record Point(long step, Estimate share) {}
}
