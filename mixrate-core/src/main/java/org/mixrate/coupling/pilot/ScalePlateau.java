package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;

/**
 * Finds a log scale whose {@link Marginal} does not fall off, as under the prior 1 / τ in a hierarchical model (Hobert and
 * Casella 1996). The ridge there narrows exponentially, so no search on spheres can follow it. A very vague prior leaves
 * a plateau with a slight slope, which is proper, and matters only if it holds mass.
 */
final class ScalePlateau {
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

    /**
     * A smaller slope counts as none. The likelihood's last trace shrinks outward as the Hessian's rounding grows, and where
     * they cross both are some 10⁻⁷.
     */
    private static final double LEVEL = 2e-6;

    /** A walk out of a neck ends where the marginal has fallen by this. */
    private static final double PAST_SUMMIT = 3;

    private ScalePlateau() {}

    /** The reference, in doubt if a plateau is improper or holds mass. */
    static Reference checked(PooledModel density, Reference known) {
        double[] centre = known.spheres().centre();
        double[] spreads = known.moments().sd;
        for (LogScale scale : scales(density, centre, spreads)) {
            List<Marginal> path = plateau(density, scale, centre, spreads);
            if (path.isEmpty()) continue;
            int k = scale.coordinate();
            HeavyTail tail = new HeavyTail(density.model().labels().get(k), 0, false);
            double length = length(path);
            if (Double.isInfinite(length))
                return known.withTail(Optional.of(tail)).withDoubt(tail.reason());
            double odds = Marginal.at(density, centre, k, spreads)
                    .map(peak -> Math.exp(path.get(path.size() - 1).logDensity() - peak.logDensity()))
                    .map(height -> height * length * Math.abs(scale.unit()) / (Math.sqrt(2 * Math.PI) * spreads[k]))
                    .orElse(0.0);
            if (odds > ModeSearch.NEGLIGIBLE)
                return known.withDoubt(PilotReason.PLATEAU_NOT_REACHED.of(tail.coordinate(), 100 / (1 + 1 / odds)));
        }
        return known;
    }

    /** For draws that may lie on a plateau: where the marginal of each scale is highest on the way out of the neck. */
    static List<double[]> summits(PooledModel density, double[] centre, double[] spreads) {
        List<double[]> summits = new ArrayList<>();
        for (LogScale scale : scales(density, centre, spreads)) {
            double highest = Double.NEGATIVE_INFINITY;
            double[] x = centre;
            double[] top = x;
            for (int step = 0; step < MOST_STEPS * STRIDE; step++) {
                Optional<Marginal> next = Marginal.at(density, scale.moved(x, -1), scale.coordinate(), spreads);
                if (next.isEmpty() || next.get().logDensity() < highest - PAST_SUMMIT) break;
                x = next.get().x();
                if (next.get().logDensity() > highest) top = x;
                highest = Math.max(highest, next.get().logDensity());
            }
            summits.add(top);
        }
        return summits;
    }

    private static List<LogScale> scales(PooledModel density, double[] centre, double[] spreads) {
        return LogScale.inDensity(density, centre, spreads, any -> true).stream()
                .limit(Math.max(1, MOST_COORDINATES / density.dimension()))
                .toList();
    }

    /** The marginal for as long as it can be read, since a prior may yet end it; empty unless it is nearly level there. */
    private static List<Marginal> plateau(PooledModel density, LogScale scale, double[] centre, double[] spreads) {
        List<Marginal> path = new ArrayList<>();
        double[] x = scale.moved(centre, FIRST);
        while (path.size() < MOST_STEPS) {
            Optional<Marginal> next =
                    Marginal.at(density, x, scale.coordinate(), spreads).filter(ScalePlateau::hasDigits);
            if (next.isEmpty()) break;
            path.add(next.get());
            if (path.size() > 1 && fall(path, 0) > STEEP) return List.of();
            if (isSteady(path) && fall(path, 0) > HeavyTail.MARGIN) return List.of();
            x = scale.moved(next.get().x(), STRIDE);
        }
        return isSteady(path) && holdsItsMass(density, path.get(path.size() - 1), spreads) ? path : List.of();
    }

    /** The plateau's mass over its height, in units of log scale, from the three points that are most nearly in line. */
    private static double length(List<Marginal> path) {
        double[] bends = Vectors.of(path.size() - 2, back -> Math.abs(fall(path, back) - fall(path, back + 1)));
        int back = Statistics.order(bends)[0];
        double fall = fall(path, back);
        boolean level = IntStream.range(0, path.size() - 1).anyMatch(step -> Math.abs(fall(path, step)) < LEVEL);
        if (level || fall < -HeavyTail.MARGIN) return Double.POSITIVE_INFINITY;
        return 1 / Math.max(fall, Math.sqrt(bends[back] / STRIDE));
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
