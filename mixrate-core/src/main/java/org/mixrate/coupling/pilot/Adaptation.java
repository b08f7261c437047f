package org.mixrate.coupling.pilot;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Chains of {@link VariedHmc} that learn their whitening, step and path from each other. */
final class Adaptation {
    private static final int WINDOW = 8;
    private static final int MOST_STRAYS = 32;

    final Ensemble ensemble;

    /** Where chains were taken from because the density there was far below the others'. */
    final Deque<double[]> strays = new ArrayDeque<>();

    private final PooledModel density;
    private final boolean dense;
    private final double[] steps;
    private VariedHmc.Mishaps mishaps = new VariedHmc.Mishaps();
    private Whitening whitening;
    private double path = 1;
    /** The share of a quarter orbit that walls leave room for. */
    private double reach = 1;

    private boolean rough;

    /** The chains take the first of the starts. */
    Adaptation(PooledModel density, double[][] starts, int chains, boolean dense, Budget budget) {
        this.density = density;
        this.dense = dense;
        ensemble = new Ensemble(new double[starts.length][chains], budget);
        Lanes.copy(starts, 0, ensemble.x, 0, chains);
        steps = new double[ensemble.size()];
        Arrays.fill(steps, 0.3);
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
        return rise < 0.5 + 0.4 * Math.sqrt(density.dimension())
                && change < 0.5
                && path < 1.5 * before
                && path > 0.7 * before;
    }

    /** Lets the steps settle under the present whitening. */
    void pace(int mostLeapfrogs, int count) {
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

    /** Whether the last measured run diverged often enough to be missing part of the mass. From then on it is rough. */
    boolean turnsRough(long moves) {
        if (rough || mishaps.divergences.get() < 0.005 * (double) moves) return false;
        rough = true;
        return true;
    }

    /** Returns the largest change in the log of a scale. */
    private double refit(Window window, int fromLook) {
        int[] kept = cull(window.trace);
        double[][] z = Matrices.centred(whitening.whitened(window.gather(window.trace.x, kept, fromLook)));
        Whitening change =
                WhiteningFit.balanced(z, Matrices.centred(window.gather(window.gradient, kept, fromLook)), dense);
        whitening = whitening.after(change);
        double walled = (double) mishaps.walls.get() / window.moves;
        reach = walled > 0.4 ? Math.max(0.01, 0.6 * reach) : walled < 0.2 ? Math.min(1, 1.3 * reach) : reach;
        path = pathThrough(change.whitened(z));
        double median = Statistics.quantile(steps, 0.5);
        double largest = change.largestLogScale();
        // A new whitening makes the old steps meaningless, and a chain with a tiny one would never catch up.
        if (largest > 2) Arrays.fill(steps, Math.max(0.1, Math.min(median, 1)));
        return largest;
    }

    /** Moves each chain whose density is far below the others' to the place of another. Returns those that stay. */
    private int[] cull(Snapshots trace) {
        double[] levels = trace.chainMeans(trace.logDensity, trace.looks - 2, trace.looks);
        double median = Statistics.quantile(levels, 0.5);
        double floor = median - 15 - 3 * Math.sqrt(trace.x.length) - 4 * (Statistics.quantile(levels, 0.9) - median);

        int[] kept = new int[levels.length];
        int count = 0;
        for (int i = 0; i < levels.length; i++) {
            if (!(levels[i] < floor)) kept[count++] = i;
        }
        for (int i = 0; i < levels.length; i++) {
            if (!(levels[i] < floor)) continue;
            strays.addFirst(Lanes.column(ensemble.x, i));
            if (strays.size() > MOST_STRAYS) strays.removeLast();
            move(i, Lanes.column(ensemble.x, kept[i % count]));
        }
        return Arrays.copyOf(kept, count);
    }

    private void move(int chain, double[] x) {
        Lanes.setColumn(ensemble.x, chain, x);
        steps[chain] = Statistics.quantile(steps, 0.5);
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
