package org.mixrate.finite.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.mixrate.chain.finite.Names;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Burnin;

/** Follows one start, or finds the start that settles last, and traces its distances. */
public final class WorstStart {
    private static final int EVERY_STEP_UNTIL = 1000;
    private static final int LATER_POINTS = 200;
    private static final double MOST_WORK_FOR_ALL_STARTS = 1.5e11;
    /** About as many distances are computed to show that one start stays within the tolerance. */
    private static final int DISTANCES_A_START = 3;

    private static final int STARTS_IN_A_ROW = 128;

    private final Stepper stepper;
    private final Supplier<MixingTime> settlings;
    private final MixingTime settling;
    private final Workers workers;
    private final Progress progress;

    /** {@code reason} is a clause that can follow "because". */
    public record Finish(int start, MixingTime.Outcome outcome, String reason) {}

    public WorstStart(Stepper stepper, Supplier<MixingTime> settlings, Workers workers, Progress progress) {
        this.stepper = stepper;
        this.settlings = settlings;
        this.workers = workers;
        this.progress = progress;
        settling = settlings.get();
    }

    public Finish from(int start) {
        progress.report("following the chain");
        return finish(start, settling.after(stepper.start(start), 0));
    }

    /** The other starts need only be followed from where a likely candidate settles. */
    public Finish fromWorst(int candidate, int states) {
        Finish worst = from(candidate);
        if (worst.outcome.steps().isEmpty()) return worst;
        long steps = worst.outcome.fewest();
        if (states * (2 * stepper.workInLanes(steps) + DISTANCES_A_START * settling.workOfDistance())
                > MOST_WORK_FOR_ALL_STARTS) {
            return new Finish(
                    candidate,
                    new MixingTime.Outcome(OptionalLong.empty(), steps),
                    "trying each of its " + Names.count(states, "state")
                            + " as the start is past the limit on work. This one needs " + Names.count(steps, "step")
                            + ", and others may need more; name a start");
        }
        MixingTime.Outcome[] outcomes = new MixingTime.Outcome[states];
        // Each run of starts has a solver of its own, whose warm starts then do not depend on the threads.
        workers.forEach((states + STARTS_IN_A_ROW - 1) / STARTS_IN_A_ROW, run -> {
            MixingTime own = settlings.get();
            int first = run * STARTS_IN_A_ROW;
            progress.report("start " + (first + 1) + " of " + states);
            double[][] reached = stepper.fromStarts(first, Math.min(STARTS_IN_A_ROW, states - first), steps);
            for (int i = 0; i < reached.length; i++) outcomes[first + i] = own.after(reached[i], steps);
        });
        for (int x = 0; x < states; x++) {
            if (outcomes[x].isLaterThan(worst.outcome)) worst = finish(x, outcomes[x]);
        }
        return worst;
    }

    private Finish finish(int start, MixingTime.Outcome outcome) {
        if (outcome.steps().isPresent())
            return new Finish(start, outcome, "from then on the distance is within the tolerance");
        return new Finish(
                start,
                outcome,
                settling.canResolve()
                        ? "it was not shown to stay within the tolerance before the limit on work"
                        : "the tolerance is too near the rounding error of the distances, "
                                + Numbers.text(settling.error(0), 1));
    }

    /** Up to the step at which it settles, or as far as it was followed. */
    public List<Burnin.Point> curve(Finish finish) {
        long end = finish.outcome.steps().orElse(finish.outcome.fewest());
        TreeSet<Long> steps = new TreeSet<>(List.of(Math.max(0, end - 1), end));
        for (long step = 0; step < end; step += step < EVERY_STEP_UNTIL ? 1 : Math.min(step / 10, end / LATER_POINTS))
            steps.add(step);
        List<Burnin.Point> curve = new ArrayList<>();
        double[] deviation = stepper.start(finish.start);
        long reached = 0;
        for (long step : steps) {
            progress.report("the distance at step " + step + " of " + end);
            deviation = stepper.advance(deviation, reached, step);
            reached = step;
            curve.add(new Burnin.Point(
                    step,
                    settling.distance(deviation),
                    settling.error(step),
                    OptionalDouble.of(Stepper.variation(deviation))));
        }
        return curve;
    }
}
