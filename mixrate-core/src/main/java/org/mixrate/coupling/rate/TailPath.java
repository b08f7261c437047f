package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.States;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * States that lead from the edge of the bulk far into a tail.
 *
 * @param points outward; never empty
 * @param ridge whether each is a local maximum of the density on its sphere, or a place that chains settle in
 */
record TailPath(List<double[]> points, boolean ridge) {
    /** In radii of the bulk. They are close at first, because the exp of a log scale overflows early. */
    private static final double[] RADII = {1.5, 3, 6, 12, 24, 96, 384, 1536, 6144};

    /** Farther out, a normal log density of 10⁹ would leave too few digits for the Metropolis test. */
    private static final double FARTHEST_RIDGE = 70_000;

    /** Nearer to a bound than these, rounding would hold a chain that moves in the log of its gap. */
    private static final double LEAST_GAP = 1e-100;

    private static final double LEAST_RELATIVE_GAP = 1e-8;

    /** Each point of a path is so many times farther out than the last. It is below every ratio of the radii. */
    private static final double OUTWARD = 1.25;

    /** The settling of the paths takes at most one part in so many of the budget. */
    private static final int SETTLING_SHARE = 32;

    /** A path that has settled needs so many points outside the bulk to show how its drift changes. */
    static final int FEWEST_SETTLED = 3;

    /** The cosine above which two paths end in the same direction. */
    private static final double SAME_DIRECTION = 0.99;

    private static final int MOST_RIDGES = 12;
    private static final int MOST_AXES = 32;
    private static final int RANDOM_RAYS = 16;
    private static final int WALLS = 4;
    private static final int WALL_STEPS = 8;

    double[] end() {
        return points.get(points.size() - 1);
    }

    /** Along the ridges, the steepest walls, the axes and random rays, and toward each declared bound. */
    static List<TailPath> of(SpaceChain chain, Mahalanobis scale, Budget budget) {
        SpaceKernel kernel = chain.kernel();
        List<TailPath> paths = new ArrayList<>();
        for (Ridge ridge :
                chain.reference().ridges().stream().limit(MOST_RIDGES).toList()) {
            List<double[]> points = ridge.points().stream()
                    .filter(point -> point.radius() < FARTHEST_RIDGE)
                    .map(Ridge.Point::x)
                    .filter(x -> scale.radius(x) > RADII[0] * scale.bulk)
                    .toList();
            add(kernel, scale, points, true, paths);
        }
        for (double[] direction : directions(kernel, scale, Streams.of(budget.seed()))) {
            List<double[]> points = new ArrayList<>();
            for (double radius : RADII) {
                double[] x = scale.point(Vectors.times(radius * scale.bulk, Matrices.unit(direction)));
                Arrays.setAll(x, k -> kernel.reflect(k, x[k]));
                points.add(x);
            }
            add(kernel, scale, points, false, paths);
        }
        for (Mahalanobis.Bound bound :
                scale.bounds.stream().limit(2 * MOST_AXES).toList()) {
            List<double[]> points = new ArrayList<>();
            for (double radius : RADII) {
                double[] x = scale.spheres.centre();
                double gap = bound.inward() * Math.exp(-radius * scale.bulk);
                x[bound.coordinate()] = bound.end() + gap;

                if (Math.abs(gap) > leastGap(bound)) points.add(x);
            }
            add(kernel, scale, points, false, paths);
        }
        return paths;
    }

    /**
     * A written update has no density whose ridges could be followed. But chains from the paths run onto them, since
     * whatever contracts has died away after about log r relaxation times. These are the paths that then still lead far
     * out, without those that end in the same direction.
     */
    static List<TailPath> settled(
            List<TailPath> paths, SpaceKernel kernel, Mahalanobis scale, double relaxation, Budget budget) {
        int steps = settlingSteps(relaxation, RADII[RADII.length - 1] * scale.bulk);
        long affordable = budget.evaluations() / SETTLING_SHARE / steps / RADII.length;
        List<TailPath> settled = new ArrayList<>();
        List<double[]> directions = new ArrayList<>();
        // The random rays come late, and each has a part along every ridge.
        for (int j = paths.size() - 1;
                j >= Math.max(0, paths.size() - affordable) && settled.size() < MOST_RIDGES;
                j--) {
            Ensemble ensemble = new Ensemble(Lanes.of(paths.get(j).points), budget.branch(j));
            ensemble.run(kernel, steps);
            int end = ensemble.size() - 1;
            double before = scale.radii(ensemble.x)[end];
            ensemble.run(kernel, steps / 2);
            // A chain that still contracts is on no ridge, and the other paths show as much as it could.
            if (!(Math.abs(Math.log(scale.radii(ensemble.x)[end] / before)) < Math.log(OUTWARD))) continue;
            List<double[]> points = outward(
                    scale,
                    Arrays.stream(Matrices.transpose(ensemble.x))
                            .filter(Matrices::isFinite)
                            .toList());
            if (points.size() < FEWEST_SETTLED) continue;
            TailPath path = new TailPath(points, true);
            double[] direction = Matrices.unit(Lanes.column(scale.spheres.offsets(Lanes.single(path.end())), 0));
            if (directions.stream().anyMatch(other -> Matrices.dot(direction, other) > SAME_DIRECTION)) continue;
            directions.add(direction);
            settled.add(path);
        }
        return settled;
    }

    /** The steps in which a contraction with this relaxation time brings a coordinate from a radius to well within the bulk. */
    static int settlingSteps(double relaxation, double radius) {
        return (int) Math.ceil(relaxation * (Math.log(radius) + 2));
    }

    static double leastGap(Mahalanobis.Bound bound) {
        return Math.max(LEAST_GAP, LEAST_RELATIVE_GAP * Math.abs(bound.end()));
    }

    private static void add(
            SpaceKernel kernel, Mahalanobis scale, List<double[]> points, boolean ridge, List<TailPath> paths) {
        List<double[]> states = Representable.among(kernel, scale, points);
        if (kernel.hasIntegers()) states = outward(scale, states);
        if (!states.isEmpty()) paths.add(new TailPath(states, ridge));
    }

    /** Those that lead ever farther from the bulk. A ray that meets the bound of an int, for one, goes no farther. */
    private static List<double[]> outward(Mahalanobis scale, List<double[]> points) {
        List<double[]> kept = new ArrayList<>();
        double reached = scale.bulk;
        for (double[] x : points) {
            if (scale.radius(x) < OUTWARD * reached) continue;
            reached = scale.radius(x);
            kept.add(x);
        }
        return kept;
    }

    /** As offsets. The axes are taken from the last back, since scales tend to be declared last. */
    private static List<double[]> directions(SpaceKernel kernel, Mahalanobis scale, Streams streams) {
        int d = kernel.dimension();
        List<double[]> directions = new ArrayList<>();
        for (int j = 0; j < 2 * Math.min(d, MOST_AXES); j++) {
            double[] axis = new double[d];
            axis[d - 1 - j / 2] = j % 2 == 0 ? 1 : -1;
            directions.add(scale.spheres.whitening().whitened(axis));
        }
        for (int j = 0; j < RANDOM_RAYS; j++) {
            double[] ray = Vectors.of(d, k -> streams.normal(0));
            directions.add(ray);
            if (j < WALLS && kernel.target().isPresent())
                directions.add(wall(kernel.target().get(), scale, ray));
        }
        return directions;
    }

    /** Where the density is least on a sphere, its gradient points to the centre. This iterates that condition. */
    private static double[] wall(PooledModel target, Mahalanobis scale, double[] start) {
        double[] offset = start;
        for (int step = 0; step < WALL_STEPS; step++) {
            double[] trial = Vectors.times(RADII[1] * scale.bulk, Matrices.unit(offset));
            States states = target.at(Lanes.single(scale.point(trial)));
            if (!PooledModel.isUsable(states, 0)) break;
            double[][] slope = new double[trial.length][1];
            scale.spheres.whitening().pullBack(1, states.gradient, slope);
            offset = Vectors.times(-1, Lanes.column(slope, 0));
        }
        return offset;
    }
}
