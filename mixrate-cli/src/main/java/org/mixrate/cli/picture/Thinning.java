package org.mixrate.cli.picture;

import java.util.List;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** Shortens a long series and keeps its look. */
final class Thinning {
    static final int RUNS = 300;

    private Thinning() {}

    /** The ends, and from each run of rows the highest, the lowest and one without a height, so peaks and gaps stay. */
    static <R> List<R> thin(List<R> rows, ToDoubleFunction<R> height) {
        if (rows.size() <= 2 * RUNS) return rows;
        TreeSet<Integer> kept = new TreeSet<>(List.of(0, rows.size() - 1));
        for (long run = 0; run < RUNS; run++) {
            int highest = -1;
            int lowest = -1;
            int missing = -1;
            double most = Double.NEGATIVE_INFINITY;
            double least = Double.POSITIVE_INFINITY;
            for (int i = (int) (run * rows.size() / RUNS); i < (run + 1) * rows.size() / RUNS; i++) {
                double value = height.applyAsDouble(rows.get(i));
                if (Double.isNaN(value)) missing = i;
                if (value > most) {
                    most = value;
                    highest = i;
                }
                if (value < least) {
                    least = value;
                    lowest = i;
                }
            }
            kept.addAll(List.of(highest, lowest, missing));
        }
        return kept.tailSet(0).stream().map(rows::get).toList();
    }
}
