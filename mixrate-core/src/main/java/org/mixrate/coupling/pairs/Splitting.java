package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Statistics;
import org.mixrate.numerics.Workers;

/**
 * The mean distance of pairs whose noise can multiply it. Pairs too rare for a plain simulation then come to hold that
 * mean. So whenever a few hold half of it, the pairs of a group are drawn anew in proportion to their shares, with
 * weights that keep the mean unbiased. Independent groups give the error.
 */
public final class Splitting implements Distances {
    private static final int GROUPS = 32;
    private static final int LARGEST_GROUP = 128;

    /** As {@code [group][index]}; a group whose pairs have all come together ends early. */
    private final double[][] means = new double[GROUPS][];

    private final int size;
    private final long horizon;

    private Splitting(int size, long horizon) {
        this.size = size;
        this.horizon = horizon;
    }

    /** The most pairs that a run takes from its sources. */
    public static int pairs(Kernel kernel) {
        return GROUPS * Math.min(LARGEST_GROUP, kernel.lanes() / 2);
    }

    /** For a plan without a lag. Empty if a chain escaped. */
    public static Optional<Splitting> of(Kernel kernel, Pairs.Plan plan, Gauge gauge, Effort effort) {
        Splitting run = new Splitting(pairs(kernel) / GROUPS, plan.cap());
        Pairs launcher = new Pairs(kernel, plan, effort);
        effort.workers().together(GROUPS, group -> {
            try (Batch batch = kernel.batch(group * run.size, 2 * run.size, Workers.ONE)) {
                launcher.launch(batch, group * run.size, run.size);
                run.means[group] = run.follow(batch, gauge, effort);
            }
        });
        effort.spent().addAndGet(run.steps() * kernel.work());
        return Arrays.stream(run.means).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)
                ? Optional.of(run)
                : Optional.empty();
    }

    private double[] follow(Batch batch, Gauge gauge, Effort effort) {
        Gauge.Reading reading = gauge.new Reading(size);
        DoubleList kept = new DoubleList();
        double[] weights = new double[size];
        double[] shares = new double[size];
        Arrays.fill(weights, 1);
        for (long step = 0; step <= horizon; step++) {
            effort.checkpoint();
            if (step > 0) batch.stepPairs(size);
            reading.take(size, batch.positions(2 * size));
            Lanes.product(size, 1, weights, reading.distance, shares);
            double mean = Statistics.mean(shares);
            if (!Double.isFinite(mean)) {
                if (batch.fault().isPresent())
                    throw new InputException(batch.fault().get());
                return new double[] {Double.NaN};
            }
            if (Grid.indexOf(step) >= 0) kept.add(mean);
            if (mean < 1e-3 * gauge.negligible) break;
            if (Statistics.variance(shares) > mean * mean) redraw(batch, shares, mean, reading.distance, weights);
        }
        return kept.toArray();
    }

    /** Systematic resampling. Each lane keeps its stream, so the copies of a pair part at the next step. */
    private void redraw(Batch batch, double[] shares, double mean, double[] distances, double[] weights) {
        double[][] x = batch.positions(2 * size);
        double[][] drawn = new double[x.length][2 * size];
        int last = size - 1;
        while (shares[last] == 0) last--;
        double offset = batch.streams.uniform(0);
        double passed = shares[0];
        for (int i = 0, source = 0; i < size; i++) {
            while (source < last && passed <= (i + offset) * mean) passed += shares[++source];
            weights[i] = mean / distances[source];
            for (int k = 0; k < x.length; k++) {
                drawn[k][i] = x[k][source];
                drawn[k][size + i] = x[k][size + source];
            }
        }
        batch.place(2 * size, drawn);
    }

    /** The points of the grid at which some pair was apart. */
    public int length() {
        return Arrays.stream(means).mapToInt(row -> row.length).max().orElseThrow();
    }

    /** Of single chains, in all; at most. */
    long steps() {
        return 2L * GROUPS * size * Grid.stepOf(length());
    }

    @Override
    public double mean(int index) {
        return Statistics.mean(at(index));
    }

    @Override
    public double standardError(int index) {
        return Statistics.standardError(at(index));
    }

    private double[] at(int index) {
        double[] values = new double[GROUPS];
        Arrays.setAll(values, group -> index < means[group].length ? means[group][index] : 0);
        return values;
    }
}
