package org.mixrate.chain;

import java.util.Optional;

/** A law on the line that can be both evaluated and drawn from. Immutable; {@code toString} gives its name. */
public interface Distribution {
    /** Its density, normalised. */
    Target density();

    /** For a law of an angle, its density on the circle, wherever on the line its draws fall. */
    default Optional<Target> circularDensity() {
        return Optional.empty();
    }

    /** The quantile at Φ(score), to full relative accuracy in both tails. Safe to call from several threads. */
    double atScore(double score);

    /** A new evaluator of many quantiles, which owns its scratch space and serves one thread. */
    default Quantiles quantiles() {
        return (lanes, scores, x) -> {
            for (int i = 0; i < lanes; i++) x[i] = atScore(scores[i]);
        };
    }

    /** {@link #atScore} on a batch of lanes. */
    @FunctionalInterface
    interface Quantiles {
        void evaluate(int lanes, double[] scores, double[] x);
    }
}
