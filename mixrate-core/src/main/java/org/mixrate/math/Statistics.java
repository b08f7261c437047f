package org.mixrate.math;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.mixrate.numerics.Lanes;

/** Plain summaries of a list of numbers. */
public final class Statistics {
    /** The normal quantile that leaves 2.5% above it. */
    public static final double TWO_SIDED = 1.96;

    /** The normal quantile that leaves 5% above it. */
    public static final double ONE_SIDED = 1.645;

    /** An event that n trials never showed has a chance below this over n, with 95% confidence: −log 0.05. */
    public static final double RULE_OF_THREE = 3;

    /** The chance that a 95% interval or limit misses. */
    public static final double LEVEL = 0.05;

    /** The largest value of the standard normal density, 1 / √(2π), rounded up. */
    public static final double NORMAL_PEAK = 0.4;

    private Statistics() {}

    /** Φ, the standard normal distribution function. */
    public static double normalBelow(double score) {
        return Erfc.value(-score / Math.sqrt(2)) / 2;
    }

    public static double mean(double[] values) {
        double sum = 0;
        for (double value : values) sum += value;
        return sum / values.length;
    }

    public static double variance(double[] values) {
        double mean = mean(values);
        double sum = 0;
        for (double value : values) sum += (value - mean) * (value - mean);
        return sum / (values.length - 1);
    }

    /** Each value less a constant. */
    public static double[] less(double[] values, double constant) {
        double[] less = new double[values.length];
        Lanes.standardise(less.length, values, constant, 1, less);
        return less;
    }

    /** The distance of each value from their median. */
    public static double[] folded(double[] values) {
        double[] folded = less(values, quantile(values, 0.5));
        for (int i = 0; i < folded.length; i++) folded[i] = Math.abs(folded[i]);
        return folded;
    }

    /** Of the mean of independent values. */
    public static double standardError(double[] values) {
        return Math.sqrt(variance(values) / values.length);
    }

    /** An end of the 95% interval for the mean of independent values: the lower for the side −1, the upper for 1. */
    public static double limit(double[] values, int side) {
        return mean(values) + side * TWO_SIDED * standardError(values);
    }

    /**
     * Half the width of a 95% interval for a mean. Where a few values make most of it, the interval must allow for more
     * like the largest. For k equal values among zeros this is within 4% of the exact Poisson limit.
     */
    public static double halfWidth(double[] values) {
        double mean = mean(values);
        double largest = 0;
        for (double value : values) largest = Math.max(largest, Math.abs(value - mean) / values.length);
        return 2 * largest + TWO_SIDED * Math.hypot(standardError(values), largest);
    }

    public static double quantile(double[] values, double probability) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return quantileOfSorted(sorted, probability);
    }

    /** Interpolated linearly between the ascending values. */
    public static double quantileOfSorted(double[] sorted, double probability) {
        double place = probability * (sorted.length - 1);
        int below = (int) place;
        return place == below ? sorted[below] : sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
    }

    /** The index of the first largest value. NaN counts as larger than any. */
    public static int largest(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            if (Double.compare(values[i], values[best]) > 0) best = i;
        }
        return best;
    }

    /** The indices that sort the values, ascending; ties keep their order. */
    public static int[] order(double[] values) {
        return Sorting.order(values);
    }

    /** The indices of the scores, from the largest score down. */
    public static IntStream descending(double[] scores) {
        int[] order = order(scores);
        return IntStream.range(0, order.length).map(rank -> order[order.length - 1 - rank]);
    }

    /** Systematic resampling: so many indices, each in proportion to its weight. {@code offset} is uniform on [0, 1). */
    public static int[] resample(double[] weights, int count, double offset) {
        double spacing = mean(weights) * weights.length / count;
        int last = weights.length - 1;
        while (weights[last] == 0) last--;
        int[] sources = new int[count];
        double passed = weights[0];
        for (int i = 0, source = 0; i < count; i++) {
            while (source < last && passed <= (i + offset) * spacing) passed += weights[++source];
            sources[i] = source;
        }
        return sources;
    }

    /**
     * From 1; ties share the mean of their ranks. Hipparchus's {@code NaturalRanking} is about as fast, but a summary of
     * draws gets two rankings and its quantiles from one order, which that class cannot reuse.
     */
    public static double[] ranks(double[] values) {
        return ranks(values, order(values));
    }

    /** The same, given indices that sort the values. */
    public static double[] ranks(double[] values, int[] order) {
        double[] ranks = new double[values.length];
        int from = 0;
        while (from < order.length) {
            int to = from + 1;
            while (to < order.length && values[order[to]] == values[order[from]]) to++;
            for (int i = from; i < to; i++) ranks[order[i]] = (from + 1 + to) / 2.0;
            from = to;
        }
        return ranks;
    }

    /**
     * The potential scale reduction factor of Gelman and Rubin (1992), for chains of this length.
     *
     * @param within the mean of the chains' variances
     * @param between the variance of their means
     */
    public static double rHat(double within, double between, int length) {
        return Math.sqrt(pooledVariance(within, between, length) / within);
    }

    /** The estimate of the target's variance that {@link #rHat} compares with that within chains. */
    public static double pooledVariance(double within, double between, int length) {
        return within * (length - 1) / length + between;
    }

    /** Pearson's; NaN if either list is constant. */
    public static double correlation(double[] a, double[] b) {
        double meanA = mean(a);
        double meanB = mean(b);
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += (a[i] - meanA) * (b[i] - meanB);
        return sum / (a.length - 1) / Math.sqrt(variance(a) * variance(b));
    }

    /** The index of the first largest value in a range. NaN counts as smaller than any. */
    public static int largestNumber(double[] values, int from, int to) {
        int best = from;
        for (int i = from + 1; i < to; i++) {
            if (values[i] > values[best] || Double.isNaN(values[best])) best = i;
        }
        return best;
    }

    /** The share at which so few events, or fewer, have a chance of 5%: Clopper and Pearson's upper limit. */
    public static double shareUpperLimit(int events, int trials) {
        if (events == trials) return 1;
        return new BrentSolver(1e-12)
                .solve(200, p -> RegularizedBeta.value(p, events + 1, trials - events) - (1 - LEVEL), 0, 1);
    }
}
