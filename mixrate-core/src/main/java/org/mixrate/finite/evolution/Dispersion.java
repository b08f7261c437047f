package org.mixrate.finite.evolution;

import java.util.Arrays;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.finite.curvature.ShortestPaths;
import org.mixrate.math.Matrices;
import org.mixrate.math.Pool;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/**
 * The spread of a stationary law under the chain's metric.
 *
 * @param sd √(E d(X, Y)² / 2) for two independent draws, which on a line is the standard deviation
 * @param meanDistance from each state to a draw
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record Dispersion(double sd, double diameter, double[] meanDistance) {
    private static final long MOST_WORK = 4_000_000_000L;

    /** It takes a search from every state. */
    public static boolean isAffordable(Metric metric) {
        SparseRows links = metric.links();
        return links.size() <= Metric.MOST_STATES
                || (long) links.size() * (links.entries() + links.size()) <= MOST_WORK;
    }

    public static Dispersion of(Metric metric, double[] law, Workers workers, Progress progress) {
        double[] mean = new double[law.length];
        double[] rootMeanSquare = new double[law.length];
        double[] farthest = new double[law.length];
        new Pool<>(() -> new ShortestPaths(metric)).forEach(workers, law.length, 8, (paths, x) -> {
            if (x % 256 == 0) progress.report("distances from " + x + " of " + law.length + " states");
            paths.searchAll(x);
            for (int y = 0; y < law.length; y++) farthest[x] = Math.max(farthest[x], paths.distance(y));
            double square = 0;
            for (int y = 0; y < law.length; y++) {
                double share = paths.distance(y) / farthest[x];
                mean[x] += law[y] * paths.distance(y);
                square += law[y] * share * share;
            }
            rootMeanSquare[x] = farthest[x] * Math.sqrt(law[x] * square / 2);
        });
        return new Dispersion(Arrays.stream(rootMeanSquare).reduce(0, Math::hypot), Vectors.largest(farthest), mean);
    }

    /** Upper bounds on all three, from one search and the triangle inequality through the likeliest state. */
    public static Dispersion bounded(Metric metric, double[] law) {
        double[] distances = distancesFrom(metric, Statistics.largest(law));
        double mean = Matrices.dot(law, distances);
        double diameter = 2 * Vectors.largest(distances);
        return new Dispersion(diameter / 2, diameter, Vectors.map(distances, distance -> distance + mean));
    }

    public static double[] distancesFrom(Metric metric, int state) {
        ShortestPaths paths = new ShortestPaths(metric);
        paths.searchAll(state);
        return Vectors.of(metric.links().size(), paths::distance);
    }
}
