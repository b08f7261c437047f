package org.mixrate.result;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Start;
import org.mixrate.reason.Reason;

/**
 * The true W1 distance to the target after each step from a start, and when it stays within a tolerance.
 *
 * @param steps from this step on the distance, with its error added, is within the tolerance
 * @param stepsLower the same with the error taken off; if {@code steps} is missing, the steps followed in vain, if any
 * @param cause why {@code steps} is what it is, or is missing
 * @param start a point or a law; for the default, the quantile that proved worse
 * @param tolerance in the units of x; missing if it was given in standard deviations and the target has no mean
 * @param curve every step from 0, thinned only past step 1,000; empty if W1 is infinite or did not converge
 * @param bias for a sampler without a Metropolis test, the W1 between its stationary law and the target
 */
public record Burnin(
        OptionalLong steps,
        OptionalLong stepsLower,
        Reason cause,
        Start start,
        OptionalDouble tolerance,
        List<Point> curve,
        OptionalDouble bias,
        Evidence evidence,
        List<Reason> caveats)
        implements BurninResult {

    public Burnin {
        curve = List.copyOf(curve);
        caveats = List.copyOf(caveats);
    }

    /**
     * The distances after some steps.
     *
     * @param error of the W1 distance
     * @param totalVariation missing if it did not converge to within 0.01
     */
    public record Point(long step, double distance, double error, OptionalDouble totalVariation) implements Distance {}

    /** No burn-in, for a cause. */
    public static Burnin none(
            Reason cause, Start start, OptionalDouble tolerance, Evidence evidence, List<Reason> caveats) {
        OptionalLong none = OptionalLong.empty();
        return new Burnin(none, none, cause, start, tolerance, List.of(), OptionalDouble.empty(), evidence, caveats);
    }
}
