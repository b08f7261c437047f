package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The power tail that builds up while a written update stays in a regime that multiplies its state (Kesten 1973). If
 * the radius grows by the factor e^g with the chance e^−c, again and again, its index is at most c / g. Such a regime
 * is sought in two ways. A function that grows like the power γ of the radius has that index over γ. The sizes here
 * are chosen by judgement.
 */
final class SustainedGrowth {
    /** Growth is measured between these radii. Below the first the additive noise may count, and squares overflow far above the second. */
    private static final double NEAR = 1e6;

    private static final double FAR = 1e60;

    /** A shift makes the state grow if it takes it beyond this radius, and not merely to a new level. */
    private static final double GROWN = 1e20;

    /** Shifts are screened from the least upward in factors of 2, and then tried in four times as many sizes. */
    private static final double LEAST_SHIFT = 0.125;

    private static final int SHIFTS = 6;
    private static final int COPIES = 8;
    private static final int FEWEST_STEPS = 128;
    private static final int MOST_STEPS = 1024;

    /** The screening of the shifts, and the splitting, each take at most one part in so many of the budget, and so many scores. */
    private static final int BUDGET_SHARE = 16;

    private static final int MOST_SCORES = 1 << 23;
    private static final int CHAINS = 1024;

    /** A chain that falls so many times below its level is given up. That can only raise the index. */
    private static final double FALL = 64;

    /** Splitting ends at the chance e^−40. With 1,024 chains an index of 2 then has an error of about 0.02. */
    private static final double DEPTH = 40;

    /** While there is room, chains are selected down to the chance e^−20 before any doubling counts. */
    private static final double SELECTION = 20;

    /** Within so many standard deviations a chain is back in the bulk, however low its level. */
    private static final double OUTSIDE = 4;

    /** The fewest doublings from which an index is read. */
    private static final int FEWEST_LEVELS = 8;

    /** For each function; infinite where no such tail was found. */
    final double[] indices;

    private final StateFunctions functions;
    private final Walkers walkers;
    private final long allowance;

    /** {@code outlying} holds rare states, and {@code memory} is about the steps after which the chain forgets its start. */
    SustainedGrowth(StateFunctions functions, Walkers walkers, double[][] outlying, int memory) {
        this.functions = functions;
        this.walkers = walkers;
        allowance = Math.min(walkers.budget.evaluations() / BUDGET_SHARE, MOST_SCORES / Math.max(1, walkers.draws));
        indices = TailIndex.none(functions.count());
        if (walkers.draws == 0) return;
        shiftScores(Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, memory)));
        double[] radii = walkers.radii(outlying);
        if (radii.length == 0) return;
        // The farthest states may be mere shocks, beside a nearer regime that grows. A start from all can lose a regime
        // that only the farthest have reached.
        split(outlying, radii, radii[Statistics.largest(radii)] / 2);
        split(outlying, radii, OUTSIDE);
    }

    /**
     * Adds δ to one score in every step, which costs c = δ² / 2 a step. That finds a factor that wanders slowly, and is
     * held far from its mean.
     */
    private void shiftScores(int steps) {
        int each = 2 * SHIFTS;
        int draws = (int) Math.max(1, Math.min(walkers.draws, allowance / steps / each));
        double[] shifts = new double[draws * each];
        Arrays.setAll(shifts, i -> (i % 2 == 0 ? 1 : -1) * Math.scalb(LEAST_SHIFT, i % each / 2));
        Run screen = new Run(shifts, i -> i / each, steps);
        for (int side = 0; side < 2 * draws; side++) {
            int draw = side / 2;
            int largest = (draw + 1) * each - 2 + side % 2;
            if (IntStream.range(0, SHIFTS).noneMatch(j -> screen.endRadii[largest - 2 * j] > GROWN)) continue;
            double[] finer = new double[4 * SHIFTS * COPIES];
            Arrays.setAll(
                    finer,
                    i -> Math.copySign(LEAST_SHIFT, shifts[largest]) * Math.pow(2, Math.floorDiv(i, COPIES) / 4.0));
            Run run = new Run(finer, i -> draw, 4 * steps);
            for (int first = 0; first < finer.length; first += COPIES) run.judge(first, finer[first]);
        }
    }

    /** Chains with shifted scores. Each is noted where it first passes {@link #NEAR}, and where it ends. */
    private final class Run {
        final double[] endRadii;
        private final double[][] begin;
        private final double[][] end;
        private final int[] between;

        Run(double[] shifts, IntUnaryOperator draws, int steps) {
            int[] starts = IntStream.range(0, shifts.length)
                    .map(i -> i % functions.draws[0].length)
                    .toArray();
            double[][] x = Matrices.pick(functions.draws, starts);
            begin = Matrices.pick(functions.draws, starts);
            end = Matrices.pick(functions.draws, starts);
            endRadii = new double[shifts.length];
            between = new int[shifts.length];
            boolean[] passed = new boolean[shifts.length];
            for (int step = 0; step < steps; step++) {
                walkers.step(x, (first, lanes, streams, noise) -> {
                    for (int i = 0; i < lanes; i++) noise[draws.applyAsInt(first + i)][i] += shifts[first + i];
                });
                double[] radii = walkers.radii(x);
                for (int i = 0; i < radii.length; i++) {
                    if (endRadii[i] > FAR || !Double.isFinite(radii[i]) || !(passed[i] || radii[i] > NEAR)) continue;
                    if (passed[i]) between[i]++;
                    else Lanes.setColumn(begin, i, Lanes.column(x, i));
                    passed[i] = true;
                    Lanes.setColumn(end, i, Lanes.column(x, i));
                    endRadii[i] = radii[i];
                }
            }
        }

        /** For the copies of one shift, from {@code first} on. */
        void judge(int first, double shift) {
            int[] copies = IntStream.range(first, first + COPIES).toArray();
            if (!Arrays.stream(copies).allMatch(i -> endRadii[i] > GROWN && between[i] > 0)) return;
            double steps =
                    Arrays.stream(between, first, first + COPIES).average().orElseThrow();
            note(steps * shift * shift / 2, Matrices.pick(begin, copies), Matrices.pick(end, copies));
        }
    }

    /** A chain, and the power of 2 that its radius has reached. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Climber(double[] x, double level) {}

    /**
     * Multilevel splitting: the chains that double their radius are copied, and the others are given up. That finds a
     * discrete regime that is seldom entered. Each chain has its own level, so the likeliest way to keep doubling takes
     * over, however near it began. Nothing is counted until the chance has fallen at least to one in the number of
     * chains, since until then the starts may still be using up a growth that they were chosen for.
     */
    private void split(double[][] outlying, double[] radii, double least) {
        List<Climber> climbers = new ArrayList<>();
        for (int i = 0; i < radii.length; i++) {
            if (radii[i] >= least)
                climbers.add(new Climber(Lanes.column(outlying, i), Math.scalb(1.0, Math.getExponent(radii[i]))));
        }
        Splitting splitting = new Splitting(climbers);
        boolean alive = !climbers.isEmpty();
        while (alive && splitting.cost < (splitting.left > 3 * allowance / 4 ? SELECTION : Math.log(CHAINS)))
            alive = splitting.climb();
        if (!alive) return;
        splitting.keepMedianLevel();
        double[][] begin = splitting.states();
        splitting.cost = 0;
        int levels = 0;
        while (splitting.cost < DEPTH && splitting.climb()) levels++;
        if (!splitting.extinct && levels >= FEWEST_LEVELS) note(splitting.cost, begin, splitting.states());
    }

    private final class Splitting {
        /** Minus the log of the chance of the doublings so far. */
        double cost;

        /** The steps that it may still take. */
        long left = allowance;

        boolean extinct;

        private List<Climber> climbers;

        Splitting(List<Climber> climbers) {
            this.climbers = climbers;
        }

        double[][] states() {
            return Lanes.of(climbers.stream().map(Climber::x).toList());
        }

        /** Sizes can be compared between the first and last states only if all the chains share their level. */
        void keepMedianLevel() {
            double[] levels = Vectors.of(climbers, Climber::level);
            double median = levels[Statistics.order(levels)[levels.length / 2]];
            climbers = climbers.stream().filter(own -> own.level == median).toList();
        }

        /** Takes the chains to their next level. Returns false, and leaves them as they were, if that fails. */
        boolean climb() {
            int[] copies = Statistics.resample(Vectors.filled(climbers.size(), 1), CHAINS, walkers.uniform());
            double[][] x = Matrices.pick(states(), copies);
            double[] goals = Vectors.of(CHAINS, i -> 2 * climbers.get(copies[i]).level);
            if (Vectors.largest(goals) > FAR * FAR) return false;
            List<Climber> arrived = new ArrayList<>();
            while (true) {
                int[] moving = sift(x, goals, arrived);
                if (moving.length == 0) break;
                if (left <= 0) return false;
                if (moving.length < goals.length) {
                    x = Matrices.pick(x, moving);
                    goals = Vectors.pick(goals, moving);
                }
                left -= moving.length;
                walkers.step(x, Walkers.Tilt.NONE);
            }
            extinct = arrived.isEmpty();
            if (extinct) return false;
            cost -= Math.log((double) arrived.size() / CHAINS);
            climbers = arrived;
            return true;
        }
    }

    /** Adds the chains that have reached their goals to a list, and returns those that still may. */
    private int[] sift(double[][] x, double[] goals, List<Climber> arrived) {
        double[] radii = walkers.radii(x);
        int[] moving = new int[radii.length];
        int count = 0;
        for (int i = 0; i < radii.length; i++) {
            if (!Double.isFinite(radii[i])) continue;
            if (radii[i] >= goals[i]) arrived.add(new Climber(Lanes.column(x, i), goals[i]));
            else if (radii[i] > Math.max(goals[i] / FALL, Math.min(goals[i] / 2, OUTSIDE))) moving[count++] = i;
        }
        return Arrays.copyOf(moving, count);
    }

    /** The chains got from the first states to the second with the chance e^−cost. */
    private void note(double cost, double[][] begin, double[][] end) {
        double[][] from = functions.valuesAt(begin);
        double[][] to = functions.valuesAt(end);
        for (int j = 0; j < indices.length; j++) {
            double growth = logSize(j, to[j]) - logSize(j, from[j]);
            if (growth > 0) indices[j] = Math.min(indices[j], cost / growth);
        }
    }

    /** The upper quartile, since a function may be large on one side only. */
    private double logSize(int function, double[] values) {
        double[] logs = Arrays.stream(values)
                .map(value -> Double.isNaN(value)
                        ? 0
                        : Math.log(Math.min(Double.MAX_VALUE, functions.outlying(function, value))))
                .toArray();
        return Statistics.quantile(logs, 0.75);
    }
}
