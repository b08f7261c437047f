package org.mixrate.sampler;

/** The Metropolis test. */
public final class Metropolis {
    private Metropolis() {}

    /** The chance of accepting a move. One whose ratio is undefined or infinite is refused. */
    public static double chance(double logRatio) {
        return Double.isFinite(logRatio) ? Math.exp(Math.min(0, logRatio)) : 0;
    }
}
