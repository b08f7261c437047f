package org.mixrate.line.survey;

import org.mixrate.chain.Support;
import org.mixrate.math.DoubleList;

/** Points at geometrically growing distances from some anchors, so that a feature of any width there is sampled. */
final class GeometricGrid {
    /** Squares of these stay within the range of a double. */
    private static final double NEAREST = 0x1p-500;

    private static final double FARTHEST = 0x1p1000;

    private GeometricGrid() {}

    /** The grid, ascending. The anchors must be ascending and inside the support, and are not part of it. */
    static DoubleList around(double[] anchors, Support support) {
        DoubleList points = new DoubleList();
        for (int i = 0; i <= anchors.length; i++) {
            double from = i == 0 ? support.lower() : anchors[i - 1];
            double to = i == anchors.length ? support.upper() : anchors[i];
            double reach = Math.min(to / 2 - from / 2, FARTHEST);
            if (Double.isFinite(from)) {
                for (double d = nearestDistance(from); d < 0.75 * reach; d *= 2) points.add(from + d);
            }
            double middle = from / 2 + to / 2;
            if (middle > from && middle < to) points.add(middle);
            if (Double.isFinite(to)) {
                double nearest = nearestDistance(to);
                for (double d = Math.scalb(2.0, Math.getExponent(reach)); d >= nearest; d /= 2) {
                    if (d < 0.75 * reach) points.add(to - d);
                }
            }
        }
        return points;
    }

    /** A few ulps out, since the anchor itself is known only to rounding. */
    private static double nearestDistance(double anchor) {
        return Math.max(4 * Math.ulp(anchor), NEAREST);
    }
}
