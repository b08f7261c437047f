package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * How long a chain must run, after its burn-in, to meet a goal for the mean of an observable.
 *
 * <p>The estimate of a quantile q errs as the mean of q + (p − 1{f ≤ q}) / density does, and the figures are those of that
 * function: its mean is the quantile, its τ is the indicator's, and its sd is missing where the law has no density.
 *
 * @param steps the least n with (τ / n + 1 / n²) Var f ≤ error², with the error of τ added
 * @param autocorrelationTime τ, the sum of the autocorrelations at all lags, negative ones included
 * @param reason why the figures are what they are, or are missing, as a clause that can follow "because"
 * @param mean of the observable under the stationary law
 * @param sd of the observable under the stationary law
 */
public record RunLength(
        OptionalDouble steps,
        Optional<Estimate> autocorrelationTime,
        String reason,
        OptionalDouble mean,
        OptionalDouble sd,
        Evidence evidence,
        List<String> notes)
        implements Result {
    public RunLength {
        notes = List.copyOf(notes);
    }

    /** An answer without figures. */
    public static RunLength none(String reason, Evidence evidence, List<String> notes) {
        OptionalDouble none = OptionalDouble.empty();
        return new RunLength(none, Optional.empty(), reason, none, none, evidence, notes);
    }

    /** The same run, if this is that of a quantile's indicator, with the quantile's own figures. */
    public RunLength ofQuantile(double quantile, OptionalDouble spread) {
        return new RunLength(steps, autocorrelationTime, reason, OptionalDouble.of(quantile), spread, evidence, notes);
    }

    /** The same, with these notes after its own. */
    public RunLength withNotes(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new RunLength(steps, autocorrelationTime, reason, mean, sd, evidence, all);
    }

    /** 1 / τ. */
    public OptionalDouble effectiveDrawsPerStep() {
        return autocorrelationTime.isPresent()
                ? OptionalDouble.of(1 / autocorrelationTime.get().value())
                : OptionalDouble.empty();
    }

    /** Of the mean of n steps: at most sd √(τ / n + 1 / n²). NaN if τ or the sd is missing. */
    public double standardError(double n) {
        double time =
                autocorrelationTime.isPresent() ? autocorrelationTime.get().value() : Double.NaN;
        return sd.orElse(Double.NaN) * Math.sqrt((time + 1 / n) / n);
    }
}
