package org.mixrate.proof.verifier;

/** Encloses the standard normal density φ, log Φ and its derivative φ / Φ, by way of Mills' ratio (section 3). */
final class NormalIntegral {
    private static final Range LOG_NORMALISER = Range.PI.times(2).log().times(-0.5);

    private NormalIntegral() {}

    private static Range logDensity(Range v) {
        return v.pow(2).times(-0.5).plus(LOG_NORMALISER);
    }

    static Range density(Range v) {
        return logDensity(v).exp();
    }

    /** Φ(−x) / φ(x), for x ≥ 0. The numbers of terms decide only how narrow the range is. */
    private static Range mills(double x) {
        Range point = Range.of(x);
        if (x >= 3) {
            // Laplace's continued fraction 1 / (x + 1 / (x + 2 / (x + …))), whose remainder is positive.
            Range rest = Range.upTo(Range.INFINITY);
            for (int k = 10 + (int) (300 / (x * x)); k > 0; k--)
                rest = Range.of(k).over(point.plus(rest));
            return point.plus(rest).reciprocal();
        }
        // Φ(x) = 1/2 + φ(x) x (1 + x²/3 (1 + x²/5 (…))). Each ratio that is left out is below 1/2.
        Range square = point.pow(2);
        Range rest = new Range(1, 2);
        for (int k = 12 + (int) (8 * x); k > 0; k--)
            rest = Range.ONE.plus(rest.times(square).over(Range.of(2 * k + 1)));
        return density(point).times(2).reciprocal().minus(point.times(rest));
    }

    /** Φ(v), for v ≥ 0. */
    private static Range upperHalf(double v) {
        return Range.ONE.minus(density(Range.of(v)).times(mills(v)));
    }

    /** It increases from −∞ to 0. */
    static Range logCdf(Range v) {
        return new Range(
                v.lo() == -Range.INFINITY ? -Range.INFINITY : logCdf(v.lo()).lo(),
                v.hi() == Range.INFINITY ? 0 : logCdf(v.hi()).hi());
    }

    private static Range logCdf(double v) {
        return v > 0
                ? upperHalf(v).log()
                : logDensity(Range.of(v)).plus(mills(-v).log());
    }

    /** φ / Φ, which decreases from ∞ to 0. */
    static Range hazard(Range v) {
        return new Range(
                v.hi() == Range.INFINITY ? 0 : hazard(v.hi()).lo(),
                v.lo() == -Range.INFINITY ? Range.INFINITY : hazard(v.lo()).hi());
    }

    private static Range hazard(double v) {
        return v > 0 ? density(Range.of(v)).over(upperHalf(v)) : mills(-v).reciprocal();
    }
}
