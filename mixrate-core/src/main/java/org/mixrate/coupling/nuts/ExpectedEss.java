package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Model;
import org.mixrate.coupling.draws.Summaries;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;

/**
 * The least bulk effective size that a run will report, from groups of replicate chains that each stand for one run.
 *
 * @param median over the groups
 * @param low a lower prediction limit, which nine further runs in ten reach
 * @param simulated the median before it is scaled to the draws and chains that were asked for
 * @param slowest the output whose effective size is least, in the median over the groups
 */
record ExpectedEss(double median, double low, double simulated, String slowest) {

    /** With more outputs than this, only the parameters are examined. */
    private static final int MOST_OUTPUTS = 2000;

    /** Ranking so many values takes about half a second. */
    private static final double MOST_VALUES = 2e6;

    /** The share of further runs that may fall short of {@link #low}. */
    private static final double SHORT = 0.1;

    /**
     * The standard deviation of the log of a run's least effective size is about this in CmdStan's runs on posteriordb. It
     * counts as much as so many groups, since a few groups say little of their own spread. Both are chosen by judgement.
     */
    private static final double USUAL_SPREAD = 0.2;

    private static final int USUAL_WEIGHT = 4;

    /** The outputs and generated quantities whose effective sizes count. */
    static List<String> examined(Model model) {
        return Stream.concat(
                        (model.outputs().size() <= MOST_OUTPUTS ? model.outputs() : model.parameters()).stream(),
                        model.generated().within(GeneratedQuantities.MOST_CHECKED).names().stream())
                .toList();
    }

    static ExpectedEss of(PooledModel model, ChainSet runs, Workers workers) {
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
                scale * median, scale * predicted(least), median, reader.names.get(Statistics.largest(slowness)));
    }

    /**
     * Student's prediction limit for a further size, on the log scale, which allows for the error of the groups' own mean. Where
     * the sizes have a long lower tail, their own quantile may be lower, and is taken.
     */
    static double predicted(double[] sizes) {
        int n = sizes.length;
        double[] logs = Vectors.map(sizes, size -> Math.log(Math.max(size, 1)));
        int freedom = USUAL_WEIGHT + n - 1;
        double squares = USUAL_WEIGHT * USUAL_SPREAD * USUAL_SPREAD + (n > 1 ? (n - 1) * Statistics.variance(logs) : 0);
        double score = new TDistribution(freedom).inverseCumulativeProbability(SHORT);
        double limit = Math.exp(Statistics.mean(logs) + score * Math.sqrt(squares / freedom * (1 + 1.0 / n)));
        return Math.min(limit, Statistics.quantile(sizes, SHORT));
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
