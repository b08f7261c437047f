package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** Sets of points in which neighbours that only rounding separates count as one. */
final class PointSets {
    private static final int SAME_WITHIN_ULPS = 4;

    private PointSets() {}

    /** Adds a point unless the set has it already. The one found first stays, since it came by the simpler route. */
    static boolean add(NavigableSet<Double> set, double point) {
        return !has(set, point) && set.add(point + 0.0);
    }

    static boolean has(NavigableSet<Double> set, double point) {
        return same(set.floor(point), point) || same(set.ceiling(point), point);
    }

    static boolean same(@Nullable Double known, double point) {
        return known != null && Math.abs(known - point) <= SAME_WITHIN_ULPS * Math.ulp(point);
    }

    /** At most {@code count} of the points: those nearest to any focus. */
    static List<Double> nearest(Collection<Double> points, List<Double> foci, int count) {
        List<Double> sorted = new ArrayList<>(points);
        if (sorted.size() <= count) return sorted;
        sorted.sort(Comparator.comparingDouble(point -> distance(point, foci)));
        return sorted.subList(0, count);
    }

    private static double distance(double point, List<Double> foci) {
        double least = Double.POSITIVE_INFINITY;
        for (double focus : foci) least = Math.min(least, Math.abs(point - focus));
        return least;
    }
}
