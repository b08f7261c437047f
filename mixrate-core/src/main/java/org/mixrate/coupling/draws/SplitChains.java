package org.mixrate.coupling.draws;

import java.util.Arrays;
import org.mixrate.math.Statistics;

/** R-hat and the effective sample size of one series, after Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). */
final class SplitChains {
    /** Past this lag the sum goes on over means of blocks, whose mean has the same variance. */
    private static final int LONGEST_LAG = 256;

    private static final int BLOCK = 16;

    private final double[] series;
    private final double[][] centred;
    private final int length;
    private final double within;
    private final double between;
    private final double total;

    /** {@code series} holds so many half chains of equal length, one after another. */
    SplitChains(double[] series, int halves) {
        length = series.length / halves;
        centred = new double[halves][];
        double[] means = new double[halves];
        double[] variances = new double[halves];
        for (int j = 0; j < halves; j++) {
            double[] half = Arrays.copyOfRange(series, j * length, (j + 1) * length);
            means[j] = Statistics.mean(half);
            variances[j] = Statistics.variance(half);
            centred[j] = Statistics.less(half, means[j]);
        }
        this.series = series;
        within = Statistics.mean(variances);
        between = Statistics.variance(means);
        total = Statistics.pooledVariance(within, between, length);
    }

    double rHat() {
        return Statistics.rHat(within, between, length);
    }

    /** By Geyer's initial monotone sequence. */
    double effectiveSize() {
        double draws = (double) length * centred.length;
        double time = -1;
        double pair = Double.POSITIVE_INFINITY;
        for (int lag = 0; lag + 3 < length; lag += 2) {
            if (lag >= LONGEST_LAG && length >= 2 * LONGEST_LAG) return overBlocks();
            double even = lag == 0 ? 1 : correlation(lag);
            double sum = even + correlation(lag + 1);
            if (!(sum > 0)) {
                time += Math.max(0, even);
                break;
            }
            pair = Math.min(pair, sum);
            time += 2 * pair;
        }
        return total > 0 ? Math.min(draws / Math.max(time, 0), cap()) : Double.NaN;
    }

    /** The largest effective size that is given, n log₁₀ n, since a time near 0 is too noisy to divide by. */
    double cap() {
        double draws = (double) length * centred.length;
        return draws * Math.log10(draws);
    }

    private double overBlocks() {
        int count = length / BLOCK;
        double[] means = new double[count * centred.length];
        for (int i = 0; i < means.length; i++) {
            int from = i / count * length + i % count * BLOCK;
            means[i] = Statistics.mean(Arrays.copyOfRange(series, from, from + BLOCK));
        }
        SplitChains blocks = new SplitChains(means, centred.length);
        return blocks.effectiveSize() * total / blocks.total;
    }

    private double correlation(int lag) {
        double sum = 0;
        for (double[] half : centred) {
            for (int i = lag; i < length; i++) sum += half[i] * half[i - lag];
        }
        return 1 - (within - sum / length / centred.length) / total;
    }
}
