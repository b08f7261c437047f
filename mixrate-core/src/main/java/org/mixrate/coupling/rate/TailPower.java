package org.mixrate.coupling.rate;

import java.util.Arrays;
import org.mixrate.coupling.walk.PooledModel;

/**
 * The β for which −log π grows like r^β at the far end of a path. Local samplers need β ≥ 1, and those that follow the
 * gradient β ≤ 2. Just beyond either value the chain fails only farther out than any path reaches.
 */
final class TailPower {
    /** A power that is so near 1 or 2 is taken for it. */
    static final double MARGIN = 0.005;

    /** Terms of a lower order fade by half or more between two spans, and a power's excess stays within this share. */
    private static final double STEADY = 0.2;

    private static final int POINTS = 4;

    private TailPower() {}

    /** Whether the power is steadily beyond the limit: below it for the side −1, above it for 1. */
    static boolean exceeds(PooledModel density, Mahalanobis scale, TailPath path, double limit, int side) {
        int size = path.points().size();
        if (size < POINTS) return false;
        double[][] x = Points.lanes(path.points().subList(size - POINTS, size));
        double[] radii = scale.radii(x);
        double[] values = density.at(x).logDensity;
        double[] slopes = new double[POINTS - 1];
        Arrays.setAll(slopes, j -> (values[j] - values[j + 1]) / (radii[j + 1] - radii[j]));
        double[] excess = new double[POINTS - 2];
        Arrays.setAll(
                excess,
                j -> side * (1 + 2 * Math.log(slopes[j + 1] / slopes[j]) / Math.log(radii[j + 2] / radii[j]) - limit));
        return excess[1] > MARGIN && Math.abs(excess[1] - excess[0]) < STEADY * excess[1];
    }
}
