package org.mixrate.line.kernel;

/**
 * How accurately a one-step law is to be computed. The constants are chosen by judgement.
 *
 * @param tolerance the error allowed in each panel
 * @param weighting the weight g that the result will be integrated against, which magnifies errors where it is large
 */
public record Accuracy(double tolerance, Weighting weighting) {
    /** A figure with a relative error this large counts as not computed. */
    public static final double UNRESOLVED = 1e-3;

    /** The tolerance for steps that only guide a search or give a figure of few digits. */
    public static final double ROUGH = 1e-6;

    /** The tolerance for steps whose moments or chance of rejection enter an estimate. */
    public static final double MODERATE = 1e-7;

    /** The tolerance for steps from which a distance or a verdict is read directly. */
    public static final double FINE = 1e-10;

    /** Steps that bound a rate get this share of its gap as their tolerance. */
    public static final double SHARE_OF_GAP = 1e-6;

    /** Rounding allows them no finer tolerance than this. */
    public static final double FINEST = 1e-13;

    /** A term below this share of the tolerance is not worth resolving. */
    public static final double NEGLIGIBLE = 0.01;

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
