package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.Model;
import org.mixrate.coupling.draws.Summaries;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Workers;

/**
 * The least bulk effective size that a run will report, from groups of replicate chains that each stand for one run.
 *
 * @param median over the groups
 * @param low that which nine runs in ten reach
 * @param simulated the median before it is scaled to the draws and chains that were asked for
 * @param slowest the output whose effective size is least, in the median over the groups
 */
record ExpectedEss(double median, double low, double simulated, String slowest) {

    /** With more outputs than this, only the parameters are examined. */
    private static final int MOST_OUTPUTS = 2000;

    /** Ranking so many values takes about half a second. */
    private static final double MOST_VALUES = 2e6;

    /** The outputs whose effective sizes count. */
    static List<String> examined(Model model) {
        return model.outputs().size() <= MOST_OUTPUTS ? model.outputs() : model.parameters();
    }

    static ExpectedEss of(PooledModel model, Replicates runs, Workers workers) {
        OutputReader reader = new OutputReader(model, examined(model.model()));
        List<StanChain> chains = runs.complete();
        int size = Math.min(runs.settings.chains(), chains.size());
        int outputs = reader.names.size();
        int groups = Math.min(chains.size() / size, (int) Math.max(2, MOST_VALUES / outputs / size / runs.draws()));
        double[][] sizes = new double[groups][];
        for (int group = 0; group < groups; group++) {
            List<double[]> points = new ArrayList<>();
            for (StanChain chain : chains.subList(group * size, (group + 1) * size)) points.addAll(chain.states());
            sizes[group] = bulkSizes(reader.at(points), size, workers);
        }
        double[] least = Stream.of(sizes)
                .mapToDouble(row -> DoubleStream.of(row).min().orElseThrow())
                .toArray();
        double[] slowness = Stream.of(Matrices.transpose(sizes))
                .mapToDouble(row -> -Statistics.quantile(row, 0.5))
                .toArray();
        double scale = (double) runs.settings.drawsPerChain() * runs.settings.chains() / runs.draws() / size;
        double median = Statistics.quantile(least, 0.5);
        return new ExpectedEss(
                scale * median,
                scale * Statistics.quantile(least, 0.1),
                median,
                reader.names.get(Statistics.largest(slowness)));
    }

    /**
     * Of each row, which holds chains of equal length one after another. An undefined or constant row, such as a diagonal entry of a
     * correlation matrix, gets the largest number, unless every row is constant and so no chain has moved.
     */
    static double[] bulkSizes(double[][] rows, int chains, Workers workers) {
        Summaries series = new Summaries(IntStream.rangeClosed(0, chains)
                .map(chain -> chain * (rows[0].length / chains))
                .toArray());
        double[] sizes = new double[rows.length];
        workers.forEach(
                rows.length,
                k -> sizes[k] =
                        DoubleStream.of(rows[k]).anyMatch(Double::isNaN) ? Double.NaN : series.bulkSize(rows[k]));
        double otherwise = DoubleStream.of(sizes).allMatch(Double::isNaN) ? 0 : Float.MAX_VALUE;
        return DoubleStream.of(sizes)
                .map(size -> Double.isNaN(size) ? otherwise : size)
                .toArray();
    }
}
