package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/**
 * Estimates the mean distance of pairs by splitting. If the noise multiplies the distance, the mean comes to rest on
 * pairs that are too rare for plain simulation. So whenever the effective size of a group falls to half, its pairs are
 * resampled in proportion to their weighted distances, with new weights that keep the mean unbiased. Independent groups
 * give the error.
 */
public final class Splitting {
    private static final int GROUPS = 32;
    private static final int LARGEST_GROUP = 128;

    /** With a larger relative standard error, a mean rests on fewer than about eight groups. */
    private static final double FIRM = 0.35;

    /** A group has come together once its mean distance is this share of a negligible one, by judgement. */
    private static final double TOGETHER = 1e-3;

    /** As {@code [group][index]}; a group whose pairs have all come together ends early. */
    private final double[][] means = new double[GROUPS][];

    private final int size;
    private final long horizon;

    private Splitting(int size, long horizon) {
        this.size = size;
        this.horizon = horizon;
    }

    /** The most pairs that a run takes from its sources. */
    public static int pairs(SpaceKernel kernel) {
        return GROUPS * Math.min(LARGEST_GROUP, kernel.lanes() / 2);
    }

    /** For a plan without a lag. Empty if a chain escaped. */
    public static Optional<Splitting> of(
            SpaceKernel kernel, CoupledPairs.Plan plan, PairDistance metric, Budget budget) {
        Splitting run = new Splitting(pairs(kernel) / GROUPS, plan.cap());
        CoupledPairs launcher = new CoupledPairs(kernel, plan, budget);
        budget.workers().together(GROUPS, group -> {
            try (Batch batch = kernel.batch(group * run.size, 2 * run.size, Workers.ONE)) {
                launcher.launch(batch, group * run.size, run.size);
                run.follow(group, batch, metric, budget);
            }
        });
        budget.spent().addAndGet(run.steps() * kernel.work());
        return Arrays.stream(run.means).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)
                ? Optional.of(run)
                : Optional.empty();
    }

    private void follow(int group, Batch batch, PairDistance metric, Budget budget) {
        PairDistance.Reading reading = metric.new Reading(size);
        DoubleList kept = new DoubleList();
        double[] weights = Vectors.filled(size, 1);
        double[] shares = new double[size];
        for (long step = 0; step <= horizon; step++) {
            budget.checkpoint();
            if (step > 0) batch.stepPairs(size);
            reading.take(size, batch.positions(2 * size));
            Lanes.product(size, 1, weights, reading.distance, shares);
            double mean = Statistics.mean(shares);
            if (!Double.isFinite(mean) && batch.fault().isPresent())
                throw new InputException(batch.fault().get());
            if (StepGrid.indexOf(step) >= 0 || !Double.isFinite(mean)) {
                kept.add(mean);
            }
            if (!Double.isFinite(mean) || mean < TOGETHER * metric.negligible) break;
            if (Statistics.variance(shares) > mean * mean) {
                int[] sources = Statistics.resample(shares, size, batch.streams.uniform(0));
                Arrays.setAll(weights, i -> mean / reading.distance[sources[i]]);
                // Each lane keeps its stream, so the copies of a pair part at the next step.
                int[] lanes = new int[2 * size];
                Arrays.setAll(lanes, i -> i / size * size + sources[i % size]);
                batch.place(2 * size, Matrices.pick(batch.positions(2 * size), lanes));
            }
        }
        means[group] = kept.toArray();
    }

    /** Whether the groups agree as long as the mean is above a level. A rare, large factor leaves it to a few of them. */
    public boolean isFirmAbove(double level) {
        return IntStream.range(0, length()).noneMatch(i -> mean(i) > level && standardError(i) > FIRM * mean(i));
    }

    /** The points of the grid at which some pair was apart. */
    public int length() {
        return Arrays.stream(means).mapToInt(row -> row.length).max().orElseThrow();
    }

    /** Of single chains, in all; at most. */
    long steps() {
        return 2L * GROUPS * size * StepGrid.stepOf(length());
    }

    /** The mean distance of the pairs at a point of the {@link StepGrid}. */
    double mean(int index) {
        return Statistics.mean(at(index));
    }

    double standardError(int index) {
        return Statistics.standardError(at(index));
    }

    private double[] at(int index) {
        return Vectors.of(GROUPS, group -> index < means[group].length ? means[group][index] : 0);
    }
}
