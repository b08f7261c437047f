package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Reads log π at many points among some draws, to find where a climb may reach a narrow mode inside a wide one. Such a mode
 * is far higher and steeper than its surroundings. If the points would fall on it with the chance p each, n of them all miss
 * it with a chance of about exp(−n p).
 */
final class SpikeScan {
    /** The scan takes at most one part in so many of the budget. */
    private static final int BUDGET_SHARE = 4;

    /** So many draws are moved together by each random shift. */
    private static final int DRAWS = 1024;

    /** A shift is at most so many standard deviations in each coordinate, and so many in all, which lowers log π by about 2. */
    private static final double SHIFT_OF_A_COORDINATE = 0.5;

    private static final double SHIFT = 2;

    /** So many of the highest points are returned, and as many of the steepest. */
    private static final int KEPT = 8;

    private SpikeScan() {}

    /** The points take about so many {@code operations}. */
    static List<double[]> starts(
            PooledModel density, Whitening whitening, Snapshots draws, double operations, Budget budget) {
        int d = density.dimension();
        int count = Math.min(DRAWS, draws.draws());
        double points = Math.min(operations / density.service().unit(), (double) budget.evaluations() / BUDGET_SHARE);
        int shifts = (int) Math.max(1, points / count);
        double[][] z = whitening.whitened(draws.pick(count));
        double size = Math.min(SHIFT_OF_A_COORDINATE, SHIFT / Math.sqrt(d));
        // Below the lowest draw a steep slope is a mere wall.
        double floor = Statistics.quantile(draws.logDensity, 0);
        double[][] scores = new double[2][shifts];
        double[][][] best = new double[2][shifts][];
        budget.workers().forEach(shifts, j -> {
            budget.checkpoint();
            Streams streams = Streams.of(budget.branch(j).seed());
            double[][] moved = Matrices.shifted(z, size, Vectors.of(d, k -> streams.normal(0)));
            double[] heights = new double[count];
            double[][] gradient = new double[d][count];
            try (PooledModel.View view = density.view(whitening, count)) {
                view.evaluate(count, moved, heights, gradient);
            }
            double[] slopes = Matrices.columnNorms(gradient);
            double[][] both = {heights, slopes};
            for (int i = 0; i < count; i++) {
                if (heights[i] > floor && Double.isFinite(heights[i] + slopes[i])) continue;
                heights[i] = Double.NEGATIVE_INFINITY;
                slopes[i] = 0;
            }
            for (int kind = 0; kind < both.length; kind++) {
                int top = Statistics.largest(both[kind]);
                scores[kind][j] = both[kind][top];
                best[kind][j] = Lanes.column(moved, top);
            }
        });
        List<double[]> starts = new ArrayList<>();
        for (int kind = 0; kind < best.length; kind++) {
            for (int j : Statistics.descending(scores[kind]).limit(KEPT).toArray())
                starts.add(whitening.coloured(best[kind][j]));
        }
        return starts;
    }
}
