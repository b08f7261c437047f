package org.mixrate.finite.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;

/** Finds the mixing time from one start or from the worst of all starts, and the distances on the way there. */
public final class WorstStart {
    private static final int EVERY_STEP_UNTIL = 1000;
    private static final int LATER_POINTS = 200;
    private static final double MOST_WORK_FOR_ALL_STARTS = 1.5e11;
    /** About as many distances are computed to show that one start stays within the tolerance. */
    private static final int DISTANCES_A_START = 3;

    private static final int STARTS_IN_A_ROW = 128;

    private final Stepper stepper;
    private final Supplier<MixingTime> mixingTimes;
    private final MixingTime mixingTime;
    private final Workers workers;
    private final Progress progress;

    public record FromStart(int start, MixingTime.Outcome outcome, Reason reason) {}

    public WorstStart(Stepper stepper, Supplier<MixingTime> mixingTimes, Workers workers, Progress progress) {
        this.stepper = stepper;
        this.mixingTimes = mixingTimes;
        this.workers = workers;
        this.progress = progress;
        mixingTime = mixingTimes.get();
    }

    public FromStart from(int start) {
        progress.report("following the chain");
        return fromStart(start, mixingTime.after(stepper.start(start), 0));
    }

    /** The other starts need only be followed from where a likely candidate settles. */
    public FromStart fromWorst(int candidate, int states) {
        FromStart worst = from(candidate);
        if (worst.outcome.steps().isEmpty()) return worst;
        long steps = worst.outcome.fewest();
        if (states * (2 * stepper.workInLanes(steps) + DISTANCES_A_START * mixingTime.workOfDistance)
                > MOST_WORK_FOR_ALL_STARTS) {
            return new FromStart(
                    candidate,
                    new MixingTime.Outcome(OptionalLong.empty(), steps),
                    FiniteReason.WORST_START_TOO_COSTLY.of(states, steps));
        }
        MixingTime.Outcome[] outcomes = new MixingTime.Outcome[states];
        // Each run of starts has a solver of its own, whose warm starts then do not depend on the threads.
        workers.forEach((states + STARTS_IN_A_ROW - 1) / STARTS_IN_A_ROW, run -> {
            MixingTime own = mixingTimes.get();
            int first = run * STARTS_IN_A_ROW;
            progress.report("start " + (first + 1) + " of " + states);
            double[][] reached = stepper.fromStarts(first, Math.min(STARTS_IN_A_ROW, states - first), steps);
            for (int i = 0; i < reached.length; i++) outcomes[first + i] = own.after(reached[i], steps);
        });
        for (int x = 0; x < states; x++) {
            if (outcomes[x].isLaterThan(worst.outcome)) worst = fromStart(x, outcomes[x]);
        }
        return worst;
    }

    private FromStart fromStart(int start, MixingTime.Outcome outcome) {
        if (outcome.steps().isPresent()) return new FromStart(start, outcome, FiniteReason.FINITE_CHAIN_MIXED.of());
        return new FromStart(
                start,
                outcome,
                mixingTime.canResolve()
                        ? FiniteReason.MIXING_TIME_TOO_COSTLY.of()
                        : FiniteReason.TOLERANCE_NEAR_ROUNDING.of(mixingTime.error(0)));
    }

    /** Up to the step at which it settles, or as far as it was followed. */
    public List<Burnin.Point> curve(FromStart fromStart) {
        long end = fromStart.outcome.steps().orElse(fromStart.outcome.fewest());
        TreeSet<Long> steps = new TreeSet<>(List.of(Math.max(0, end - 1), end));
        for (long step = 0; step < end; step += step < EVERY_STEP_UNTIL ? 1 : Math.min(step / 10, end / LATER_POINTS))
            steps.add(step);
        List<Burnin.Point> curve = new ArrayList<>();
        double[] deviation = stepper.start(fromStart.start);
        long reached = 0;
        for (long step : steps) {
            progress.report("the distance at step " + step + " of " + end);
            deviation = stepper.advance(deviation, reached, step);
            reached = step;
            curve.add(new Burnin.Point(
                    step,
                    mixingTime.distance(deviation),
                    mixingTime.error(step),
                    OptionalDouble.of(Stepper.variation(deviation))));
        }
        return curve;
    }
}
