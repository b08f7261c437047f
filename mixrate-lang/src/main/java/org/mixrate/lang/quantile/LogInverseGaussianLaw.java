package org.mixrate.lang.quantile;

import org.apache.commons.numbers.gamma.InverseErf;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Special;
import org.mixrate.math.Statistics;

/**
 * The log of an inverse Gaussian variate with mean 1 and shape a. With u = 2√a sinh(t/2), v = 2√a cosh(t/2) and the
 * normal hazard h, its tails are Φ(u) + φ(u) / h(v) below, and Φ(−u) (1 − h(u) / h(v)) above.
 */
final class LogInverseGaussianLaw extends LogConcave {
    @Override
    boolean admits(double a, double b) {
        return a > 0 && Double.isFinite(a);
    }

    @Override
    double logConstant(double a, double b) {
        return Math.log(a) / 2 - LOG_ROOT_TWO_PI;
    }

    @Override
    double kernel(double t, double a, double b) {
        double u = 2 * Math.sqrt(a) * Math.sinh(t / 2);
        return -(t + u * u) / 2;
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        return -0.5 - 2 * a * Math.sinh(t / 2) * Math.cosh(t / 2);
    }

    @Override
    double logTail(double t, boolean upper, double a, double b) {
        double u = 2 * Math.sqrt(a) * Math.sinh(t / 2);
        double gap = 2 * Math.sqrt(a) * Math.exp(-t / 2);
        if (upper) return Special.logPhi(-u) + Special.log1mExp(-NormalTails.logHazardRatio(u, gap));
        return Special.logPhi(u) + Math.log1p(NormalTails.hazard(-u) / NormalTails.hazard(u + gap));
    }

    /** The lesser of two upper bounds: that from F ≥ Φ(u), and Lévy's law, which is the limit of a small shape. */
    @Override
    double guess(double score, double a, double b) {
        double root = score < 0
                ? -Special.inverseLogPhi(Special.logPhi(score) - Scalars.LN2)
                : Math.sqrt(2) * InverseErf.value(Statistics.normalBelow(-score));
        return Math.min(2 * Special.asinh(score / (2 * Math.sqrt(a))), Math.log(a) - 2 * Math.log(root));
    }

    @Override
    double shapeScale(double shape, double other) {
        return shape / 2;
    }
}
