package org.mixrate.finite.evolution;

import java.util.OptionalLong;
import org.mixrate.chain.finite.Metric;
import org.mixrate.finite.simplex.GraphFlow;
import org.mixrate.math.Vectors;

/**
 * Finds the step from which W1(μPⁿ, π) stays within a tolerance. W1 can rise again, so the steps that are not computed
 * are covered by an upper bound that no step raises: the lesser of diameter × total variation and sd × the L²(π) norm.
 * Applied to μ − π it bounds all later distances, and applied to μP − μ it bounds the change in any later step. Not
 * thread-safe.
 */
public final class MixingTime {

    /** An error below this share of the tolerance counts as mere rounding. It is chosen by judgement. */
    private static final double NEGLIGIBLE_ERROR = 1e-9;

    /** A transport problem may stop at a cost below this share of the tolerance. It affects only the work. */
    private static final double WELL_WITHIN = 0.7;

    private static final long MOST_STEPS = 1_000_000_000_000_000L;
    private static final double MOST_WORK = 2e10;
    /** A distance takes about so many nanoseconds for each link and state. */
    private static final int WORK_OF_LINK = 40;

    private final Stepper stepper;
    private final GraphFlow flow;
    private final Dispersion dispersion;
    private final double tolerance;
    private final double lawError;
    final double workOfDistance;

    /**
     * Bounds on the mixing time.
     *
     * @param steps from here on it is within the tolerance; missing if the limit on work came first
     * @param fewest before here it is not
     */
    public record Outcome(OptionalLong steps, long fewest) {
        boolean isLaterThan(Outcome other) {
            return steps.orElse(Long.MAX_VALUE) > other.steps.orElse(Long.MAX_VALUE);
        }
    }

    /** The dispersion may consist of upper bounds. {@code lawError} is the total variation by which π may be off. */
    public MixingTime(Stepper stepper, Metric metric, Dispersion dispersion, double tolerance, double lawError) {
        this.stepper = stepper;
        this.dispersion = dispersion;
        this.tolerance = tolerance;
        this.lawError = lawError;
        flow = new GraphFlow(metric.links());
        workOfDistance =
                WORK_OF_LINK * (metric.links().entries() + 2.0 * metric.links().size());
    }

    /** Whether rounding leaves room to tell a distance from the tolerance. */
    boolean canResolve() {
        return error(0) < tolerance / 2;
    }

    double distance(double[] deviation) {
        return flow.distance(deviation, 0);
    }

    /** The error of the distance at a step. */
    double error(long step) {
        return dispersion.diameter() * (lawError + stepper.rounding(step));
    }

    private double monotoneBound(double[] deviation) {
        double byVariation = dispersion.diameter() * Stepper.variation(deviation);
        double byNorm = dispersion.sd() * stepper.chi(deviation);
        return byNorm < byVariation ? byNorm : byVariation;
    }

    /** Looks at the steps from {@code from} on, given the deviation there, and takes the earlier ones to be outside the tolerance. */
    Outcome after(double[] reached, long from) {
        double[] deviation = reached;
        long steps = from;
        long fewest = from;
        double work = 0;
        for (long step = from; ; ) {
            double error = error(step);
            // A distance that equals the tolerance is within it, as long as rounding is all that could say otherwise.
            double limit = error <= NEGLIGIBLE_ERROR * tolerance ? tolerance + error : tolerance - error;
            double monotoneBound = monotoneBound(deviation);
            if (monotoneBound <= limit) return new Outcome(OptionalLong.of(steps), fewest);
            // Well within the tolerance, a bound on the distance serves as well as the distance.
            double distance = flow.distance(deviation, WELL_WITHIN * limit);

            double[] change = stepper.advance(deviation, step, step + 1);
            Vectors.addTimes(change, -1, deviation);
            double speed = monotoneBound(change) + 4 * Math.ulp(monotoneBound);
            long stride = (long) Math.max(1, Math.min(step + 1.0, Math.abs(distance - limit) / speed));
            if (distance > limit) steps = step + stride;
            if (distance > tolerance + error)
                fewest = distance - (stride - 1) * speed > tolerance + error ? step + stride : step + 1;
            work += workOfDistance + stepper.work(step, step + stride);
            if (limit <= 0 || step + stride > MOST_STEPS || work > MOST_WORK)
                return new Outcome(OptionalLong.empty(), fewest);
            deviation = stepper.advance(deviation, step, step + stride);
            step += stride;
        }
    }
}
