package org.mixrate.coupling.pilot;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The warm-up of the pilot run. Many chains of {@link VariedHmc} adapt a common whitening and path length, and each
 * adapts its own step. The thresholds are chosen by judgement.
 */
final class Adaptation {
    private static final int WINDOW = 8;
    private static final int MOST_STRAYS = 32;

    /** The whitening has settled when a window changes no log scale by this much. */
    private static final double SETTLED_LOG_SCALE = 0.5;

    /** After a larger change in a log scale, the adapted steps are discarded. */
    private static final double RESET_LOG_SCALE = 2;

    /** The path has settled when a window changes its length by a factor between these two. */
    private static final double MOST_LENGTHENING = 1.5;

    private static final double MOST_SHORTENING = 0.7;

    /** If this share of the paths diverges, the chains may be missing part of the mass. */
    private static final double DIVERGING = 0.005;

    /** Paths are shortened if more than this share ends where the density is zero, and lengthened below half of it. */
    private static final double MANY_WALLS = 0.4;

    /** An outlying chain's log density is below the median by the sum of three margins. This one is absolute. */
    private static final double OUTLIER_DEPTH = 15;

    /** The log density of a normal law has the standard deviation √(d / 2), so this margin is about four of those. */
    private static final double OUTLIER_DEPTH_PER_ROOT_DIMENSION = 3;

    /** This margin counts distances from the median to the 90% quantile, which are large while chains still climb. */
    private static final double OUTLIER_DEPTH_IN_SPREADS = 4;

    /** Stationary chains vary in log density by a multiple of √d, so a smaller rise is no sign of a climb. */
    private static final double CHANCE_RISE = 0.5;

    private static final double CHANCE_RISE_PER_ROOT_DIMENSION = 0.4;

    final Ensemble ensemble;

    /** The last places of outlying chains. They may lie in other modes, so the mode search starts there too. */
    final Deque<double[]> strays = new ArrayDeque<>();

    private final PooledModel density;
    private final boolean dense;
    private final double[] steps;
    private VariedHmc.Mishaps mishaps = new VariedHmc.Mishaps();
    private Whitening whitening;
    private double path = 1;
    /**
     * The path length as a share of a quarter period of the widest direction. The boundary of the support lowers it.
     */
    private double reach = 1;

    private boolean rough;

    /** The chains take the first of the starts. */
    Adaptation(PooledModel density, double[][] starts, int chains, boolean dense, Budget budget) {
        this.density = density;
        this.dense = dense;
        ensemble = new Ensemble(new double[starts.length][chains], budget);
        Lanes.copy(starts, 0, ensemble.x, 0, chains);
        steps = Vectors.filled(ensemble.size(), 0.3);
        // One unit from the centre of a normal law, the gradient is the inverse of its variance.
        double[][] gradient = density.at(starts).gradient;
        double[] scales = new double[gradient.length];
        for (int k = 0; k < scales.length; k++) {
            for (int i = 0; i < gradient[k].length; i++) gradient[k][i] = Math.abs(gradient[k][i]);
            double typical = Statistics.quantile(gradient[k], 0.5);
            scales[k] = typical > 0 ? 1 / Math.sqrt(typical) : 1;
        }
        whitening = Whitening.ofScales(scales);
    }

    /** The mean length of a path through draws in other coordinates. */
    double pathThrough(double[][] centred) {
        return reach * Math.PI / 2 * WhiteningFit.widest(centred);
    }

    Whitening whitening() {
        return whitening;
    }

    /** The settings for a run without adaptation. Where paths have diverged, the step suits the worst chains. */
    VariedHmc settings(int mostLeapfrogs) {
        return fitting(steps, path, rough, mostLeapfrogs);
    }

    /** From the steps that the chains have adapted to, and the mean length of a path. */
    static VariedHmc fitting(double[] steps, double path, boolean rough, int mostLeapfrogs) {
        double step = Statistics.quantile(steps, rough ? 0.1 : 0.5);
        return new VariedHmc(step, Math.max(1, Math.min(mostLeapfrogs, path / step * (rough ? 1.5 : 1))), rough);
    }

    /** Shares the chains among these points, and forgets what was learnt of the paths. */
    void restart(double[][] points) {
        for (int i = 0; i < steps.length; i++)
            Lanes.setColumn(ensemble.x, i, Lanes.column(points, i % points[0].length));
        Arrays.fill(steps, Statistics.quantile(steps, 0.5));
        rough = false;
        path = 1;
    }

    /** One short window of learning. Returns whether it changed little. */
    boolean learn(int mostLeapfrogs) {
        mishaps = new VariedHmc.Mishaps();
        Window window = new Window(adaptive(mostLeapfrogs, 1.2), WINDOW, 1);
        double rise = window.level(WINDOW - 1) - window.level(WINDOW / 2 - 1);
        double before = path;
        double change = refit(window, WINDOW / 2);
        double chanceRise = CHANCE_RISE + CHANCE_RISE_PER_ROOT_DIMENSION * Math.sqrt(density.dimension());
        return rise < chanceRise
                && change < SETTLED_LOG_SCALE
                && path < MOST_LENGTHENING * before
                && path > MOST_SHORTENING * before;
    }

    /** Lets the steps settle under the present whitening. */
    void adaptSteps(int mostLeapfrogs, int count) {
        ensemble.run(adaptive(mostLeapfrogs, 0.5), count);
    }

    private SampledKernel adaptive(int mostLeapfrogs, double rate) {
        return fitting(steps, path, false, mostLeapfrogs).kernel(density, whitening, mishaps, steps, rate);
    }

    /** A run without adaptation, after which the whitening is fitted again. */
    Snapshots measure(int mostLeapfrogs, int looks, int stride) {
        mishaps = new VariedHmc.Mishaps();
        Window window = new Window(settings(mostLeapfrogs).kernel(density, whitening, mishaps), looks, stride);
        refit(window, 0);
        return window.trace;
    }

    /** Whether any path of the last run diverged. */
    boolean hasDiverged() {
        return mishaps.divergences.get() > 0;
    }

    /**
     * Returns whether the last run was the first to diverge often. If so, half of all later moves take shorter steps.
     */
    boolean reactToDivergences(long moves) {
        if (rough || mishaps.divergences.get() < DIVERGING * (double) moves) return false;
        rough = true;
        return true;
    }

    /** Fits the whitening and the path to a window, and returns the largest change in the log of a scale. */
    private double refit(Window window, int fromLook) {
        int[] kept = replaceOutliers(window.trace);
        double[][] z = Matrices.centred(whitening.whitened(window.gather(window.trace.x, kept, fromLook)));
        Whitening change =
                WhiteningFit.balanced(z, Matrices.centred(window.gather(window.gradient, kept, fromLook)), dense);
        whitening = whitening.after(change);
        double walled = (double) mishaps.walls.get() / window.moves;
        reach = walled > MANY_WALLS
                ? Math.max(0.01, 0.6 * reach)
                : walled < MANY_WALLS / 2 ? Math.min(1, 1.3 * reach) : reach;
        path = pathThrough(change.whitened(z));
        double median = Statistics.quantile(steps, 0.5);
        double largest = change.largestLogScale();
        // A new whitening makes the old steps meaningless, and a chain with a tiny one would never catch up.
        if (largest > RESET_LOG_SCALE) Arrays.fill(steps, Math.max(0.1, Math.min(median, 1)));
        return largest;
    }

    /** Moves each chain whose density is far below the others' to the place of another. Returns those that stay. */
    private int[] replaceOutliers(Snapshots trace) {
        double[] levels = trace.chainMeans(trace.logDensity, trace.looks - 2, trace.looks);
        double median = Statistics.quantile(levels, 0.5);
        double floor = median
                - OUTLIER_DEPTH
                - OUTLIER_DEPTH_PER_ROOT_DIMENSION * Math.sqrt(trace.x.length)
                - OUTLIER_DEPTH_IN_SPREADS * (Statistics.quantile(levels, 0.9) - median);

        int[] kept = IntStream.range(0, levels.length)
                .filter(i -> !(levels[i] < floor))
                .toArray();
        for (int i = 0; i < levels.length; i++) {
            if (!(levels[i] < floor)) continue;
            strays.addFirst(Lanes.column(ensemble.x, i));
            if (strays.size() > MOST_STRAYS) strays.removeLast();
            Lanes.setColumn(ensemble.x, i, Lanes.column(ensemble.x, kept[i % kept.length]));
            steps[i] = Statistics.quantile(steps, 0.5);
        }
        return kept;
    }

    /** A run, with its draws and the gradients at them. */
    private final class Window {
        final Snapshots trace;
        final double[][] gradient;
        final double moves;

        Window(SampledKernel kernel, int looks, int stride) {
            Snapshots draws = new Snapshots(density.dimension(), looks, ensemble.size());
            double[][] slopes = new double[density.dimension()][draws.draws()];
            ensemble.run(kernel, looks, stride, (look, batch, first, lanes) -> {
                draws.keep(look, batch, first, lanes);
                Lanes.copy(batch.gradient(), 0, slopes, look * draws.chains + first, lanes);
            });
            trace = draws;
            gradient = slopes;
            moves = (double) stride * draws.draws();
        }

        double level(int look) {
            return Statistics.quantile(trace.chainMeans(trace.logDensity, look, look + 1), 0.5);
        }

        double[][] gather(double[][] rows, int[] chains, int fromLook) {
            if (fromLook == 0 && chains.length == trace.chains) return rows;
            double[][] gathered = new double[rows.length][chains.length * (trace.looks - fromLook)];
            for (int k = 0; k < rows.length; k++) {
                for (int i = 0; i < gathered[k].length; i++) {
                    gathered[k][i] = rows[k][(fromLook + i / chains.length) * trace.chains + chains[i % chains.length]];
                }
            }
            return gathered;
        }
    }
}
