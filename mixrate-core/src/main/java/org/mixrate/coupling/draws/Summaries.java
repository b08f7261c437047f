package org.mixrate.coupling.draws;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.mixrate.math.Statistics;
import org.mixrate.result.Sample;

/** Summarises the outputs of some draws, each on its own. Safe to share. */
public final class Summaries {
    /** Shorter half chains have no R-hat. */
    private static final int SHORTEST = 4;

    private final int[] firsts;
    private final int halves;
    private final int length;

    /** The normal score of each rank, and of those halfway between, which ties share. */
    private final double[] scores;

    /** {@code firsts} has the index of each chain's first draw, and then the number of all. */
    public Summaries(int[] firsts) {
        this.firsts = firsts;
        halves = 2 * (firsts.length - 1);
        length = IntStream.range(1, firsts.length)
                        .map(chain -> firsts[chain] - firsts[chain - 1])
                        .min()
                        .orElseThrow()
                / 2;
        scores = new double[2 * halves * length];
        for (int i = 0; i + 1 < scores.length; i++) scores[i] = score(1 + i / 2.0);
    }

    private double score(double rank) {
        return -Math.sqrt(2) * InverseErfc.value(2 * (rank - 0.375) / (halves * length + 0.25));
    }

    public static Summaries of(Sample.Draws draws) {
        return new Summaries(
                IntStream.rangeClosed(0, draws.chains()).map(draws::first).toArray());
    }

    /** The bulk effective size alone; NaN if the values are constant. */
    public double bulkSize(double[] values) {
        double[] split = split(values);
        return normalised(Statistics.ranks(split, Statistics.order(split))).effectiveSize();
    }

    /** The effective size for the mean alone; NaN if the values are constant. */
    public double meanSize(double[] values) {
        return new SplitChains(split(values), halves).effectiveSize();
    }

    private double[] split(double[] all) {
        double[] split = new double[halves * length];
        for (int chain = 0; chain + 1 < firsts.length; chain++) {
            System.arraycopy(all, firsts[chain], split, 2 * chain * length, length);
            System.arraycopy(all, firsts[chain + 1] - length, split, (2 * chain + 1) * length, length);
        }
        return split;
    }

    public Sample.Summary of(String name, Sample.Draws draws, int output) {
        double[] all = new double[draws.count()];
        for (int draw = 0; draw < all.length; draw++) all[draw] = draws.value(draw, output);
        return of(name, all);
    }

    /** Of the draws of one chain after another, which it sorts. */
    public Sample.Summary of(String name, double[] all) {
        double mean = Statistics.mean(all);
        double sd = Math.sqrt(Statistics.variance(all));
        double[] split = split(all);
        int[] order = Statistics.order(split);
        double[] sorted = new double[split.length];
        for (int i = 0; i < sorted.length; i++) sorted[i] = split[order[i]];
        if (sorted.length == all.length) System.arraycopy(sorted, 0, all, 0, all.length);
        else Arrays.sort(all);
        double low = Statistics.quantileOfSorted(all, 0.05);
        double median = Statistics.quantileOfSorted(all, 0.5);
        double high = Statistics.quantileOfSorted(all, 0.95);
        double none = Double.NaN;
        if (all[0] == all[all.length - 1])
            return new Sample.Summary(name, median, 0, low, median, high, none, none, none, none, false);
        if (length < SHORTEST || !Double.isFinite(sd))
            return new Sample.Summary(name, mean, sd, low, median, high, none, none, none, none, false);
        SplitChains bulk = normalised(Statistics.ranks(split, order));
        double spread = normalised(foldedRanks(split, order, Statistics.quantileOfSorted(sorted, 0.5)))
                .rHat();
        double essMean = new SplitChains(split, halves).effectiveSize();
        double essBulk = bulk.effectiveSize();
        double essTail = tailSize(split, sorted);
        return new Sample.Summary(
                name,
                mean,
                sd,
                low,
                median,
                high,
                sd / Math.sqrt(essMean),
                spread > bulk.rHat() ? spread : bulk.rHat(),
                essBulk,
                essTail,
                essMean >= bulk.cap() || essBulk >= bulk.cap() || essTail >= bulk.cap());
    }

    /**
     * The ranks of the distances from the median. Of the values that are left, the farthest lies at one end of the
     * order, so no second sort is needed.
     */
    private static double[] foldedRanks(double[] values, int[] order, double median) {
        double[] distances = new double[values.length];
        for (int i = 0; i < values.length; i++) distances[i] = Math.abs(values[i] - median);
        int[] merged = new int[order.length];
        for (int low = 0, high = order.length - 1; low <= high; ) {
            int place = high - low;
            merged[place] = distances[order[low]] > distances[order[high]] ? order[low++] : order[high--];
        }
        return Statistics.ranks(distances, merged);
    }

    private SplitChains normalised(double[] ranks) {
        for (int i = 0; i < ranks.length; i++) ranks[i] = scores[(int) (2 * ranks[i]) - 2];
        return new SplitChains(ranks, halves);
    }

    /** As in CmdStan, the quantiles are of the split chains, and draws that tie with one belong to its tail. */
    private double tailSize(double[] split, double[] sorted) {
        double low = Statistics.quantileOfSorted(sorted, 0.05);
        double high = Statistics.quantileOfSorted(sorted, 0.95);
        double lower = indicatorSize(split, Double.NEGATIVE_INFINITY, low);
        double upper = indicatorSize(split, high, Double.POSITIVE_INFINITY);
        return Double.isNaN(lower) || upper < lower ? upper : lower;
    }

    private double indicatorSize(double[] split, double from, double to) {
        double[] indicator = new double[split.length];
        for (int i = 0; i < split.length; i++) indicator[i] = split[i] >= from && split[i] <= to ? 1 : 0;
        return new SplitChains(indicator, halves).effectiveSize();
    }
}
