package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;

/**
 * How fast a chain in R^d converges. The verdict, the rate and its interval are about every start, however far out. The
 * bulk rate is what a typical run sees, and exists for many chains that have no geometric rate.
 *
 * @param cause why the verdict is what it is
 * @param rate the upper end of the interval; present exactly when the verdict is geometric
 * @param rateLower a 95% lower limit of the true rate, which may be known where the rate is not
 * @param interval holds the true rate with at least 95% confidence
 * @param bulkRate the slowest decay for each step among the functions that were fitted; no bound
 * @param bulkInterval its 95% interval, widened upward where the decay was still slowing
 * @param direction the correlations of the slowest function with the coordinates and their squares, as a unit vector
 * @param coupledRate the estimated decay of the mean distance between coupled chains, which is at least the true rate
 * @param acceptance the share of moves accepted, if the chain was run
 * @param resonant whether HMC's accepted moves hardly contract some direction, where a shorter path would
 * @param correlations of the slowest function, on chains that it was not fitted to
 * @param coupled the mean distance between coupled chains, as a share of the first
 */
public record SpaceRate(
        Verdict verdict,
        Reason cause,
        OptionalDouble rate,
        OptionalDouble rateLower,
        Optional<Interval> interval,
        OptionalDouble bulkRate,
        Optional<Interval> bulkInterval,
        Optional<Direction> direction,
        OptionalDouble coupledRate,
        OptionalDouble acceptance,
        boolean resonant,
        List<Point> correlations,
        List<Point> coupled,
        boolean partial,
        List<Reason> caveats)
        implements RateResult, Simulated {

    public SpaceRate {
        correlations = List.copyOf(correlations);
        coupled = List.copyOf(coupled);
        caveats = List.copyOf(caveats);
    }

    /** An answer without figures. It is partial if its cause is an interruption. */
    public static SpaceRate none(Verdict verdict, Reason cause, List<Reason> caveats) {
        OptionalDouble none = OptionalDouble.empty();
        return new SpaceRate(
                verdict,
                cause,
                none,
                verdict == Verdict.NOT_GEOMETRIC ? OptionalDouble.of(1) : none,
                Optional.empty(),
                none,
                Optional.empty(),
                Optional.empty(),
                none,
                none,
                false,
                List.of(),
                List.of(),
                cause.is(CommonReason.INTERRUPTED),
                caveats);
    }

    /** What is left of something after some steps. */
    public record Point(long step, Estimate share) {}
}
