package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.Reason;

/**
 * When a chain in R^d comes within a tolerance of its target, from pairs of coupled chains.
 *
 * @param steps from this step on, the 95% upper limit of the bound on W1 is within the tolerance
 * @param stepsEstimate the same for the estimate of the bound
 * @param stepsLower until this step, some mean is off by more than the tolerance, with 95% confidence
 * @param marginalSteps from this step on, the 95% upper limit of W1 is within the tolerance for each coordinate alone. It
 *     needs no pair to meet. For a question about a quantity it is {@code steps}, and all the figures are the quantity's
 * @param stuck if some chains from the start never reach the target's bulk
 * @param cause why {@code steps} is what it is, or is missing
 * @param curve in the tolerance's units; every step from 0, thinned only past 1,024; empty if it would be no bound
 * @param bias for a sampler without a Metropolis test, a bracket on the W1 between its stationary law and the target
 * @param lag 0 if no lagged pairs were run
 * @param evaluations of the gradient, or of whatever a step evaluates, by all the pairs; the pilot run's are not counted
 */
public record SpaceBurnin(
        OptionalLong steps,
        OptionalLong stepsEstimate,
        OptionalLong stepsLower,
        OptionalLong marginalSteps,
        Optional<Stuck> stuck,
        Reason cause,
        Start start,
        Tolerance tolerance,
        List<Point> curve,
        Optional<Interval> bias,
        int lag,
        int pairs,
        long evaluations,
        boolean partial,
        List<Reason> caveats)
        implements BurninResult, Simulated {

    public SpaceBurnin {
        curve = List.copyOf(curve);
        caveats = List.copyOf(caveats);
    }

    /** The same with what further simulation has found. */
    public SpaceBurnin with(OptionalLong marginal, Optional<Stuck> sticking, long more, List<Reason> notes) {
        return with(marginal, sticking, more, partial, notes);
    }

    /** The same, cut short before its further simulation had ended. */
    public SpaceBurnin interrupted() {
        return with(marginalSteps, stuck, 0, true, List.of());
    }

    private SpaceBurnin with(
            OptionalLong marginal, Optional<Stuck> sticking, long more, boolean cut, List<Reason> notes) {
        List<Reason> all = Stream.concat(caveats.stream(), notes.stream()).toList();
        return new SpaceBurnin(
                steps,
                stepsEstimate,
                stepsLower,
                marginal,
                sticking,
                cause,
                start,
                tolerance,
                curve,
                bias,
                lag,
                pairs,
                evaluations + more,
                cut,
                all);
    }

    /**
     * The chains that stick on their way from the start, and the burn-in of the rest.
     *
     * @param share of the chains that have not reached the bulk {@code after} so many steps. Few of them ever do
     * @param upper its 95% upper limit
     * @param coordinate the label of the one that holds them
     * @param steps for the other chains, counted from the start, as is {@code marginalSteps}
     * @param cause why those steps are what they are, or are missing
     */
    public record Stuck(
            double share,
            double upper,
            long after,
            String coordinate,
            OptionalLong steps,
            OptionalLong marginalSteps,
            Reason cause) {}

    /**
     * The bracket on the W1 distance to the target after some steps.
     *
     * @param distance the estimate of the lagged-coupling bound, with any bias added
     * @param upper its 95% upper limit
     * @param lower the 95% lower limit of the error in the mean, or in the mean distance from the centre
     * @param apart the share of the pairs that had not yet come together
     */
    public record Point(long step, double distance, double upper, double lower, double apart) implements Distance {}
}
