package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.sampler.Metropolis;

/**
 * The chance that a chain moves from given states. For a written update it is the share of the coordinates that
 * change. All the states of one call share their noise, so that they compare closely.
 */
record MoveChance(SpaceChain chain, Budget budget) {
    /** Calls with the same {@code noise} draw the same proposals. */
    double[] of(List<double[]> points, int proposals, int noise) {
        return Arrays.stream(logRatios(points, proposals, noise))
                .mapToDouble(
                        ratios -> Arrays.stream(ratios).map(Metropolis::chance).sum() / proposals)
                .toArray();
    }

    /** The {@code most} states that are least likely to be left, from the least up. */
    List<double[]> least(List<double[]> points, int proposals, int most, int noise) {
        double[] scores = Vectors.times(-1, of(points, proposals, noise));
        return Statistics.descending(scores).limit(most).mapToObj(points::get).toList();
    }

    /** So many proposals, or as many as a thirty-second of the budget pays for. */
    int affordable(int proposals) {
        return (int) Math.max(
                proposals / 8,
                Math.min(proposals, budget.evaluations() / 32 / chain.kernel().work()));
    }

    /** As {@code [point][proposal]}. An undefined ratio counts as the lowest number. */
    double[][] logRatios(List<double[]> points, int proposals, int noise) {
        SpaceKernel kernel = chain.kernel();
        double[][] ratios = new double[points.size()][proposals];
        long[] keys = budget.branch(noise).streams(0, proposals);
        int count = points.size() * proposals;
        budget.spent().addAndGet((long) count * kernel.work());
        budget.split(count, kernel.lanes(), kernel.parts(), (first, lanes, team) -> {
            budget.checkpoint();
            try (Batch batch = kernel.batch(first, lanes, team)) {
                List<double[]> own = new ArrayList<>();
                for (int i = 0; i < lanes; i++) {
                    own.add(points.get((first + i) / proposals));
                    batch.streams.states[i] = keys[(first + i) % proposals];
                }
                batch.place(lanes, Lanes.of(own));
                batch.step(lanes);
                for (int i = 0; i < lanes; i++) {
                    double ratio = logRatio(batch, lanes, i, own.get(i));
                    ratios[(first + i) / proposals][(first + i) % proposals] =
                            Double.isFinite(ratio) ? ratio : -Double.MAX_VALUE;
                }
            }
        });
        return ratios;
    }

    /** The acceptance statistic of another sampler, such as NUTS, is not its chance of moving, so its moves are counted. */
    private double logRatio(Batch batch, int lanes, int lane, double[] from) {
        if (chain.traits().metropolis()) return batch.logRatio(lane);
        if (chain.hasTarget()) return batch.idle[lane] > 0 ? Double.NEGATIVE_INFINITY : 0;
        return logShareMoved(from, batch.positions(lanes), lane);
    }

    private static double logShareMoved(double[] from, double[][] to, int lane) {
        if (Double.isNaN(to[0][lane])) return 0;
        return Math.log((double) IntStream.range(0, from.length)
                        .filter(k -> to[k][lane] != from[k])
                        .count()
                / from.length);
    }
}
