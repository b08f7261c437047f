package org.mixrate.coupling.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.StateNorm;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceCurvature;

/** κ(x, y) from the bracket of a {@link DistanceBracket}, at given pairs or at pairs of draws. A draw with ints is paired with a neighbour. */
public final class PairCurvature {
    private static final int DRAWN_PAIRS = 12;
    private static final int MOST_DRAWS = 1 << 16;
    private static final int FEWEST_DRAWS = 256;

    /** Rounding may move the end of a step by this share of the state's size, by judgement. */
    private static final double ROUNDING = 1e-14;

    private PairCurvature() {}

    public static SpaceCurvature atDraws(SpaceChain chain, Budget budget) {
        double[][] draws = Matrices.transpose(chain.reference().draws().pick(2 * DRAWN_PAIRS));
        if (!Matrices.isFinite(draws))
            return new SpaceCurvature(
                    List.of(), true, false, List.of(DrawsReason.NO_DRAWS.of(PilotReason.CHAINS_ESCAPED.of())));
        List<SpaceCurvature.Pair> pairs = new ArrayList<>();
        Streams streams = Streams.of(budget.on(Budget.Part.PROFILE).seed());
        for (int i = 0; i < draws.length; i += 2) {
            if (chain.kernel().hasIntegers()) {
                double[] mixed = withReals(chain.kernel(), draws[i], draws[i + 1]);
                boolean reals = i % 4 == 2 && !Arrays.equals(mixed, draws[i]);
                draws[i + 1] = reals ? mixed : neighbour(chain.kernel(), draws[i], streams);
            }
            if (!Arrays.equals(draws[i], draws[i + 1]))
                pairs.add(new SpaceCurvature.Pair(DoubleList.boxed(draws[i]), DoubleList.boxed(draws[i + 1])));
        }
        return at(chain.kernel(), pairs, true, chain.reference().notesOnDraws(), budget);
    }

    /** The ints of one state with the reals of another. A path between two states has steps of this kind too. */
    private static double[] withReals(SpaceKernel kernel, double[] x, double[] other) {
        return Vectors.of(x.length, k -> kernel.isInteger(k) ? x[k] : other[k]);
    }

    /** The state with one of its ints, chosen at random, at a next value. */
    private static double[] neighbour(SpaceKernel kernel, double[] x, Streams streams) {
        int[] integers = IntStream.range(0, x.length).filter(kernel::isInteger).toArray();
        int k = integers[(int) (integers.length * streams.uniform(0))];
        double change = streams.uniform(0) < 0.5 ? 1 : -1;
        // A spin of −1 or 1 has no value in between.
        double next = DoubleStream.of(change, -change, 2, -2)
                .map(step -> x[k] + step)
                .filter(value -> kernel.reflect(k, value) == value)
                .findFirst()
                .orElse(x[k]);
        return Lanes.with(x, k, next);
    }

    /** Refuses a pair that is not two different states. */
    public static void check(SpaceKernel kernel, List<SpaceCurvature.Pair> pairs) {
        for (SpaceCurvature.Pair pair : pairs) {
            LocalContraction.check(kernel, List.of(DoubleList.unboxed(pair.x()), DoubleList.unboxed(pair.y())));
            if (distance(kernel, pair) == 0) {
                throw new InputException("curvature needs two different points, and both are " + Start.at(pair.x())
                        + "; its limit as they meet is what a profile brackets");
            }
        }
    }

    public static SpaceCurvature at(
            SpaceKernel kernel, List<SpaceCurvature.Pair> pairs, List<Reason> notes, Budget budget) {
        return at(kernel, pairs, false, new ArrayList<>(notes), budget);
    }

    private static SpaceCurvature at(
            SpaceKernel kernel, List<SpaceCurvature.Pair> pairs, boolean drawn, List<Reason> notes, Budget budget) {
        long affordable = budget.evaluations()
                / 8
                / DistanceBracket.STEPS_A_DRAW
                / (kernel.work() + 1)
                / Math.max(1, pairs.size());
        // Where one of n spins is updated at a time, κ is of the order 1 / n, and takes many more draws to show.
        int most = kernel.hasIntegers() ? 4 * MOST_DRAWS : drawn ? MOST_DRAWS / 8 : MOST_DRAWS;
        int draws = (int) Math.max(FEWEST_DRAWS, Math.min(most, affordable));
        List<SpaceCurvature.Entry> entries = PointwiseRuns.each(
                pairs, "pair", budget.workers(), budget, (pair, own) -> entry(kernel, pair, draws, own));
        long missing = entries.stream().filter(entry -> entry.kappa().isEmpty()).count();
        if (drawn && kernel.hasIntegers()) {
            boolean onlyInts = IntStream.range(0, kernel.dimension()).allMatch(kernel::isInteger);
            notes.add((onlyInts ? PairsReason.NEIGHBOURING_STATES : PairsReason.NEIGHBOURS_WITH_REALS).of());
        }
        if (missing > 0) notes.add(PairsReason.PAIR_STEP_OVERFLOWS.of(missing, entries.size()));
        return new SpaceCurvature(entries, drawn, entries.size() < pairs.size(), notes);
    }

    private static SpaceCurvature.Entry entry(SpaceKernel kernel, SpaceCurvature.Pair pair, int draws, Budget budget) {
        double distance = distance(kernel, pair);
        double[] x = DoubleList.unboxed(pair.x());
        // A step that is far shorter than the state loses that many digits.
        double rounding = ROUNDING * (Matrices.norm(x) + distance);
        try (DistanceBracket distances = new DistanceBracket(kernel, x, DoubleList.unboxed(pair.y()), draws, budget)) {
            Optional<Interval> kappa = distances
                    .bracket()
                    .map(w1 -> new Interval(
                            1 - (w1.upper() + rounding) / distance,
                            Math.min(1, 1 - (w1.lower() - rounding) / distance)))
                    .filter(ends -> Double.isFinite(ends.lower()));
            return new SpaceCurvature.Entry(pair.x(), pair.y(), distance, kappa);
        }
    }

    private static double distance(SpaceKernel kernel, SpaceCurvature.Pair pair) {
        double[] gap = DoubleList.unboxed(pair.x());
        Lanes.difference(gap.length, gap, DoubleList.unboxed(pair.y()), gap);
        return StateNorm.of(kernel).length(gap);
    }
}
