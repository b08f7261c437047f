package org.mixrate.lang.quantile;

/** A gamma variate with the rate 1. A routine draws it in place of the exponential of a {@link LogGammaLaw}. */
final class GammaLaw extends ContinuousLaw {
    private final LogGammaLaw log;

    GammaLaw(LogGammaLaw log) {
        this.log = log;
    }

    @Override
    double quantile(double score, double shape, double b, double c) {
        return Math.exp(log.quantile(score, shape, b, c));
    }

    @Override
    double slope(int k, double x, double score, double shape, double b, double c) {
        return x * log.slope(k, log.quantile(score, shape, b, c), score, shape, b, c);
    }

    @Override
    QuantileLanes lanes(int width) {
        return new ShapeLanes.Gamma(width, log.offset, false);
    }
}
