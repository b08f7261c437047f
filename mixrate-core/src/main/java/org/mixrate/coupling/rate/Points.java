package org.mixrate.coupling.rate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.math.Statistics;

/** Lays single points out as {@code [coordinate][lane]}. */
final class Points {
    private Points() {}

    static double[][] lanes(List<double[]> points) {
        return lanes(points, 1);
    }

    /** Each point fills so many lanes in a row. */
    static double[][] lanes(List<double[]> points, int copies) {
        double[][] x = new double[points.get(0).length][points.size() * copies];
        for (int k = 0; k < x.length; k++) {
            for (int j = 0; j < points.size(); j++) Arrays.fill(x[k], j * copies, (j + 1) * copies, points.get(j)[k]);
        }
        return x;
    }

    /** The {@code most} items with the largest scores, from the largest down. */
    static <T> List<T> highest(List<T> items, double[] scores, int most) {
        int[] order = Statistics.order(scores);
        return IntStream.rangeClosed(1, Math.min(most, order.length))
                .mapToObj(rank -> items.get(order[order.length - rank]))
                .toList();
    }
}
