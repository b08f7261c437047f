package org.mixrate.lang.quantile;

/** The log probability below a point, with its slopes in the point and in the shape, of laws whose tails are integrals. */
public final class LowerTails {

    private static final LogConcave SKEW_NORMAL = new SkewNormalLaw();
    private static final LogConcave VON_MISES = new VonMisesLaw();

    private LowerTails() {}

    public static double[] skewNormal(double t, double alpha) {
        return of(SKEW_NORMAL, t, alpha);
    }

    /** At the angle θ from the centre for which sin(θ / 2) = tanh t. */
    public static double[] vonMises(double t, double kappa) {
        return of(VON_MISES, t, kappa);
    }

    private static double[] of(LogConcave law, double t, double a) {
        double log = law.admits(a, 0) ? law.logTail(t, false, a, 0) : Double.NaN;
        double hazard = Math.exp(law.logConstant(a, 0) + law.kernel(t, a, 0) - log);
        return new double[] {log, hazard, law.logTailSlope(1, t, false, a, 0)};
    }
}
