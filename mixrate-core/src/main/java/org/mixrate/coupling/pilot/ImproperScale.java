package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.numerics.Lanes;

/**
 * Finds a log scale whose {@link Marginal} does not fall off, as under the prior 1 / τ in a hierarchical model (Hobert and
 * Casella 1996). The ridge there narrows exponentially, so no search on spheres can follow it.
 */
final class ImproperScale {
    /** The scans cover about so many coordinates in all, and at least one scale. */
    private static final int MOST_COORDINATES = 2048;

    /** The scale is first changed by e to this power, and then by so much more at each step. */
    private static final double FIRST = 4;

    private static final double STRIDE = 2;

    /** Up to e⁴⁰, which is past the precision of a double. */
    private static final int MOST_STEPS = 19;

    /** A scan is left where the marginal has fallen by this in one step, as that of a residual scale soon does. */
    private static final double STEEP = 1e7;

    /** The Hessian keeps four digits while its scaled pivots are above this. */
    private static final double LEAST_PIVOT = 1e-6;

    private ImproperScale() {}

    static Optional<HeavyTail> find(PooledModel density, Reference known) {
        double[] centre = known.spheres().centre();
        double[] spreads = known.moments().sd;
        return LogScale.inDensity(density, centre, spreads, any -> true).stream()
                .limit(Math.max(1, MOST_COORDINATES / centre.length))
                .filter(scale -> levelsOff(density, scale, centre, spreads))
                .findFirst()
                .map(scale -> new HeavyTail(density.model().labels().get(scale.coordinate()), 0, false));
    }

    /** A level marginal is followed for as long as it can be read, since a proper prior may yet end it. */
    private static boolean levelsOff(PooledModel density, LogScale scale, double[] centre, double[] spreads) {
        List<Marginal> path = new ArrayList<>();
        double[] x = scale.moved(centre, FIRST);
        while (path.size() < MOST_STEPS) {
            Optional<Marginal> next =
                    Marginal.at(density, x, scale.coordinate(), spreads).filter(ImproperScale::hasDigits);
            if (next.isEmpty()) break;
            path.add(next.get());
            if (path.size() > 1 && fall(path, 0) > STEEP) return false;
            if (isSteady(path) && fall(path, 0) > HeavyTail.MARGIN) return false;
            x = scale.moved(next.get().x(), STRIDE);
        }
        return isSteady(path) && holdsItsMass(density, path.get(path.size() - 1), spreads);
    }

    private static boolean hasDigits(Marginal point) {
        return point.whole()
                && IntStream.range(0, point.x().length)
                        .allMatch(k -> point.factor().pivot(k) > LEAST_PIVOT);
    }

    /** For each unit of log scale, in the step that ends so many before the last point. */
    private static double fall(List<Marginal> path, int back) {
        int end = path.size() - 1 - back;
        return (path.get(end - 1).logDensity() - path.get(end).logDensity()) / STRIDE;
    }

    private static boolean isSteady(List<Marginal> path) {
        return path.size() > 2 && Math.abs(fall(path, 0) - fall(path, 1)) < HeavyTail.MARGIN;
    }

    /** At a kink, as of a lasso's prior, the density is far narrower than its Hessian says. */
    private static boolean holdsItsMass(PooledModel density, Marginal point, double[] spreads) {
        double top = density.at(Lanes.single(point.x())).logDensity[0];
        return Arrays.stream(density.at(Lanes.of(point.flanks(point.widened(spreads)))).logDensity)
                .allMatch(height -> height > top - Marginal.OFF_RIDGE);
    }
}
