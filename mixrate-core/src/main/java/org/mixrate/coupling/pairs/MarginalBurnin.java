package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.result.SpaceBurnin;

/**
 * The step from which each function of a {@link Focus} has its own law within the tolerance. It needs no pair to meet;
 * those that do only take noise away. A first run of few pairs shows whether more would give fewer steps. The shares of
 * the budget are chosen by judgement.
 */
final class MarginalBurnin {
    private static final int FIRST_PAIRS = 256;

    /** The most numbers that the pairs' states may take. */
    private static final long MOST_NUMBERS = 1 << 23;

    /** Between two samples of one law the upper limit is about 3.5 standard errors, or 3 missed pairs. So many leave half the room. */
    private static final double NOISE = 7;

    /** Steps are looked at ever more seldom, but at least every so much of their number. */
    private static final double SPACING = 1.0 / 40;

    /** More pairs are not worth their cost if they could take off no more than this share of the steps. */
    private static final double SLACK = 0.15;

    /** A law can be right by chance on its way, so it must stay within the tolerance for so many relaxation times. */
    private static final int STAY = 3;

    /**
     * One run.
     *
     * @param steps from this step on every upper limit was within the tolerance
     * @param hopeful from this step on no function was seen to be beyond it
     * @param needed the pairs whose noise would take half the room from that step on
     * @param curve for a single function
     */
    record Run(
            OptionalLong steps,
            OptionalLong hopeful,
            double needed,
            List<SpaceBurnin.Point> curve,
            int pairs,
            long last,
            long spent) {}

    /** Of all its runs. */
    long evaluations;

    private final Focus focus;
    private final CoupledPairs.Source source;
    private final Budget budget;
    private final PairDistance metric;
    private final PairDistance units;
    private final double offset;
    private final double room;
    private final double[] farthest;

    /**
     * @param bias a distance that the stationary chains may themselves be from the target, in the tolerance's units
     * @param stuck a state that a chain from the start has been seen to stay in, though these pairs may not meet it
     */
    MarginalBurnin(
            Focus focus,
            CoupledPairs.Source source,
            Tolerance tolerance,
            double bias,
            Optional<double[]> stuck,
            Budget budget) {
        this.focus = focus;
        this.source = source;
        this.budget = budget.on(Budget.Part.MARGINALS);
        metric = new PairDistance(Focus.whole(focus.chain()), tolerance);
        units = new PairDistance(focus, tolerance);
        offset = bias + metric.negligible + focus.ambiguity() * widest();
        room = tolerance.value() - offset;
        farthest = Vectors.of(
                units.weights.length,
                k -> stuck.map(x -> Math.abs(x[k] - focus.moments().mean[k])).orElse(0.0));
    }

    /** The largest standard deviation, in the tolerance's units. */
    private double widest() {
        return Vectors.largest(Vectors.of(units.weights.length, k -> focus.moments().sd[k] * units.weights[k]));
    }

    /**
     * @param joint the burn-in of the whole state, if it is known. From there on every coordinate is within the tolerance
     * @param spent the evaluations that it took. Improving on it may take as many
     */
    Run find(OptionalLong joint, long spent) throws NoBurnin {
        long allowed = joint.isPresent() ? Math.max(spent, budget.evaluations() / 32) : budget.evaluations() / 3;
        long most = joint.orElse(
                allowed / (4L * FIRST_PAIRS * focus.chain().kernel().work()));
        OptionalLong relaxation = joint.isPresent() ? joint : focus.relaxation(most, budget.branch(-1));
        if (!(room > 0) || relaxation.isEmpty()) return new Run(joint, joint, 0, List.of(), 0, most, 0);
        long stay = STAY * relaxation.getAsLong();
        Run first = run(FIRST_PAIRS, 0, most, stay, joint);
        if (first.hopeful.isEmpty()) return first;
        if (first.steps.isPresent() && first.steps.getAsLong() <= (1 + SLACK) * first.hopeful.getAsLong()) return first;
        // The limit settles later than the first run could see. Pairs that had met by then cost no more.
        double each = joint.isPresent() ? 1.0 * first.spent / FIRST_PAIRS : 1.5 * first.spent / FIRST_PAIRS;
        double affordable = Math.min(
                allowed / Math.max(1, each),
                (double) MOST_NUMBERS / focus.chain().kernel().dimension());
        int pairs = (int) Math.min(affordable, Math.max(2 * FIRST_PAIRS, first.needed));
        if (pairs < 2 * FIRST_PAIRS) return first;
        long patience = joint.isPresent() ? Long.MAX_VALUE : 3 * first.last;
        return run(pairs, patience, joint.orElse(Math.max(patience, most * FIRST_PAIRS / pairs)), stay, joint);
    }

    /**
     * From the step {@code patience} on, a run ends once no function has been seen beyond the tolerance for long enough,
     * whatever the upper limits.
     */
    private Run run(int count, long patience, long most, long stay, OptionalLong joint) throws NoBurnin {
        MarginalPairs pairs = new MarginalPairs(focus, source, count, metric, budget.branch(count));
        Optional<StateDrift> drift =
                focus.functions().areCoordinates() ? Optional.empty() : Optional.of(new StateDrift(focus, pairs));
        List<SpaceBurnin.Point> curve = new ArrayList<>();
        int[] clusters = {focus.values().chains, source.pool()};
        long entry = 0;
        long hope = 0;
        long step = 0;
        int worst = 0;
        double needed = 0;
        for (long previous = 0; ; ) {
            budget.progress()
                    .report("comparing each marginal law in " + Numbers.count(count) + " pairs, at the step "
                            + Numbers.count(step));
            pairs.advance(step - previous);
            previous = step;
            long next = Math.min(step + 1 + (long) (SPACING * step), Math.max(most, step + 1));
            // The function that failed last time is the likeliest to fail again.
            for (int j = 0, first = worst;
                    j < farthest.length && (entry < next || (3 * step >= patience && hope < next));
                    j++) {
                int k = (first + j) % farthest.length;
                MarginalDistance distance = new MarginalDistance(
                        pairs.started[k],
                        pairs.stationary[k],
                        pairs.live,
                        count,
                        clusters,
                        1 / units.weights[k],
                        Math.max(farthest[k], pairs.lastGap[k]));
                if (entry < next && !distance.isWithin(room, units.unitError)) {
                    entry = next;
                    worst = k;
                }
                if (!distance.mayBeWithin(room)) hope = next;
                double more = Math.max(Math.pow(NOISE * distance.error / room, 2), NOISE * distance.missed / room);
                needed = hope == next ? 0 : Math.max(needed, count * more);
                if (farthest.length == 1) curve.add(point(step, distance, (double) pairs.live.length / count));
            }
            boolean met = pairs.live.length == 0;
            boolean stayed = hasStayed(step >= patience && joint.isEmpty() ? hope : entry, step, stay, met);
            if (drift.isPresent()) drift.get().note(step, pairs);
            boolean arrived = !(stayed || step >= most)
                    || drift.map(state -> state.hasCeased(pairs, count)).orElse(true);
            stayed &= arrived;
            if (stayed || step >= most || met) {
                evaluations += pairs.spent();
                OptionalLong steps = joint.isPresent()
                        ? OptionalLong.of(entry <= step ? Math.min(entry, joint.getAsLong()) : joint.getAsLong())
                        : when(arrived && hasStayed(entry, step, stay, met), entry);
                return new Run(
                        steps,
                        when(stayed || joint.isPresent() || met, hope),
                        needed,
                        curve,
                        count,
                        step,
                        pairs.spent());
            }
            step = next;
        }
    }

    /** Whether what began at the step {@code since} has lasted long enough. Once every pair has met, it lasts for good. */
    private static boolean hasStayed(long since, long step, long stay, boolean met) {
        return since <= step && (met || step >= Math.max(2 * since, since + stay));
    }

    private static OptionalLong when(boolean holds, long step) {
        return holds ? OptionalLong.of(step) : OptionalLong.empty();
    }

    private SpaceBurnin.Point point(long step, MarginalDistance distance, double apart) {
        return new SpaceBurnin.Point(
                step,
                distance.empirical() + offset,
                distance.upper(units.unitError) + offset,
                Math.max(0, distance.lower(units.unitError) - offset),
                apart);
    }
}
