package org.mixrate.result;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How long a chain in R^d must run for each of several means to have a given standard error.
 *
 * @param longest that of the mean which needs the most steps; its steps are a 95% upper limit
 * @param of the name of that mean
 * @param rows every mean; empty if there are no figures
 */
public record SpaceRunLength(RunLength longest, String of, List<Row> rows, boolean partial) implements Simulated {
    public SpaceRunLength {
        rows = List.copyOf(rows);
    }

    /** One mean. */
    public record Row(String name, double steps, Estimate autocorrelationTime, double mean, double sd) {}

    @Override
    public List<String> notes() {
        return longest.notes();
    }

    /** The largest autocorrelation time of any row. */
    public Optional<Estimate> slowest() {
        return rows.stream().map(Row::autocorrelationTime).max(Comparator.comparingDouble(Estimate::value));
    }
}
