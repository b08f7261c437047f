package org.mixrate.coupling.local;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.StateNorm;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Interval;

/**
 * The bracket on W1(m_x, m_y) for two points. For any coupling of their steps and any f of slope at most 1,
 *
 * <pre>
 * E[f(X) − f(Y)]  ≤  W1  ≤  E|X − Y|.
 * </pre>
 *
 * The coupling is common noise or the sampler's own, and f is a {@link LipschitzFunction} along the line through the two
 * points or through the means of their steps. Both are chosen on one set of draws and evaluated on another.
 */
final class DistanceBracket implements AutoCloseable {
    /** A draw of the noise takes two steps in each of six stages, and evaluates their starts too. */
    static final int STEPS_A_DRAW = 12;

    private final SpaceKernel kernel;
    private final StateNorm norm;
    private final Batch batch;
    private final Budget budget;
    private final int width;
    private final int rounds;
    /** x in the first half of the lanes, and y in the second. */
    private final double[][] starts;

    private long used;
    /** The most that the two moves of a draw have added up to. */
    private double reach;

    /** Each stage takes about so many draws. */
    DistanceBracket(SpaceKernel kernel, double[] x, double[] y, int draws, Budget budget) {
        this.kernel = kernel;
        norm = StateNorm.of(kernel);
        this.budget = budget;
        width = Math.min(kernel.lanes() / 2, draws);
        rounds = (draws + width - 1) / width;
        batch = kernel.batch(0, 2 * width, Workers.ONE);
        starts = new double[x.length][2 * width];
        for (int k = 0; k < x.length; k++) {
            Arrays.fill(starts[k], 0, width, x[k]);
            Arrays.fill(starts[k], width, 2 * width, y[k]);
        }
    }

    /** With 95% confidence; missing if a step overflows or leaves the state space. */
    Optional<Interval> bracket() {
        double[] drift = new double[starts.length];
        boolean own = Statistics.mean(costs(true, drift)) < Statistics.mean(costs(false, drift));
        if (!Matrices.isFinite(drift)) return Optional.empty();
        double[] chord = new double[starts.length];
        Arrays.setAll(chord, k -> starts[k][0] - starts[k][width]);
        TestFunction best = fit(chord);
        if (Matrices.norm(drift) > 0) {
            TestFunction other = fit(drift);
            if (other.gain() > best.gain()) best = other;
        }
        double[][] fresh = projections(best.direction());
        double[] gains = best.profile().differences(fresh[0], fresh[1]);
        double[] costs = costs(own, drift);
        // Between close points one step seldom jumps where the other does not, and then it counts for a whole move.
        double unseen = RareDraws.UNSEEN * reach / costs.length;
        double lower = Statistics.limit(gains, -1) - unseen;
        double rare = RareDraws.between(
                kernel,
                Lanes.column(starts, 0),
                Lanes.column(starts, width),
                Statistics.mean(costs),
                costs.length,
                budget);
        double upper = Statistics.limit(costs, 1) + unseen + rare;
        if (!Double.isFinite(lower + upper)) return Optional.empty();
        return Optional.of(new Interval(Math.max(0, Math.min(lower, upper)), Math.max(lower, upper)));
    }

    /** f(z) is the profile at the projection of z on the direction. The gain is its estimate of E[f(X) − f(Y)]. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record TestFunction(double[] direction, LipschitzFunction profile, double gain) {}

    private TestFunction fit(double[] along) {
        double[] direction = norm.steepest(along);
        double[][] sides = projections(direction);
        LipschitzFunction profile = LipschitzFunction.between(sides[0], sides[1]);
        return new TestFunction(direction, profile, Statistics.mean(profile.differences(sides[0], sides[1])));
    }

    /** |X − Y| for each draw. Adds up X − Y in {@code drift}. */
    private double[] costs(boolean ownCoupling, double[] drift) {
        double[] costs = new double[rounds * width];
        double[][] gaps = new double[starts.length][width];
        double[] lengths = new double[width];
        draw(ownCoupling, (landings, done) -> {
            for (int k = 0; k < gaps.length; k++) {
                Lanes.gap(width, landings[k], gaps[k]);
                drift[k] += Statistics.mean(gaps[k]);
            }
            norm.lengths(width, gaps, lengths);
            System.arraycopy(lengths, 0, costs, done, width);
        });
        return costs;
    }

    /** Of X and of Y, under common noise, whose differences vary least. */
    private double[][] projections(double[] direction) {
        double[][] sides = new double[2][rounds * width];
        double[] both = new double[2 * width];
        draw(false, (landings, done) -> {
            Lanes.combine(2 * width, direction, landings, 0, direction.length, both);
            for (int side = 0; side < 2; side++) System.arraycopy(both, side * width, sides[side], done, width);
        });
        return sides;
    }

    /** Shows the reader each batch of steps, with a pair in the lanes i and width + i, and the pairs before it. */
    private void draw(boolean ownCoupling, ObjIntConsumer<double[][]> reader) {
        double[][] moves = new double[starts.length][2 * width];
        double[] lengths = new double[2 * width];
        for (int round = 0; round < rounds; round++) {
            budget.checkpoint();
            long[] streams = budget.streams(used, width);
            used += width;
            for (int side = 0; side < 2; side++)
                System.arraycopy(streams, 0, batch.streams.states, side * width, width);
            batch.place(2 * width, starts);
            if (ownCoupling) batch.stepPairs(width);
            else batch.step(2 * width);
            if (batch.fault().isPresent())
                throw new InputException(batch.fault().get());
            double[][] landings = batch.positions(2 * width);
            for (int k = 0; k < starts.length; k++) Lanes.difference(2 * width, landings[k], starts[k], moves[k]);
            norm.lengths(2 * width, moves, lengths);
            reach = Math.max(reach, 2 * lengths[Statistics.largest(lengths)]);
            reader.accept(landings, round * width);
        }
    }

    @Override
    public void close() {
        batch.close();
    }
}
