package org.mixrate.coupling.local;

import java.util.Arrays;
import org.mixrate.math.DoubleList;

/**
 * A function on the line with the slope 1 or −1 between its knots. The one whose mean differs most between two laws rises
 * where the first has less mass below, and that difference is their W1.
 */
final class LipschitzFunction {
    private static final int STRETCHES = 64;

    /** So many draws of each law place the knots. */
    private static final int KNOT_DRAWS = 2048;

    private final double[] knots;
    /** On the stretch that ends at each knot, and on the one after the last. */
    private final double[] slopes;
    /** At each knot. */
    private final double[] heights;

    private LipschitzFunction(double[] knots, double[] slopes) {
        this.knots = knots;
        this.slopes = slopes;
        heights = new double[knots.length];
        for (int j = 1; j < knots.length; j++) heights[j] = heights[j - 1] + slopes[j] * (knots[j] - knots[j - 1]);
    }

    /** The best for as many draws of each of two laws, with knots at their joint quantiles. */
    static LipschitzFunction between(double[] first, double[] second) {
        int count = Math.min(KNOT_DRAWS, first.length);
        double[] pooled = new DoubleList()
                .addAll(Arrays.copyOf(first, count))
                .addAll(Arrays.copyOf(second, count))
                .toArray();
        Arrays.sort(pooled);
        double[] knots = new double[STRETCHES - 1];
        Arrays.setAll(knots, j -> pooled[(j + 1) * pooled.length / STRETCHES]);
        // The area between the two distribution functions on each stretch.
        double[] areas = new double[STRETCHES];
        for (int i = 0; i < first.length; i++) {
            double to = Math.max(first[i], second[i]);
            double from = Math.min(first[i], second[i]);
            for (int j = DoubleList.rank(knots, from); from < to; j++) {
                double end = j < knots.length ? Math.min(to, knots[j]) : to;
                areas[j] += Math.copySign(end - from, first[i] - second[i]);
                from = end;
            }
        }
        Arrays.setAll(areas, j -> Math.copySign(1, areas[j]));
        return new LipschitzFunction(knots, areas);
    }

    /** f(first) − f(second), draw by draw. */
    double[] differences(double[] first, double[] second) {
        double[] differences = new double[first.length];
        Arrays.setAll(differences, i -> at(first[i]) - at(second[i]));
        return differences;
    }

    private double at(double z) {
        int stretch = DoubleList.rank(knots, z);
        int knot = Math.max(0, stretch - 1);
        return heights[knot] + slopes[stretch] * (z - knots[knot]);
    }
}
