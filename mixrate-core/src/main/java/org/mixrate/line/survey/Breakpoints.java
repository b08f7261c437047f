package org.mixrate.line.survey;

import java.util.Arrays;
import org.mixrate.math.DoubleList;

/**
 * The marks of a survey: ascending points between which the log density has no mode, break or sharp bend. Their spacing
 * is the local scale of the target.
 */
final class Breakpoints {
    /** Points this much closer to each other than to their neighbours mark one place. */
    private static final double SAME_PLACE = 0.05;

    private static final int LARGEST_CLUSTER = 8;

    final double[] x;

    /**
     * Keeps one point of each tight cluster, such as a mixture's mode and its component's, and all the {@code walls}.
     */
    Breakpoints(double[] all, double[] walls) {
        DoubleList kept = new DoubleList();
        for (int first = 0; first < all.length; ) {
            int last = clusterEnd(all, first);
            int before = kept.size();
            for (int i = first; i <= last; i++) {
                if (Arrays.binarySearch(walls, all[i]) >= 0) kept.add(all[i]);
            }
            if (kept.size() == before) kept.add(all[(first + last) / 2]);
            first = last + 1;
        }
        x = kept.toArray();
    }

    private static int clusterEnd(double[] all, int first) {
        double roomBefore = first == 0 ? Double.POSITIVE_INFINITY : all[first] - all[first - 1];
        for (int last = Math.min(all.length - 1, first + LARGEST_CLUSTER); last > first; last--) {
            double roomAfter = last + 1 == all.length ? Double.POSITIVE_INFINITY : all[last + 1] - all[last];
            double room = Math.min(roomBefore, roomAfter);
            if (all[last] - all[first] < SAME_PLACE * room && Double.isFinite(room)) return last;
        }
        return first;
    }

    /** The width of the cell that holds the point; at a mark, of the narrower cell beside it. */
    double spacing(double point) {
        int cell = Math.max(1, Math.min(x.length - 1, DoubleList.rank(x, point)));
        double width = x[cell] - x[cell - 1];
        if (point - x[cell - 1] < SAME_PLACE * width && cell > 1) return Math.min(width, x[cell - 1] - x[cell - 2]);
        if (x[cell] - point < SAME_PLACE * width && cell + 1 < x.length) return Math.min(width, x[cell + 1] - x[cell]);
        return width;
    }
}
