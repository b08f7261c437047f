package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.mixrate.coupling.moments.ImportancePoints.Place;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.RidgeSearch;
import org.mixrate.coupling.pilot.RidgeWidth;
import org.mixrate.coupling.pilot.Spheres;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The mass along the ridges of log π, however light their tails. It can hold much of a variance, as where the weight of a mixture's
 * component tends to 0 and its mean is left to its prior. And where a ridge curves and narrows, a sampler sticks.
 */
final class RidgeMasses {
    /** With more coordinates the errors of the widths add up, and the draws' distances no longer show which ridge they are on. */
    private static final int FEW_COORDINATES = 16;

    /** Then only so many ridges are read: the highest at this radius, if they are not too deep there, as a normal law's are. */
    private static final int MOST_RIDGES = 4;

    private static final double FAR = 8;

    /** What a normal law gives a ridge's first point, at the radius 2. It is log 2 times r φ(r). */
    private static final double FIRST_MASS = 0.075;

    /** A point this far below the draws holds a share of about 10⁻¹¹. */
    private static final double DEPTH = 25;

    /** So many draws give a share to about a quarter. */
    private static final int ENOUGH = 16;

    /** The length of a stay can grow a hundredfold in one doubling of the radius, so that gets so many places. */
    private static final int PLACES = 4;

    /** In widths, which for a normal law are √2 standard deviations. */
    private static final double[] FLANKS = Vectors.of(13, i -> i / 2.0 - 3);

    private final PooledModel density;
    private final Reference reference;
    private final Spheres spheres;
    private final double[] radii;

    /** The points that are not too deep, each for a doubling of the radius, without those that share another's mass. */
    private final List<Stop> stops = new ArrayList<>();

    private record Stop(Ridge ridge, int index) {
        Ridge.Point point() {
            return ridge.points().get(index);
        }
    }

    RidgeMasses(PooledModel density, Reference reference) {
        this.density = density;
        this.reference = reference;
        spheres = reference.spheres();
        radii = isSmall() ? Matrices.columnNorms(spheres.offsets(reference.draws().x)) : new double[0];
        double floor = isSmall()
                ? Statistics.mean(reference.draws().logDensity) - DEPTH
                : density.at(Lanes.single(spheres.centre())).logDensity[0] - DEPTH;
        for (Ridge ridge : isSmall() ? reference.ridges() : highest(floor)) {
            for (int i = 0; i < ridge.points().size(); i++) {
                Ridge.Point point = ridge.points().get(i);
                if (point.value() > floor && stops.stream().noneMatch(other -> sharesMass(other.point(), point)))
                    stops.add(new Stop(ridge, i));
            }
        }
    }

    private boolean isSmall() {
        return density.dimension() <= FEW_COORDINATES;
    }

    private List<Ridge> highest(double floor) {
        ToDoubleFunction<Ridge> height = ridge -> ridge.points().stream()
                .filter(point -> point.radius() == FAR)
                .mapToDouble(Ridge.Point::value)
                .findFirst()
                .orElse(Double.NEGATIVE_INFINITY);
        return reference.ridges().stream()
                .filter(ridge -> height.applyAsDouble(ridge) > floor)
                .sorted(Comparator.comparingDouble(height).reversed())
                .limit(MOST_RIDGES)
                .toList();
    }

    /** Whether two points lie on one sphere with no dip between them. The two arms of a parabola have nearly one direction. */
    private boolean sharesMass(Ridge.Point one, Ridge.Point other) {
        if (one.radius() != other.radius()) return false;
        double[] middle = Vectors.times(one.radius(), Matrices.unit(Vectors.plus(one.offset(), 1, other.offset())));
        return density.at(spheres.points(Lanes.single(middle))).logDensity[0]
                > Math.min(one.value(), other.value()) - 1;
    }

    /** For each function, the part of its variance from sizes beyond those that a run has seen. In a large model the masses are too rough for that. */
    double[] variances(StateFunctions functions, double[] seen) {
        double[] variances = new double[seen.length];
        if (!isSmall()) return variances;
        for (Stop stop : stops) {
            double[] sizes = Lanes.column(
                    functions.sizes(functions.valuesAt(Lanes.single(stop.point().x()))), 0);
            if (IntStream.range(0, seen.length).noneMatch(j -> sizes[j] > seen[j])) continue;
            double mass = mass(stop.point()) / excess(stop);
            for (int j = 0; j < seen.length; j++) {
                if (sizes[j] > seen[j] && Double.isFinite(sizes[j])) variances[j] += mass * sizes[j] * sizes[j];
            }
        }
        return variances;
    }

    /** From each point out to the next. */
    List<Place> places(Budget budget) {
        List<Place> places = new ArrayList<>();
        RidgeSearch search = new RidgeSearch(density::at, spheres, budget);
        for (Stop stop : stops) {
            if (stop.index + 1 == stop.ridge.points().size()) continue;
            double excess = excess(stop);
            for (Ridge.Point point :
                    search.between(stop.point(), stop.ridge.points().get(stop.index + 1), PLACES))
                places.addAll(across(point, 1 / excess / PLACES));
        }
        return places;
    }

    /** This share of a point's mass, spread along the ridge's narrowest direction. A step overshoots from its flanks, not its crest. */
    private List<Place> across(Ridge.Point point, double share) {
        RidgeWidth width = new RidgeWidth(density, density::at, spheres, point);
        double[][] x = spheres.points(Lanes.of(Arrays.stream(FLANKS)
                .mapToObj(distance -> Vectors.plus(point.offset(), distance, width.narrowest()))
                .toList()));
        double[] weights =
                Vectors.map(density.at(x).logDensity, log -> Double.isNaN(log) ? 0 : Math.exp(log - point.value()));
        double unit = share * mass(width) / Arrays.stream(weights).sum();
        return IntStream.range(0, FLANKS.length)
                .filter(i -> unit * weights[i] > 0)
                .mapToObj(i -> new Place(Lanes.column(x, i), unit * weights[i]))
                .toList();
    }

    private double mass(Ridge.Point point) {
        return mass(new RidgeWidth(density, density::at, spheres, point));
    }

    private double mass(RidgeWidth width) {
        return width.isResolved() ? Math.log(2) * Math.exp(width.logShell() - reference.logMass()) : 0;
    }

    /**
     * The factor by which the ridge's mass exceeds the share of all the draws, on the last sphere up to this point that has enough of
     * them. In a funnel the widths can be a hundred times too large together, and they are much the same farther out.
     * In a large model the ridge's first point is given the mass that it has under a normal law.
     */
    private double excess(Stop stop) {
        if (!isSmall()) {
            double first = mass(stop.ridge.points().get(0));
            return first > 0 ? first / FIRST_MASS : Double.POSITIVE_INFINITY;
        }
        for (int i = stop.index; i >= 0; i--) {
            Ridge.Point inner = stop.ridge.points().get(i);
            long count = Arrays.stream(radii)
                    .filter(radius -> Math.abs(Math.log(radius / inner.radius())) < Math.log(2) / 2)
                    .count();
            if (count >= ENOUGH) return Math.max(1, mass(inner) * radii.length / (double) count);
        }
        return 1;
    }
}
