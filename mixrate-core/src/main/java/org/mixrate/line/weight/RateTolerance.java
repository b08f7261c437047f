package org.mixrate.line.weight;

/**
 * How closely the best rate is sought, given a lower bound on it.
 *
 * @param enough 0 to seek the least rate; otherwise any rate up to this will do, and a small constant C(x) is sought
 * @param crosses whether a rate far above the lower bound is put down to signs in K, and so will be replaced
 */
public record RateTolerance(double lower, double enough, boolean crosses) {
    /** The least rate is sought to this share of its gap at best, and a gap counts as at least the next. */
    private static final double FINEST = 1.5e-4;

    private static final double LEAST_GAP = 1e-11;

    /** A rate is sharp if it is within this share of the gap above the lower bound. It is chosen by judgement. */
    private static final double SHARP = 0.028;

    public static boolean isSharp(double rate, double lower) {
        return Math.min(1, rate) - lower < SHARP * (1 - lower);
    }

    /**
     * A small share of the gap 1 − ρ, on which a burn-in depends. It is looser where the rate is far above its lower
     * bound. The shares are chosen by judgement.
     */
    double tolerance(double rate) {
        if (seeksConstant()) return Math.max(1e-3 * (1 - enough), 0.05 * Math.min(enough - lower, (1 - enough)));
        double gap = Math.max(rate < 1 ? Math.max(1 - rate, (1 - lower) / 10) : 1 - lower, LEAST_GAP);
        if (crosses && rate < 1)
            return Math.max(FINEST * gap, Math.min(0.04 * (rate - lower) - 2e-4 * gap, 0.02 * gap));
        return Math.max(FINEST * gap, rate < 1 ? Math.min(0.001 * (rate - lower), 1e-3 * gap) : 0);
    }

    boolean seeksConstant() {
        return enough > 0;
    }

    /** Whether a rate is low enough, with room for what a check will add. */
    boolean suffices(double rate) {
        return rate < enough - tolerance(enough);
    }
}
