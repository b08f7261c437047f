package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The functions among which the slowest is sought: the standardised coordinates and their squares, the squares and
 * products of the most persistent {@link PrincipalAxes}, and log π. In a few dimensions they span every quadratic.
 *
 * <p>Far beyond their usual size the products grow only linearly. Otherwise one rare shock would make any trace of a
 * square dominate a combination, and the square's decay ρ² would be measured in place of ρ.
 */
final class BasisFunctions {
    /** Beyond so many coordinates, only the slowest are kept, and the axes stand for the rest. */
    private static final int MOST_COORDINATES = 96;

    private static final int MOST_AXES = 16;

    /**
     * A product is an outlier beyond so many times its 90% quantile. For the square of a normal variable that is 16
     * standard deviations out, so light tails are left as they are.
     */
    private static final double OUTLYING = 100;

    private final TraceMoments moments;
    private final double level;
    private final int[] coordinates;
    private final double[][] axes;
    /** The first so many axes are multiplied with each other. */
    private final int crossed;

    /** For each product, the size beyond which it grows like its square root. */
    private final double[] knees;

    /** Looks of the trace are one lag apart. */
    BasisFunctions(TraceMoments moments, double[][] axes, int crossed, Snapshots trace) {
        this.moments = moments;
        this.axes = Arrays.copyOf(axes, Math.min(axes.length, MOST_AXES));
        this.crossed = Math.min(this.axes.length, crossed);
        level = Statistics.mean(trace.logDensity);
        int d = trace.x.length;
        coordinates = d <= MOST_COORDINATES ? IntStream.range(0, d).toArray() : slowest(trace);
        // One draw of each chain gives a quantile that a shock in a few chains does not move.
        knees = products(trace.chains, standardised(trace.chains, trace.pick(trace.chains)), new ArrayList<>()).stream()
                .mapToDouble(row -> OUTLYING * Statistics.quantile(Vectors.map(row, Math::abs), 0.9))
                .toArray();
    }

    /** The first so many features are coordinates. */
    int linear() {
        return coordinates.length;
    }

    /** One row for each feature. */
    double[][] of(int lanes, double[][] x, double[] logDensity) {
        List<double[]> rows = new ArrayList<>();
        List<double[]> products = products(lanes, standardised(lanes, x), rows);
        for (int j = 0; j < knees.length; j++) temper(products.get(j), knees[j]);
        rows.addAll(products);
        double[] height = new double[lanes];
        Lanes.standardise(lanes, logDensity, level, 1, height);
        rows.add(height);
        return rows.toArray(new double[0][]);
    }

    /** Returns the quadratic functions, and adds the linear ones to a list. */
    private List<double[]> products(int lanes, double[][] standard, List<double[]> linear) {
        double[][] along = new double[axes.length][lanes];
        for (int j = 0; j < axes.length; j++) Lanes.accumulate(lanes, axes[j], standard, 0, standard.length, along[j]);
        for (int k : coordinates) linear.add(standard[k]);
        if (coordinates.length < standard.length) Collections.addAll(linear, along);
        List<double[]> products = new ArrayList<>();
        // If all the axes are multiplied, their products span the squares of the coordinates already.
        if (crossed < standard.length) {
            for (int k : coordinates) products.add(product(lanes, standard[k], standard[k]));
        }
        for (int j = 0; j < axes.length; j++) {
            for (int i = j < crossed ? 0 : j; i <= j; i++) products.add(product(lanes, along[i], along[j]));
        }
        return products;
    }

    private static void temper(double[] product, double knee) {
        // The sum of squares is a fast way to see that no lane is beyond the knee.
        if (Matrices.dot(product, product) <= knee * knee) return;
        for (int i = 0; i < product.length; i++) {
            double size = Math.abs(product[i]);
            if (size > knee) product[i] = Math.copySign(Math.sqrt(knee * size), product[i]);
        }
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
        double[] speed = Vectors.of(
                standard.length,
                k -> -Math.max(
                        Math.abs(persistence(standard[k], trace.chains)),
                        persistence(product(trace.draws(), standard[k], standard[k]), trace.chains)));
        return Arrays.copyOf(Statistics.order(speed), MOST_COORDINATES);
    }

    static double persistence(double[] series, int shift) {
        return Statistics.correlation(
                Arrays.copyOf(series, series.length - shift), Arrays.copyOfRange(series, shift, series.length));
    }
}
