package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.result.Interval;

/** Counts how often the 95% intervals of one figure miss a known truth, chain by chain. */
final class Coverage {
    /** The study sets this to 100, and then prints its tables. */
    private static final int STUDY_SEEDS = Integer.getInteger("mixrate.seeds", 0);

    static final int SEEDS = Math.max(1, STUDY_SEEDS);

    private int misses;
    private int trials;
    private int answers;
    private final List<String> failing = new ArrayList<>();

    /** The answers of the seeds from 1 on. */
    static <T> List<T> overSeeds(LongFunction<T> run) {
        return LongStream.rangeClosed(1, SEEDS).mapToObj(run).toList();
    }

    /** Prints a row of the study's table. */
    static void row(Object... cells) {
        if (STUDY_SEEDS == 0) return;
        StringBuilder row = new StringBuilder("|");
        for (Object cell : cells)
            row.append(' ')
                    .append(cell instanceof Double figure ? Numbers.text(figure, 4) : cell)
                    .append(" |");
        System.out.println(row);
    }

    /** The median of one end of the intervals that were given; NaN if none was. */
    static double median(List<Optional<Interval>> intervals, boolean upper) {
        double[] ends = intervals.stream()
                .flatMap(Optional::stream)
                .mapToDouble(interval -> upper ? interval.upper() : interval.lower())
                .toArray();
        return ends.length == 0 ? Double.NaN : Statistics.quantile(ends, 0.5);
    }

    static long withheld(List<Optional<Interval>> intervals) {
        return intervals.stream().filter(Optional::isEmpty).count();
    }

    /** Returns how many of one chain's intervals miss the truth, which is itself known only to within its error. */
    int add(String chain, Interval truth, List<Optional<Interval>> intervals) {
        int own = (int) intervals.stream()
                .flatMap(Optional::stream)
                .filter(interval -> interval.upper() < truth.lower() || interval.lower() > truth.upper())
                .count();
        misses += own;
        trials += intervals.size();
        answers += intervals.size() - (int) withheld(intervals);
        if (own > (intervals.size() + 9) / 10) failing.add(chain);
        return own;
    }

    /** At most one interval in ten may miss, for any chain and in all, and most runs must give one. */
    void check() {
        assertThat(failing).isEmpty();
        assertThat(misses).isLessThanOrEqualTo((trials + 9) / 10);
        assertThat(answers).isGreaterThan(3 * trials / 4);
    }
}
