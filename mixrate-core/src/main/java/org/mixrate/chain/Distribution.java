package org.mixrate.chain;

/** A law on the line that can be both evaluated and drawn from. Immutable; {@code toString} gives its name. */
public interface Distribution {
    /** Its density, normalised. */
    Target density();

    /** The quantile at Φ(score), to full relative accuracy in both tails. Safe to call from several threads. */
    double atScore(double score);
}
