package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Whitened directions from which to look for ridges: axes, principal axes, the farthest draws, and random ones. */
public final class Directions {
    /** The axes are ranked by the objective so many standard deviations out. */
    private static final double RANKING_RADIUS = 32;

    /** So many axes are evaluated at once, which bounds the memory. */
    private static final int BATCH = 128;

    /** Enough draws for principal axes that only start a climb. */
    private static final int DRAWS = 1024;

    private Directions() {}

    /** About 2 {@code count} of them, half of which are the axes along which the objective is highest. */
    public static List<double[]> of(
            RidgeSearch.Objective objective, Spheres spheres, Snapshots draws, int count, Budget budget) {
        List<double[]> directions = highestAxes(objective, spheres, count);
        double[][] z = spheres.offsets(draws.pick(Math.min(DRAWS, draws.draws())));
        double[] nearness = Vectors.of(z[0].length, i -> -Matrices.norm(Lanes.column(z, i)));
        Arrays.stream(Statistics.order(nearness)).limit(count / 4).forEach(i -> directions.add(Lanes.column(z, i)));
        if (z.length <= Pilot.MOST_DENSE) {
            double[][] covariance = Matrices.covariance(Matrices.centred(z));
            if (Matrices.isFinite(covariance)) {
                Arrays.stream(Matrices.spectrum(covariance).vectors())
                        .limit(count / 8)
                        .forEach(axis -> addBothWays(directions, axis));
            }
        }
        Streams streams = Streams.of(budget.seed());
        for (int pair = 0; pair < count / 4; pair++) {
            double[] random = Vectors.of(z.length, k -> streams.normal(0));
            addBothWays(directions, random);
        }
        return directions;
    }

    private static void addBothWays(List<double[]> directions, double[] direction) {
        directions.add(direction);
        directions.add(Vectors.map(direction, entry -> -entry));
    }

    /** The ray 2k runs up the model's axis k, and the ray 2k + 1 down it. */
    private static List<double[]> highestAxes(RidgeSearch.Objective objective, Spheres spheres, int count) {
        int d = spheres.centre().length;
        double[] depths = new double[2 * d];
        for (int first = 0; first < depths.length; first += BATCH) {
            double[][] offsets = rays(spheres, d, first, Math.min(BATCH, depths.length - first));
            double[] values = objective.at(spheres.points(offsets)).logDensity;
            for (int i = 0; i < offsets[0].length; i++) depths[first + i] = -values[i];
        }
        List<double[]> highest = new ArrayList<>();
        Arrays.stream(Statistics.order(depths))
                .limit(count)
                .forEach(ray -> highest.add(Lanes.column(rays(spheres, d, ray, 1), 0)));
        return highest;
    }

    private static double[][] rays(Spheres spheres, int d, int first, int count) {
        double[][] axes = new double[d][count];
        for (int i = 0; i < count; i++) axes[(first + i) / 2][i] = (first + i) % 2 == 0 ? 1 : -1;
        double[][] z = spheres.whitening().whitened(axes);
        double[] lengths = Vectors.map(Matrices.columnNorms(z), length -> 1 / length);
        for (double[] row : z) Lanes.product(count, RANKING_RADIUS, row, lengths, row);
        return z;
    }
}
