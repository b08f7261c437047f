package org.mixrate.line.kernel;

/**
 * How accurately a one-step law is to be computed.
 *
 * @param tolerance the error allowed in each panel
 * @param weighting the weight g that the result will be integrated against, which magnifies errors where it is large
 */
public record Accuracy(double tolerance, Weighting weighting) {
    /** A figure with a relative error this large counts as not computed. It is a margin chosen by judgement. */
    public static final double UNRESOLVED = 1e-3;

    /** For integrals without a weight. */
    public Accuracy(double tolerance) {
        this(tolerance, Weighting.NONE);
    }

    /** How much g / g(x) can magnify an error on the way from x to x + from and x + to; at least 1. */
    double magnification(double x, double logWeightAtX, double from, double to) {
        if (weighting == Weighting.NONE) return 1;
        double peak = weighting.meetsDerivative()
                ? weighting.logPeak(x + Math.min(from, 0), x + Math.max(to, 0))
                : weighting.logPeak(x + from, x + to);
        return factor(peak - logWeightAtX);
    }

    /** The same for an error that is spread evenly along the way. */
    double meanMagnification(double x, double logWeightAtX, double from, double to) {
        if (!weighting.meetsDerivative()) return magnification(x, logWeightAtX, from, to);
        return factor(weighting.logMean(x + Math.min(from, 0), x + Math.max(to, 0)) - logWeightAtX);
    }

    private static double factor(double log) {
        return log > 0 ? Math.exp(Math.min(log, 600)) : 1;
    }
}
