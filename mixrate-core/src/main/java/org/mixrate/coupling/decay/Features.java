package org.mixrate.coupling.decay;

import java.util.Arrays;
import org.mixrate.coupling.pilot.Moments;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Statistics;
import org.mixrate.numerics.Streams;

/** The functions among which the slowest is sought: standardised coordinates, their squares, and log π. */
final class Features {
    /** Beyond so many coordinates, only the slowest and some slow combinations are kept. */
    private static final int MOST_AXES = 112;

    private static final int COMBINATIONS = 4;

    private final Moments moments;
    private final double level;

    /** Each a combination of the standardised coordinates. */
    private final double[][] axes;

    /** Looks of the trace are one lag apart. */
    Features(Moments moments, Trace trace, Effort effort) {
        this.moments = moments;
        level = Statistics.mean(trace.logDensity);
        int d = trace.x.length;
        axes = d <= MOST_AXES ? Matrices.identity(d) : screen(trace, Streams.of(effort.seed()));
    }

    /** How many there are in so many dimensions. */
    static int count(int dimension) {
        return 2 * Math.min(dimension, MOST_AXES) + 1;
    }

    /** One row for each feature. */
    double[][] of(int lanes, double[][] x, double[] logDensity) {
        double[][] standard = standardised(lanes, x);
        double[][] rows = new double[2 * axes.length + 1][lanes];
        for (int j = 0; j < axes.length; j++) {
            if (axes.length == x.length) rows[j] = standard[j];
            else Lanes.accumulate(lanes, axes[j], standard, 0, x.length, rows[j]);
            Lanes.product(lanes, 1, rows[j], rows[j], rows[axes.length + j]);
        }
        Lanes.standardise(lanes, logDensity, level, 1, rows[2 * axes.length]);
        return rows;
    }

    private double[][] standardised(int lanes, double[][] x) {
        double[][] standard = new double[x.length][lanes];
        for (int k = 0; k < x.length; k++)
            Lanes.standardise(lanes, x[k], moments.mean[k], 1 / moments.sd[k], standard[k]);
        return standard;
    }

    private double[][] screen(Trace trace, Streams streams) {
        double[][] standard = standardised(trace.draws(), trace.x);
        int d = standard.length;
        double[] speed = new double[d];
        double[] square = new double[trace.draws()];
        for (int k = 0; k < d; k++) {
            Lanes.product(square.length, 1, standard[k], standard[k], square);
            speed[k] = -Math.max(Math.abs(persistence(standard[k], trace.chains)), persistence(square, trace.chains));
        }
        int[] order = Statistics.order(speed);
        double[][] kept = new double[MOST_AXES][d];
        for (int j = COMBINATIONS; j < MOST_AXES; j++) kept[j][order[j - COMBINATIONS]] = 1;
        for (int j = 0; j < COMBINATIONS; j++) {
            Arrays.setAll(kept[j], k -> streams.normal(0));
            for (int round = 0; round < 3 + 3 * j; round++)
                kept[j] = Matrices.unit(laggedTimes(standard, trace.chains, kept[j]));
        }
        return kept;
    }

    private static double persistence(double[] series, int shift) {
        return Statistics.correlation(
                Arrays.copyOf(series, series.length - shift), Arrays.copyOfRange(series, shift, series.length));
    }

    /** The symmetric part of the lagged covariance times v, up to a factor. */
    private static double[] laggedTimes(double[][] rows, int shift, double[] v) {
        double[] along = Matrices.times(v, rows);
        double[] beside = new double[along.length];
        for (int i = shift; i < along.length; i++) {
            beside[i] += along[i - shift];
            beside[i - shift] += along[i];
        }
        return Matrices.times(rows, beside);
    }
}
