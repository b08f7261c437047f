package org.mixrate.line.weight;

/** How closely the best rate is sought, given a lower bound on it. */
record RateTolerance(double lower) {
    /**
     * A small share of the gap 1 − ρ, on which a burn-in depends. It is looser where the rate is far above its lower
     * bound. The shares are chosen by judgement.
     */
    double tolerance(double rate) {
        double gap = Math.max(rate < 1 ? Math.max(1 - rate, (1 - lower) / 10) : 1 - lower, 1e-11);
        return Math.max(1.5e-4 * gap, rate < 1 ? Math.min(0.001 * (rate - lower), 1e-3 * gap) : 0);
    }
}
