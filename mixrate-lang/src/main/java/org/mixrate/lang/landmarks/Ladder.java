package org.mixrate.lang.landmarks;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.mixrate.chain.Support;
import org.mixrate.math.DoubleList;

/** Sample points whose distance from the nearest anchor grows geometrically, so that they meet every scale. */
final class Ladder {
    /** Rungs double between this distance and its inverse, and around the anchor's own size. Elsewhere they leap. */
    private static final double ORDINARY = 0x1p64;

    private static final double LEAP = 0x1p16;

    private final DoubleList points = new DoubleList();

    private Ladder() {}

    /** Ascending points inside the support: the anchors, 0, and the rungs around those and the support's ends. */
    static double[] around(NavigableSet<Double> anchors, Support support) {
        NavigableSet<Double> stops = new TreeSet<>(anchors);
        if (support.contains(0)) stops.add(0.0);
        stops.add(support.upper());
        Ladder ladder = new Ladder();
        double left = support.lower();
        for (double right : stops) {
            double reach = right / 2 - left / 2;
            ladder.climb(left, 1, reach);
            ladder.points.add(left + reach);
            ladder.climb(right, -1, reach);
            ladder.points.add(right);
            left = right;
        }
        double[] points = ladder.points.toArray();
        int kept = 0;
        for (int i = 0; i < points.length; i++) {
            if (support.contains(points[i]) && (kept == 0 || points[i] > points[kept - 1])) points[kept++] = points[i];
        }
        return Arrays.copyOf(points, kept);
    }

    /** Adds the rungs on one side of an anchor, in ascending order. */
    private void climb(double anchor, int direction, double reach) {
        DoubleList rungs = new DoubleList();
        double distance = Math.max(Math.ulp(anchor), Double.MIN_NORMAL);
        while (distance < reach) {
            rungs.add(anchor + direction * distance);
            boolean close = (distance > 1 / ORDINARY && distance < ORDINARY) || distance < LEAP * Math.abs(anchor);
            distance *= close ? 2 : LEAP;
        }
        if (Double.isFinite(anchor) && Double.isInfinite(reach)) rungs.add(direction * Double.MAX_VALUE);
        for (int i = 0; i < rungs.size(); i++) points.add(rungs.get(direction > 0 ? i : rungs.size() - 1 - i));
    }
}
