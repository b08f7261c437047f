package org.mixrate.coupling.pilot;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/** The normal law that has the curvature of log π at a mode. Under a diagonal whitening it is diagonal too. */
final class LaplaceFit {
    /** A direction may only seem flat, as at a kink. It counts as wider than this only as far as the density bears out. */
    private static final double TRUSTED_WIDTH = 10;

    /** No curvature is resolved beside one that is 2⁸⁰ times as large. */
    private static final int MOST_DOUBLINGS = 40;

    /** A mode is narrow in a direction if another is so many times wider there. It is chosen by judgement. */
    private static final double NARROW = 5;

    /** A mode's draws lie within so many of its standard deviations, in any one direction. */
    private static final double REACH = 5;

    /** So many narrow directions leave out all but a few of a wider mode's draws. */
    private static final int MOST_NARROW = 16;

    private final double[] centre;
    private final double[] curvatures;

    /** The direction of each curvature; null for the axes. */
    private final double @Nullable [][] directions;

    private LaplaceFit(double[] centre, double[] curvatures, double @Nullable [][] directions) {
        this.centre = centre;
        this.curvatures = curvatures;
        this.directions = directions;
    }

    /** At the whitened point z. */
    static LaplaceFit at(PooledModel density, Whitening whitening, double[] z) {
        if (whitening.isDense()) {
            double[][] hessian = Hessian.matrix(density, whitening, z);
            if (Matrices.isFinite(hessian)) {
                Matrices.Spectrum spectrum = Matrices.spectrum(hessian);
                return new LaplaceFit(z, spectrum.values(), spectrum.vectors()).borneOut(density, whitening);
            }
        }
        return new LaplaceFit(z, Hessian.diagonal(density, whitening, z), null).borneOut(density, whitening);
    }

    /** The same with positive curvatures. A small one holds only if log π keeps its height on both sides. */
    private LaplaceFit borneOut(PooledModel density, Whitening whitening) {
        double[] claimed = Vectors.map(curvatures, value -> Double.isNaN(value) ? 1 : 1 / Math.sqrt(Math.abs(value)));
        double[] widths = Vectors.map(claimed, width -> Math.min(width, TRUSTED_WIDTH));
        double top = density.at(Lanes.single(whitening.coloured(centre))).logDensity[0];
        for (int j = 0; j < widths.length; j++) {
            for (int i = 0; i < MOST_DOUBLINGS && widths[j] < claimed[j]; i++) {
                double wider = Math.min(claimed[j], 2 * widths[j]);
                List<double[]> sides =
                        List.of(Vectors.plus(centre, wider, direction(j)), Vectors.plus(centre, -wider, direction(j)));
                double[] heights = density.at(whitening.coloured(Lanes.of(sides))).logDensity;
                if (!(Math.min(heights[0], heights[1]) > top - Marginal.OFF_RIDGE)) break;
                widths[j] = wider;
            }
        }
        return new LaplaceFit(centre, Vectors.map(widths, width -> 1 / (width * width)), directions);
    }

    /** The law that the whitening stands for. */
    static LaplaceFit standard(double[] z) {
        return new LaplaceFit(z, Vectors.filled(z.length, 1), null);
    }

    /** Laplace's factor −log det H / 2, where H is the Hessian of −log π. */
    double logVolume() {
        double sum = 0;
        for (double curvature : curvatures) sum -= Math.log(curvature) / 2;
        return Math.max(sum, -Double.MAX_VALUE);
    }

    /** Where its draws lie, in the directions in which it is much narrower than the other. */
    OtherMode.Extent within(LaplaceFit other, Whitening whitening) {
        double[] ratios = Vectors.of(centre.length, j -> curvatures[j] / other.curvatureAlong(this, j));
        List<double[]> normals = Statistics.descending(ratios)
                .limit(MOST_NARROW)
                .filter(j -> ratios[j] > NARROW * NARROW && Double.isFinite(curvatures[j]))
                .mapToObj(j -> Vectors.times(Math.sqrt(curvatures[j]) / REACH, direction(j)))
                .toList();
        return new OtherMode.Extent(whitening, centre, normals, z -> z, new Interval(0, Double.POSITIVE_INFINITY));
    }

    private double[] direction(int j) {
        return directions == null ? Lanes.with(new double[centre.length], j, 1) : directions[j];
    }

    private double curvatureAlong(LaplaceFit other, int j) {
        if (directions == null && other.directions == null) return curvatures[j];
        double[] parts = directions == null ? other.direction(j) : Matrices.times(directions, other.direction(j));
        return Matrices.dot(curvatures, Vectors.map(parts, part -> part * part));
    }
}
