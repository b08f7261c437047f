package org.mixrate.line.scan;

/**
 * The extrapolation of a sequence of suprema over geometrically growing intervals. If the increments shrink by a ratio
 * q, the sum of those to come is the last one times q / (1 − q), as in Aitken's method.
 *
 * @param remainder how much a settled sequence has yet to rise
 */
record Trend(Kind kind, double remainder) {
    enum Kind {
        SETTLED,
        GROWING,
        UNSETTLED
    }

    static final Trend LEVEL = new Trend(Kind.SETTLED, 0);
    static final Trend UNKNOWN = new Trend(Kind.UNSETTLED, 0);

    /**
     * Increments that shrink by a smaller ratio are summed, to at most 19 times the last. It is a margin chosen by
     * judgement.
     */
    private static final double CONVERGING_RATIO = 0.95;

    /**
     * Increments with a larger ratio do not shrink, up to rounding, so the supremum is infinite. It is a margin chosen
     * by judgement.
     */
    private static final double DIVERGING_RATIO = 0.9995;

    /** Judges at least four sups; differences up to {@code noise} mean nothing. */
    static Trend of(double[] sups, double noise) {
        int last = sups.length - 1;
        double rise = sups[last] - sups[last - 1];
        double before = sups[last - 1] - sups[last - 2];
        double earlier = sups[last - 2] - sups[last - 3];
        if (rise <= noise) return LEVEL;
        if (!(before > 0 && earlier > 0)) return UNKNOWN;
        double ratio = Math.max(rise / before, before / earlier);
        if (ratio < CONVERGING_RATIO) return new Trend(Kind.SETTLED, rise * ratio / (1 - ratio));
        return Math.min(rise / before, before / earlier) > DIVERGING_RATIO ? new Trend(Kind.GROWING, 0) : UNKNOWN;
    }

    /** As {@link #of}, but sups that wander without setting a new record count as settled. */
    static Trend ofRipples(double[] sups, double noise) {
        double recent = Double.NEGATIVE_INFINITY;
        double earlier = Double.NEGATIVE_INFINITY;
        for (int i = Math.max(0, sups.length - 9); i < sups.length; i++) {
            if (i < sups.length - 3) earlier = Math.max(earlier, sups[i]);
            else recent = Math.max(recent, sups[i]);
        }
        return recent <= earlier + noise ? LEVEL : of(sups, noise);
    }
}
