package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A path of local maxima of an objective, such as log π, on spheres whose radii double. It ends early where the
 * objective overflows, or where it joins another ridge. Immutable.
 *
 * @param points outward; never empty
 */
public record Ridge(Spheres spheres, List<Point> points) {
    /** Slopes are taken over so many doublings of the radius, which divides an error in the objective by 4 log 2. */
    static final int SPAN = 4;

    /** Nearer than so many standard deviations, the shape of the bulk can pass for that of a tail. */
    private static final double NEAREST_END = 256;

    /**
     * A power p is steady if it changes by less than this times 1 + |p| over a span. That admits a factor log r, which
     * changes p by 0.025, and excludes a lognormal tail with σ below 5.
     */
    private static final double STEADY = 0.03;

    /** The largest β for which exp(−r^β) is told from an exponential tail whose correction is of the order √r. */
    private static final double STRETCHED = 0.95;

    /**
     * The highest point found on one sphere. The arrays must not be changed.
     *
     * @param offset the point in whitened coordinates, from the centre
     * @param x the point in the model's coordinates
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Point(double radius, double[] offset, double[] x, double value) {}

    public Ridge {
        points = List.copyOf(points);
    }

    /** Up to so many of the subexponential ridges: first the longest of each power, and then the rest by length. */
    public static List<Ridge> unlike(List<Ridge> ridges, int most) {
        Set<Long> powers = new HashSet<>();
        List<Ridge> first = new ArrayList<>();
        List<Ridge> later = new ArrayList<>();
        List<Ridge> longest = new ArrayList<>(ridges);
        longest.sort(Comparator.comparingInt(ridge -> -ridge.points.size()));
        for (Ridge ridge : longest) {
            if (!ridge.isSubexponential()) continue;
            long power = Math.round(ridge.power().orElse(Double.POSITIVE_INFINITY) / STEADY);
            (powers.add(power) ? first : later).add(ridge);
        }
        first.addAll(later);
        return first.subList(0, Math.min(most, first.size()));
    }

    public Point end() {
        return fromEnd(0);
    }

    public Point fromEnd(int doublings) {
        return points.get(points.size() - 1 - doublings);
    }

    Ridge extended(Point next) {
        List<Point> longer = new ArrayList<>(points);
        longer.add(next);
        return new Ridge(spheres, longer);
    }

    /** The p for which the density falls like r^−p at the far end; empty if it does not follow a power there. */
    public OptionalDouble power() {
        if (!reachesTheTail()) return OptionalDouble.empty();
        double far = power(0, SPAN);
        return Math.abs(far - power(SPAN, SPAN)) < STEADY * (1 + Math.abs(far))
                ? OptionalDouble.of(far)
                : OptionalDouble.empty();
    }

    /** Whether the density falls more slowly than any exponential at the far end: like a power, or exp(−r^β), β < 1. */
    public boolean isSubexponential() {
        if (power().isPresent()) return true;
        if (!reachesTheTail()) return false;
        // The local power of exp(−r^β) grows like r^β. A growth that still quickens is a lighter tail setting in.
        double inner = Math.log(power(SPAN, SPAN / 2) / power(3 * SPAN / 2, SPAN / 2)) / (SPAN / 2.0 * Math.log(2));
        double outer = Math.log(power(0, SPAN / 2) / power(SPAN / 2, SPAN / 2)) / (SPAN / 2.0 * Math.log(2));
        return power(0, SPAN) > 0 && outer < STRETCHED && inner < STRETCHED && outer < inner + (1 - STRETCHED);
    }

    private boolean reachesTheTail() {
        return points.size() > 2 * SPAN && end().radius() >= NEAREST_END;
    }

    /** −Δ value / Δ log r over so many doublings, which end so many before the last point. */
    private double power(int back, int doublings) {
        return (fromEnd(back + doublings).value() - fromEnd(back).value()) / (doublings * Math.log(2));
    }

    /**
     * Where a subexponential tail begins: just past the steepest descent, or at the first point if that descent is the
     * first.
     */
    Point onset() {
        int steepest = points.size() - 1;
        for (int j = steepest - 1; j > 0; j--) {
            if (descent(j) >= descent(steepest)) steepest = j;
        }
        return points.get(steepest == 1 ? 0 : steepest);
    }

    private double descent(int j) {
        return (points.get(j - 1).value() - points.get(j).value())
                / points.get(j).radius();
    }
}
