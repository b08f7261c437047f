package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.reason.Reason;

/**
 * How long a chain must run, after its burn-in, to meet a goal for the mean of an observable.
 *
 * <p>The estimate of a quantile q errs as the mean of q + (p − 1{f ≤ q}) / density does, and the figures are those of that
 * function: its mean is the quantile, its τ is the indicator's, and its sd is missing where the law has no density.
 *
 * @param steps the least n with (τ / n + 1 / n²) Var f ≤ error², with the error of τ added
 * @param autocorrelationTime τ, the sum of the autocorrelations at all lags, negative ones included
 * @param cause why the figures are what they are, or are missing
 * @param mean of the observable under the stationary law
 * @param sd of the observable under the stationary law
 */
public record RunLength(
        OptionalDouble steps,
        Optional<Estimate> autocorrelationTime,
        Reason cause,
        OptionalDouble mean,
        OptionalDouble sd,
        Evidence evidence,
        List<Reason> caveats)
        implements RunLengthResult {

    public RunLength {
        caveats = List.copyOf(caveats);
    }

    /** An answer without figures. */
    public static RunLength none(Reason cause, Evidence evidence, List<Reason> caveats) {
        OptionalDouble none = OptionalDouble.empty();
        return new RunLength(none, Optional.empty(), cause, none, none, evidence, caveats);
    }

    /** The same run, if this is that of a quantile's indicator, with the quantile's own figures. */
    public RunLength ofQuantile(double quantile, OptionalDouble spread) {
        return new RunLength(steps, autocorrelationTime, cause, OptionalDouble.of(quantile), spread, evidence, caveats);
    }

    /** The same, with these caveats after its own. */
    public RunLength withCaveats(List<Reason> more) {
        List<Reason> all = Stream.concat(caveats.stream(), more.stream()).toList();
        return new RunLength(steps, autocorrelationTime, cause, mean, sd, evidence, all);
    }
}
