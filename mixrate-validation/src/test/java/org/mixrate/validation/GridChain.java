package org.mixrate.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A second method that shares no code with the first: a sampler on an even grid. Its noise is integrated by the midpoint
 * rule, and each landing point is shared among four states by cubic interpolation.
 */
final class GridChain {
    private static final int NOISES_PER_STATE = 8;
    private static final double NOISE_RANGE = 7;
    /** A slow chain shows its rate only after many relaxation times, so powers are squared until their log falls by this. */
    private static final double FALL = 2000;

    private static final int LEAST_SQUARINGS = 10;
    private static final int MOST_SQUARINGS = 45;

    /** Writes the proposal for a normal noise into {@code out[0]}, and returns how often that is made and accepted. */
    interface Move {
        double apply(double x, double noise, double[] out);
    }

    private final double from;
    private final double spacing;
    private final int size;

    /** Row i is the distribution function of the step from state i. */
    private final double[][] below;

    /** The powers 1, 2, 4, … of the map on differences of distribution functions, each over its scale. */
    private final List<double[][]> powers = new ArrayList<>();

    private final double[] logScales = new double[MOST_SQUARINGS + 1];

    GridChain(double from, double to, int size, Move move) {
        this.from = from;
        this.size = size;
        spacing = (to - from) / size;
        below = IntStream.range(0, size).mapToObj(i -> step(i, move)).toArray(double[][]::new);
        double[][] power = new double[size - 1][size - 1];
        for (int i = 0; i < size - 1; i++) {
            for (int j = 0; j < size - 1; j++) power[i][j] = below[i][j] - below[i + 1][j];
        }
        for (int level = 0;
                level <= LEAST_SQUARINGS || (level <= MOST_SQUARINGS && Math.abs(logScales[level - 1]) < FALL);
                level++) {
            double[][] last = power;
            if (level > 0)
                power = Arrays.stream(last).map(row -> times(row, last)).toArray(double[][]::new);
            double scale = 0;
            for (double[] row : power) scale = Math.max(scale, absoluteSum(row));
            for (double[] row : power) {
                for (int j = 0; j < row.length; j++) row[j] = Math.abs(row[j]) < 1e-120 * scale ? 0 : row[j] / scale;
            }
            logScales[level] = Math.log(scale) + (level == 0 ? 0 : 2 * logScales[level - 1]);
            powers.add(power);
        }
    }

    double state(int index) {
        return from + (index + 0.5) * spacing;
    }

    int nearest(double x) {
        return (int) Math.max(0, Math.min(size - 1, Math.floor((x - from) / spacing)));
    }

    private double[] step(int start, Move move) {
        double[] row = new double[size];
        double[] out = new double[1];
        int noises = NOISES_PER_STATE * size;
        double[] range = acceptedNoise(state(start), move);
        double width = (range[1] - range[0]) / noises;
        row[start] = 1;
        for (int k = 0; k < noises; k++) {
            double noise = range[0] + (k + 0.5) * width;
            double mass = move.apply(state(start), noise, out)
                    * width
                    * Math.exp(-noise * noise / 2)
                    / Math.sqrt(2 * Math.PI);
            if (!(mass > 0)) continue;
            double place = Math.max(-0.5, Math.min(size - 0.5, (out[0] - from) / spacing - 0.5));
            int second = (int) Math.max(1, Math.min(size - 3, Math.floor(place)));
            double t = place - second;
            row[start] -= mass;
            row[second - 1] -= mass * t * (t - 1) * (t - 2) / 6;
            row[second] += mass * (t + 1) * (t - 1) * (t - 2) / 2;
            row[second + 1] -= mass * (t + 1) * t * (t - 2) / 2;
            row[second + 2] += mass * (t + 1) * t * (t - 1) / 6;
        }
        Arrays.parallelPrefix(row, Double::sum);
        return row;
    }

    /** A long step stays between walls for few noises. Spread over all, the landing points would skip states. */
    private double[] acceptedNoise(double x, Move move) {
        double width = 2 * NOISE_RANGE / size;
        DoubleSummaryStatistics seen = IntStream.rangeClosed(0, size)
                .mapToDouble(k -> k * width - NOISE_RANGE)
                .filter(noise -> move.apply(x, noise, new double[1]) > 0)
                .summaryStatistics();
        if (seen.getCount() == 0) return new double[] {-NOISE_RANGE, NOISE_RANGE};
        return new double[] {Math.max(-NOISE_RANGE, seen.getMin() - width), Math.min(NOISE_RANGE, seen.getMax() + width)
        };
    }

    /** The second largest absolute eigenvalue, from the growth between the last two powers. */
    double rate() {
        int last = powers.size() - 1;
        return Math.exp(Math.scalb(logScales[last] - logScales[last - 1], 1 - last));
    }

    /** The log of W1 to the stationary law after 2 to the given power steps. */
    double logDistance(int start, int level) {
        // The distance to the stationary law is the sum of the changes in all the steps to come.
        double[] sum = new double[size - 1];
        Arrays.setAll(sum, j -> (j >= start ? 1 : 0) - below[start][j]);
        for (int k = 0; k < powers.size(); k++) {
            double[] later = times(sum, powers.get(k));
            for (int j = 0; j < sum.length; j++) sum[j] += Math.exp(logScales[k]) * later[j];
        }
        return logScales[level] + Math.log(spacing * absoluteSum(times(sum, powers.get(level))));
    }

    private static double absoluteSum(double[] row) {
        return Arrays.stream(row).map(Math::abs).sum();
    }

    private static double[] times(double[] row, double[][] matrix) {
        double[] product = new double[row.length];
        for (int k = 0; k < row.length; k++) {
            double factor = row[k];
            double[] other = matrix[k];
            for (int j = 0; j < product.length; j++) product[j] += factor * other[j];
        }
        return product;
    }
}
