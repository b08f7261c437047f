package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Runs stationary chains, and averages some functions over {@link BatchMeans} of their steps. */
final class Averaging {
    private final SpaceKernel kernel;
    private final Observables observables;

    /** Sums about a value near the mean keep their digits. */
    private final double[] centres;

    /** Takes one step of the chains, to find those values. */
    Averaging(SpaceKernel kernel, Observables observables, Ensemble ensemble) {
        this.kernel = kernel;
        this.observables = observables;
        centres = new double[observables.names().size()];
        double[][] values = new double[centres.length][ensemble.size()];
        ensemble.run(
                kernel,
                1,
                1,
                (look, batch, first, lanes) ->
                        Lanes.copy(observables.reader(lanes).apply(batch), 0, values, first, lanes));
        Arrays.setAll(centres, j -> Statistics.quantile(values[j], 0.5));
    }

    /** Empty blocks of this length, for each function. */
    List<BatchMeans> blocks(int chains, int length) {
        return IntStream.range(0, centres.length)
                .mapToObj(j -> new BatchMeans(chains, length, centres[j]))
                .toList();
    }

    /** Adds one run to the blocks. */
    void run(Ensemble ensemble, List<BatchMeans> all, int length) {
        ensemble.run(kernel, BatchMeans.COUNT * length, 1, (first, lanes) -> {
            Function<Batch, double[][]> reader = observables.reader(lanes);
            double[][] sums = new double[centres.length][lanes];
            double[][] squares = new double[centres.length][lanes];
            double[][] peaks = new double[centres.length][lanes];
            double[] centred = new double[lanes];
            return (step, batch, sameFirst, sameLanes) -> {
                double[][] values = reader.apply(batch);
                for (int j = 0; j < centres.length; j++) {
                    Lanes.standardise(lanes, values[j], centres[j], 1, centred);
                    Lanes.plusScaled(lanes, sums[j], 1.0 / length, centred, sums[j]);
                    Lanes.plusProduct(lanes, squares[j], centred, centred, squares[j]);
                    raise(lanes, centred, peaks[j]);
                    if ((step + 1) % length != 0) continue;
                    System.arraycopy(sums[j], 0, all.get(j).means[step / length], first, lanes);
                    Arrays.fill(sums[j], 0);
                    Lanes.scaled(lanes, 1.0 / (step + 1), squares[j], centred);
                    System.arraycopy(centred, 0, all.get(j).squares, first, lanes);
                    System.arraycopy(peaks[j], 0, all.get(j).peaks, first, lanes);
                }
            };
        });
        for (BatchMeans blocks : all) blocks.absorb();
    }

    private static void raise(int lanes, double[] values, double[] peaks) {
        // A new peak is rare, so the branch is cheaper than Math.max.
        for (int i = 0; i < lanes; i++) {
            if (Math.abs(values[i]) > peaks[i]) peaks[i] = Math.abs(values[i]);
        }
    }
}
