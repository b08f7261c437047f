package org.mixrate.lang.landmarks;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.mixrate.chain.Support;
import org.mixrate.math.DoubleList;

/** Sample points whose distance from the nearest anchor grows geometrically, so that they resolve every scale. */
final class MultiscaleGrid {
    /** Distances double between this and its inverse, and near the anchor's own size. Elsewhere the ratio is coarse. */
    private static final double FINE_RANGE = 0x1p64;

    private static final double COARSE_RATIO = 0x1p16;

    private final DoubleList points = new DoubleList();

    private MultiscaleGrid() {}

    /** Ascending points inside the support: the anchors, 0, and the grid points around those and the support's ends. */
    static double[] around(NavigableSet<Double> anchors, Support support) {
        NavigableSet<Double> stops = new TreeSet<>(anchors);
        if (support.contains(0)) stops.add(0.0);
        stops.add(support.upper());
        MultiscaleGrid grid = new MultiscaleGrid();
        double left = support.lower();
        for (double right : stops) {
            double reach = right / 2 - left / 2;
            grid.addSide(left, 1, reach);
            grid.points.add(left + reach);
            grid.addSide(right, -1, reach);
            grid.points.add(right);
            left = right;
        }
        double[] points = grid.points.toArray();
        int kept = 0;
        for (int i = 0; i < points.length; i++) {
            if (support.contains(points[i]) && (kept == 0 || points[i] > points[kept - 1])) points[kept++] = points[i];
        }
        return Arrays.copyOf(points, kept);
    }

    /** Adds the grid points on one side of an anchor, in ascending order. */
    private void addSide(double anchor, int direction, double reach) {
        DoubleList side = new DoubleList();
        double distance = Math.max(Math.ulp(anchor), Double.MIN_NORMAL);
        while (distance < reach) {
            side.add(anchor + direction * distance);
            boolean close =
                    (distance > 1 / FINE_RANGE && distance < FINE_RANGE) || distance < COARSE_RATIO * Math.abs(anchor);
            distance *= close ? 2 : COARSE_RATIO;
        }
        if (Double.isFinite(anchor) && Double.isInfinite(reach)) side.add(direction * Double.MAX_VALUE);
        for (int i = 0; i < side.size(); i++) points.add(side.get(direction > 0 ? i : side.size() - 1 - i));
    }
}
