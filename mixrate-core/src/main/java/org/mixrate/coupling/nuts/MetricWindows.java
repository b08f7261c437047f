package org.mixrate.coupling.nuts;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.math.Matrices;

/** Estimates one chain's inverse metric in the windows of Stan's warm-up. */
final class MetricWindows {

    private static final int OPENING = 75;
    private static final int FIRST_WINDOW = 25;
    private static final int CLOSING = 50;

    /**
     * With a shorter warm-up CmdStan 2.39 never adapts the metric. It announces smaller stages, but does not move the end
     * of its first window.
     */
    static final int SHORTEST_WARMUP = OPENING + FIRST_WINDOW + CLOSING;

    /** The estimate is shrunk toward this variance, as if so many draws had shown it. */
    private static final double PRIOR_VARIANCE = 1e-3;

    private static final double PRIOR_DRAWS = 5;

    private final boolean dense;
    private final int[] ends;
    private final double[] mean;
    private final double[] deviation;

    /** The sums of products of deviations: their lower triangle, or their diagonal as one row. */
    private final double[][] products;

    private final double[][] inverse;
    private int window;
    private int count;

    MetricWindows(NutsSettings settings, int dimension) {
        dense = settings.metric() == Mass.Named.DENSE;
        ends = settings.metric() == Mass.Named.IDENTITY ? new int[0] : ends(settings.warmup());
        mean = new double[dimension];
        deviation = new double[dimension];
        products = new double[dense ? dimension : 1][dimension];
        inverse = new double[products.length][dimension];
    }

    /** After how many iterations each window ends. They double, and one is stretched where the next would not fit. */
    static int[] ends(int warmup) {
        if (warmup < SHORTEST_WARMUP) return new int[0];
        int last = warmup - CLOSING;
        IntStream.Builder ends = IntStream.builder();
        int end = OPENING + FIRST_WINDOW;
        for (int size = 2 * FIRST_WINDOW; end < last; size *= 2) {
            ends.add(end);
            end = end + 3 * size > last ? last : end + size;
        }
        return ends.add(last).build().toArray();
    }

    /** After how many iterations the last window begins, in a warm-up that has one. */
    static int lastStart(int warmup) {
        int[] ends = ends(warmup);
        return ends.length > 1 ? ends[ends.length - 2] : OPENING;
    }

    /** Takes the state after so many iterations, by Welford's update, and returns whether they end a window. */
    boolean add(int iterations, double[] x) {
        if (iterations <= OPENING || window == ends.length) return false;
        count++;
        for (int k = 0; k < x.length; k++) {
            deviation[k] = x[k] - mean[k];
            mean[k] += deviation[k] / count;
        }
        for (int k = 0; k < x.length; k++) {
            double after = x[k] - mean[k];
            if (!dense) products[0][k] += after * deviation[k];
            else for (int j = 0; j <= k; j++) products[k][j] += after * deviation[j];
        }
        return iterations == ends[window];
    }

    /** The metric from the window that has ended; empty if it overflowed, which stops Stan. The next window then begins. */
    Optional<Mass.Given> close() {
        int d = mean.length;
        double weight = count / (count + PRIOR_DRAWS);

        for (int k = 0; k < products.length; k++) {
            for (int j = 0; j < d; j++) {
                // A window of one draw has no variance, and Stan then shrinks the last estimate again.
                if (count > 1) inverse[k][j] = (dense && j > k ? products[j][k] : products[k][j]) / (count - 1);
                inverse[k][j] *= weight;
            }
        }
        for (int k = 0; k < d; k++) inverse[dense ? k : 0][k] += (1 - weight) * PRIOR_VARIANCE;
        for (double[] row : products) Arrays.fill(row, 0);
        Arrays.fill(mean, 0);
        count = 0;
        window++;
        if (!Matrices.isFinite(inverse) || (dense && Matrices.cholesky(inverse).isEmpty())) return Optional.empty();
        return Optional.of(dense ? Mass.ofInverse(inverse) : Mass.ofInverse(inverse[0]));
    }
}
