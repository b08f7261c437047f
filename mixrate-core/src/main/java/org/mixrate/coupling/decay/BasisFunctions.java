package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The functions among which the slowest is sought: the standardised coordinates and their squares, the squares and
 * products of the most persistent {@link PrincipalAxes}, and log π. In a few dimensions they span every quadratic.
 */
final class BasisFunctions {
    /** Beyond so many coordinates, only the slowest are kept, and the axes stand for the rest. */
    private static final int MOST_COORDINATES = 96;

    private static final int MOST_AXES = 16;

    private final TraceMoments moments;
    private final double level;
    private final int[] coordinates;
    private final double[][] axes;
    /** The first so many axes are multiplied with each other. */
    private final int crossed;

    /** Looks of the trace are one lag apart. */
    BasisFunctions(TraceMoments moments, double[][] axes, int crossed, Snapshots trace) {
        this.moments = moments;
        this.axes = Arrays.copyOf(axes, Math.min(axes.length, MOST_AXES));
        this.crossed = Math.min(this.axes.length, crossed);
        level = Statistics.mean(trace.logDensity);
        int d = trace.x.length;
        coordinates = d <= MOST_COORDINATES ? IntStream.range(0, d).toArray() : slowest(trace);
    }

    /** One row for each feature. */
    double[][] of(int lanes, double[][] x, double[] logDensity) {
        double[][] standard = standardised(lanes, x);
        double[][] along = new double[axes.length][lanes];
        for (int j = 0; j < axes.length; j++) Lanes.accumulate(lanes, axes[j], standard, 0, x.length, along[j]);
        List<double[]> rows = new ArrayList<>();
        for (int k : coordinates) rows.add(standard[k]);
        if (coordinates.length < x.length) Collections.addAll(rows, along);
        // If all the axes are multiplied, their products span the squares of the coordinates already.
        if (crossed < x.length) {
            for (int k : coordinates) rows.add(product(lanes, standard[k], standard[k]));
        }
        for (int j = 0; j < axes.length; j++) {
            for (int i = j < crossed ? 0 : j; i <= j; i++) rows.add(product(lanes, along[i], along[j]));
        }
        double[] height = new double[lanes];
        Lanes.standardise(lanes, logDensity, level, 1, height);
        rows.add(height);
        return rows.toArray(new double[0][]);
    }

    private static double[] product(int lanes, double[] a, double[] b) {
        double[] product = new double[lanes];
        Lanes.product(lanes, 1, a, b, product);
        return product;
    }

    private double[][] standardised(int lanes, double[][] x) {
        double[][] standard = new double[x.length][lanes];
        for (int k = 0; k < x.length; k++)
            Lanes.standardise(lanes, x[k], moments.mean[k], moments.inverseSd(k), standard[k]);
        return standard;
    }

    private int[] slowest(Snapshots trace) {
        double[][] standard = standardised(trace.draws(), trace.x);
        double[] speed = new double[standard.length];
        Arrays.setAll(
                speed,
                k -> -Math.max(
                        Math.abs(persistence(standard[k], trace.chains)),
                        persistence(product(trace.draws(), standard[k], standard[k]), trace.chains)));
        return Arrays.copyOf(Statistics.order(speed), MOST_COORDINATES);
    }

    private static double persistence(double[] series, int shift) {
        return Statistics.correlation(
                Arrays.copyOf(series, series.length - shift), Arrays.copyOfRange(series, shift, series.length));
    }
}
