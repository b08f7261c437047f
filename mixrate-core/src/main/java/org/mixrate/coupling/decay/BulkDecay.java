package org.mixrate.coupling.decay;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.reason.Reason;
import org.mixrate.result.Direction;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;

/**
 * The slowest decay among the fitted functions, in stationary chains. It is what a typical run sees, and it bounds the
 * chain's true rate only from below.
 *
 * @param rate the factor for each step; missing with its 95% interval if it could not be measured
 * @param obstacle why it is missing, if it is
 * @param lowerLimit a 95% lower limit of the true rate
 * @param acceptance the share of moves accepted, if the chains were run
 * @param resonant whether HMC's moves leave the slowest function nearly as it was, where a shorter path would not
 * @param correlations of the slowest function, on chains that it was not fitted to
 * @param interrupted whether the measurement was cut short
 */
public record BulkDecay(
        OptionalDouble rate,
        Optional<Interval> interval,
        Optional<Reason> obstacle,
        OptionalDouble lowerLimit,
        Optional<Direction> direction,
        OptionalDouble acceptance,
        boolean resonant,
        List<SpaceRate.Point> correlations,
        boolean interrupted) {

    /** Without figures. */
    public static BulkDecay none(Reason obstacle) {
        OptionalDouble none = OptionalDouble.empty();
        return new BulkDecay(
                none, Optional.empty(), Optional.of(obstacle), none, Optional.empty(), none, false, List.of(), false);
    }
}
