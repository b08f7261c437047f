package org.mixrate.result;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.reason.Reason;

/**
 * How long a chain in R^d must run to meet a goal for each of several quantities.
 *
 * @param longest that of the quantity which needs the most steps, as a 95% upper limit; without figures if any is omitted
 * @param of the name of that quantity
 * @param label the same for people; see {@link Row}
 * @param rows every quantity that has figures
 * @param omitted those that have none for a reason of their own
 */
public record SpaceRunLength(
        RunLength longest, String of, String label, List<Row> rows, List<Omitted> omitted, boolean partial)
        implements RunLengthResult, Simulated {
    public SpaceRunLength {
        rows = List.copyOf(rows);
        omitted = List.copyOf(omitted);
    }

    /**
     * One quantity, with the figures of a {@link RunLength}.
     *
     * @param label differs from the name only for a transformed coordinate, such as {@code log(tau)}
     * @param sd NaN for a quantile where the law has no density
     */
    public record Row(String name, String label, double steps, Estimate autocorrelationTime, double mean, double sd) {
        public RunLength asRunLength(Reason reason, List<Reason> notes) {
            return new RunLength(
                    OptionalDouble.of(steps),
                    Optional.of(autocorrelationTime),
                    reason,
                    OptionalDouble.of(mean),
                    Double.isNaN(sd) ? OptionalDouble.empty() : OptionalDouble.of(sd),
                    Evidence.ESTIMATED,
                    notes);
        }
    }

    /**
     * A quantity without figures.
     *
     * @param cause why it has none
     * @param inherent whether the law's tails rule the figures out, and not just the length of this simulation
     */
    public record Omitted(String name, String label, Reason cause, boolean inherent) implements Explained {}

    @Override
    public List<Reason> caveats() {
        return longest.caveats();
    }

    /** The largest autocorrelation time of the quantities that have one; empty unless all of those were measured. */
    public Optional<Estimate> slowest() {
        if (!omitted.stream().allMatch(Omitted::inherent)) return Optional.empty();
        return rows.stream().map(Row::autocorrelationTime).max(Comparator.comparingDouble(Estimate::value));
    }

    @Override
    public Reason cause() {
        return longest.cause();
    }

    @Override
    public OptionalDouble steps() {
        return longest.steps();
    }

    @Override
    public Optional<Estimate> autocorrelationTime() {
        return longest.autocorrelationTime();
    }

    @Override
    public OptionalDouble mean() {
        return longest.mean();
    }

    @Override
    public OptionalDouble sd() {
        return longest.sd();
    }
}
