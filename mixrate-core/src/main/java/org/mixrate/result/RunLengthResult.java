package org.mixrate.result;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How long a chain must run after its burn-in to meet a goal, by any method. Of several quantities, the figures are those
 * of the one that needs the most steps. The cause explains them, or their absence.
 */
public sealed interface RunLengthResult extends Result, Explained permits RunLength, SpaceRunLength {
    OptionalDouble steps();

    /** τ, the sum of the autocorrelations at all lags, negative ones included. */
    Optional<Estimate> autocorrelationTime();

    /** Of the quantity under the stationary law. */
    OptionalDouble mean();

    /** Of the quantity under the stationary law. */
    OptionalDouble sd();

    /** 1 / τ. */
    default OptionalDouble effectiveDrawsPerStep() {
        return autocorrelationTime().isPresent()
                ? OptionalDouble.of(1 / autocorrelationTime().get().value())
                : OptionalDouble.empty();
    }

    /** Of the mean of n steps: at most sd √(τ / n + 1 / n²). NaN if τ or the sd is missing. */
    default double standardError(double n) {
        double time =
                autocorrelationTime().isPresent() ? autocorrelationTime().get().value() : Double.NaN;
        return sd().orElse(Double.NaN) * Math.sqrt((time + 1 / n) / n);
    }
}
