package org.mixrate.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Names;
import org.mixrate.finite.evolution.Settling;
import org.mixrate.finite.evolution.Spread;
import org.mixrate.finite.evolution.Stepper;
import org.mixrate.finite.structure.Vectors;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** The true W1 distance of a finite chain to its stationary law after each step, from one state or the worst. */
public final class FiniteBurninAnalysis {
    public static final int MOST_STATES = 20_000;

    private static final int EVERY_STEP_UNTIL = 1000;
    private static final int LATER_POINTS = 200;
    private static final double MOST_WORK_FOR_ALL_STARTS = 1.5e11;
    /** About as many distances are computed to show that one start stays within the tolerance. */
    private static final int DISTANCES_A_START = 3;

    private static final int STARTS_IN_A_ROW = 16;

    private final Anatomy anatomy;
    private final FiniteChain chain;
    private final Workers workers;
    private final Progress progress;

    public FiniteBurninAnalysis(Anatomy anatomy, Workers workers, Progress progress) {
        this.anatomy = anatomy;
        this.workers = workers;
        this.progress = progress;
        chain = anatomy.chain;
    }

    /** Refuses a chain that is too large, and a start that is none of its states. */
    public static OptionalInt startOf(FiniteChain chain, Start start) {
        if (chain.size() > MOST_STATES) {
            throw new InputException("a burn-in is computed for at most " + Names.count(MOST_STATES, "state")
                    + "; this chain has " + Names.count(chain.size(), "state"));
        }
        if (start instanceof Start.FarQuantile) return OptionalInt.empty();
        if (start instanceof Start.State state) return OptionalInt.of(chain.state(state.name()));
        throw new InputException("a finite chain starts from one of its states, by name; got " + start);
    }

    public Burnin run(Start start, Tolerance asked) {
        OptionalInt named = startOf(chain, start);
        OptionalDouble given = asked.inStandardDeviations() ? OptionalDouble.empty() : OptionalDouble.of(asked.value());
        Optional<String> obstacle = anatomy.obstacle();
        if (obstacle.isPresent() || anatomy.law().isEmpty())
            return without(obstacle.orElseGet(anatomy::whyNoLaw), start, given);
        double[] law = anatomy.law().orElseThrow();
        Metric metric = chain.metric();

        boolean surveyed = Spread.isAffordable(metric)
                && (named.isEmpty() || given.isEmpty() || chain.size() <= Metric.MOST_STATES);
        if (!surveyed && given.isEmpty()) {
            return without(
                    "its standard deviation takes the distances between all states, which is past the limit on work; give the tolerance as a distance",
                    start,
                    given);
        }
        Spread spread = surveyed ? Spread.of(metric, law, workers, progress) : Spread.bounded(metric, law);
        double tolerance = given.orElse(asked.value() * spread.sd());
        if (tolerance == 0)
            return without(
                    "its stationary law is one state, with no standard deviation; give the tolerance as a distance",
                    start,
                    given);

        Stepper stepper = new Stepper(
                chain.transitions(), law, anatomy.block.isReversible(), named.isPresent() ? 1 : chain.size());
        Supplier<Settling> settlings = () -> new Settling(
                stepper,
                metric,
                spread,
                tolerance,
                anatomy.equilibrium.orElseThrow().lawError());
        int first = named.orElseGet(() -> Vectors.placeOfLargest(spread.meanDistance()));
        progress.report("following " + Start.state(chain.states().get(first)));
        Settling settling = settlings.get();
        Settling.Outcome outcome = settling.after(first, 0);
        String reason = outcome.steps().isPresent()
                ? "from then on the distance is within the tolerance"
                : settling.error(0) >= tolerance / 2
                        ? "the tolerance is below the rounding error of the distances, "
                                + Numbers.text(settling.error(0), 1)
                        : "it was not shown to stay within the tolerance before the limit on work";
        int worst = first;
        if (named.isEmpty() && outcome.steps().isPresent()) {
            long steps = outcome.steps().getAsLong();
            if (chain.size() * (2 * stepper.work(0, steps) + DISTANCES_A_START * settling.workOfDistance())
                    > MOST_WORK_FOR_ALL_STARTS) {
                reason = "trying each of its " + Names.count(chain.size(), "state")
                        + " as the start is past the limit on work; the farthest needs " + Names.count(steps, "step")
                        + ". Name a start";
                outcome = new Settling.Outcome(OptionalLong.empty(), outcome.fewest());
            } else {
                Settling.Outcome[] all = fromEachStart(settlings, outcome.fewest());
                for (int x = 0; x < all.length; x++) {
                    if (all[x].isLaterThan(outcome)) {
                        worst = x;
                        outcome = all[x];
                    }
                }
                if (outcome.steps().isEmpty())
                    reason = "it was not shown to stay within the tolerance before the limit on work";
            }
        }
        return new Burnin(
                outcome.steps(),
                OptionalLong.of(outcome.fewest()),
                reason,
                Start.state(chain.states().get(worst)),
                OptionalDouble.of(tolerance),
                curve(stepper, settling, worst, outcome.steps().orElse(outcome.fewest())),
                OptionalDouble.empty(),
                anatomy.evidenceOfLaw(),
                anatomy.notes());
    }

    private Settling.Outcome[] fromEachStart(Supplier<Settling> settlings, long from) {
        Settling.Outcome[] outcomes = new Settling.Outcome[chain.size()];
        // Each run of starts has a solver of its own, whose warm starts then do not depend on the threads.
        workers.forEach((outcomes.length + STARTS_IN_A_ROW - 1) / STARTS_IN_A_ROW, run -> {
            Settling settling = settlings.get();
            for (int x = run * STARTS_IN_A_ROW; x < Math.min(outcomes.length, (run + 1) * STARTS_IN_A_ROW); x++) {
                progress.report("start " + (x + 1) + " of " + outcomes.length);
                outcomes[x] = settling.after(x, from);
            }
        });
        return outcomes;
    }

    private List<Burnin.Point> curve(Stepper stepper, Settling settling, int start, long end) {
        TreeSet<Long> steps = new TreeSet<>(List.of(Math.max(0, end - 1), end));
        for (long step = 0; step < Math.min(end, EVERY_STEP_UNTIL + 1); step++) steps.add(step);
        for (long step = EVERY_STEP_UNTIL; step < end; step += Math.max(1, Math.min(step / 10, end / LATER_POINTS)))
            steps.add(step);
        List<Burnin.Point> curve = new ArrayList<>();
        double[] deviation = stepper.start(start);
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

    private Burnin without(String reason, Start start, OptionalDouble tolerance) {
        return new Burnin(
                OptionalLong.empty(),
                OptionalLong.empty(),
                reason,
                start,
                tolerance,
                List.of(),
                OptionalDouble.empty(),
                Evidence.EXACT,
                anatomy.notes());
    }
}
