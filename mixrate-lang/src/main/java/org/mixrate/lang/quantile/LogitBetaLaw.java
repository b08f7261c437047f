package org.mixrate.lang.quantile;

import org.mixrate.lang.ir.Special;

/** The logit of a beta variate x, with density xᵃ (1 − x)ᵇ / B(a, b). It keeps the digits of both x and 1 − x. */
final class LogitBetaLaw extends LogConcave {
    private static final double TINY = LogGammaLaw.TINY;

    @Override
    QuantileLanes lanes(int width) {
        return new ShapeLanes.Beta(width);
    }

    @Override
    boolean admits(double a, double b) {
        return a > TINY && b > TINY && Double.isFinite(a + b);
    }

    @Override
    double quantile(double score, double a, double b) {
        if (!LargeShapes.covers(Math.min(a, b))) return super.quantile(score, a, b);
        return Math.log(a / b) + LargeShapes.offset(score, a, b);
    }

    @Override
    double slope(int k, double t, double score, double a, double b) {
        return LargeShapes.covers(Math.min(a, b)) ? LargeShapes.slope(k, score, a, b) : super.slope(k, t, score, a, b);
    }

    @Override
    double logConstant(double a, double b) {
        return LogGammaLaw.logPeak(a) + LogGammaLaw.logPeak(b) - LogGammaLaw.logPeak(a + b);
    }

    /** Two gamma kernels, at (a + b) x and (a + b)(1 − x). */
    @Override
    double kernel(double t, double a, double b) {
        double shared = Math.log1p(Math.exp(-Math.abs(t)));
        return LogGammaLaw.drop(Math.min(t, 0) - shared + Math.log1p(b / a), a)
                + LogGammaLaw.drop(Math.min(-t, 0) - shared + Math.log1p(a / b), b);
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        return a * invLogit(-t) - b * invLogit(t);
    }

    @Override
    double logTail(double t, boolean upper, double a, double b) {
        return t > 0 ? logTailOfLeftHalf(-t, !upper, b, a) : logTailOfLeftHalf(t, upper, a, b);
    }

    private double logTailOfLeftHalf(double t, boolean upper, double a, double b) {
        double x = invLogit(t);
        if (x * Math.max(1, b) < TINY) {
            double logLower = logConstant(a, b) + kernel(t, a, b) - Math.log(a);
            return upper ? Special.log1mExp(logLower) : logLower;
        }
        double tail = IncompleteFunctions.beta(upper, x, a, b);
        if (!(tail <= TINY)) return Math.log(tail);
        double ratio = upper ? lowerRatio(invLogit(-t), x, b, a) : lowerRatio(x, invLogit(-t), a, b);
        return logConstant(a, b) + kernel(t, a, b) + Math.log(ratio);
    }

    /** Tail over density, by the even part of the continued fraction, which takes x and y = 1 − x apart. */
    private static double lowerRatio(double x, double y, double a, double b) {
        double excess = a * y - b * x + 1;
        double fraction = 0;
        for (double m = 40; m >= 1; m--) {
            double c = a + 2 * m - 1;
            double numerator = (a + m - 1) / c * ((a + b + m - 1) * x / c) * m * ((b - m) * x);
            double denominator = m + m * ((b - m) * x) / c + (a + m) / (c + 2) * (excess + m * (1 + y));
            fraction = numerator / (denominator + fraction);
        }
        return 1 / (a / (a + 1) * excess + fraction);
    }

    /** The variate is a difference of two log gammas, which share the score as they share the variance. */
    @Override
    double guess(double score, double a, double b) {
        double ratio = a / b * ((1 + 0.5 / b) / (1 + 0.5 / a));
        return LogGammaLaw.approximate(score / Math.sqrt(1 + ratio), a)
                - LogGammaLaw.approximate(-score / Math.sqrt(1 + 1 / ratio), b);
    }

    @Override
    double shapeScale(double shape, double other) {
        return shape * Math.min(1, Math.sqrt(1 / shape + 1 / other));
    }

    private static double invLogit(double t) {
        return 1 / (1 + Math.exp(-t));
    }
}
