package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.RidgeWidth;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The variance that lies on the ridges of log π, beyond the values that a run has seen. A light tail can hold much of it, as where
 * the weight of a mixture's component tends to 0, and its mean is left to its prior.
 */
final class RidgeVariances {
    /** With more coordinates the errors of the widths add up to too much. */
    private static final int MOST_COORDINATES = 16;

    /** A point this far below the draws holds a share of about 10⁻¹¹. */
    private static final double DEPTH = 25;

    /** Two points of one sphere whose cosine is larger share their mass. */
    private static final double ALIKE = 0.5;

    /** So many draws give a share to about a quarter. */
    private static final int ENOUGH = 16;

    private RidgeVariances() {}

    /** Each point stands for a doubling of the radius. */
    static double[] of(PooledModel density, StateFunctions functions, Reference reference, double[] seen) {
        double[] variances = new double[seen.length];
        if (density.dimension() > MOST_COORDINATES) return variances;
        double floor = Statistics.mean(reference.draws().logDensity) - DEPTH;
        double[] radii = Matrices.columnNorms(reference.spheres().offsets(reference.draws().x));
        List<Ridge.Point> taken = new ArrayList<>();
        for (Ridge ridge : reference.ridges()) {
            for (Ridge.Point point : ridge.points()) {
                if (point.value() < floor || taken.stream().anyMatch(other -> isAlike(other, point))) continue;
                taken.add(point);
                double[] sizes = Lanes.column(functions.sizes(functions.valuesAt(Lanes.single(point.x()))), 0);
                if (IntStream.range(0, seen.length).noneMatch(j -> sizes[j] > seen[j])) continue;
                double mass = mass(density, reference, ridge, point);
                mass /= excess(density, reference, ridge, point, radii);
                for (int j = 0; j < seen.length; j++) {
                    if (sizes[j] > seen[j] && Double.isFinite(sizes[j])) variances[j] += mass * sizes[j] * sizes[j];
                }
            }
        }
        return variances;
    }

    private static double mass(PooledModel density, Reference reference, Ridge ridge, Ridge.Point point) {
        RidgeWidth width = new RidgeWidth(density, density::at, ridge.spheres(), point);
        return width.isResolved() ? Math.log(2) * Math.exp(width.logShell() - reference.logMass()) : 0;
    }

    /**
     * The factor by which the ridge's mass exceeds the share of all the draws, on the last sphere up to this point that has enough of
     * them. In a funnel the widths can be a hundred times too large together, and they are much the same farther out.
     */
    private static double excess(
            PooledModel density, Reference reference, Ridge ridge, Ridge.Point point, double[] radii) {
        for (int i = ridge.points().indexOf(point); i >= 0; i--) {
            Ridge.Point inner = ridge.points().get(i);
            long count = Arrays.stream(radii)
                    .filter(radius -> Math.abs(Math.log(radius / inner.radius())) < Math.log(2) / 2)
                    .count();
            if (count >= ENOUGH)
                return Math.max(1, mass(density, reference, ridge, inner) * radii.length / (double) count);
        }
        return 1;
    }

    private static boolean isAlike(Ridge.Point one, Ridge.Point other) {
        return one.radius() == other.radius()
                && Matrices.dot(one.offset(), other.offset()) > ALIKE * one.radius() * one.radius();
    }
}
