package org.mixrate.lang.quantile;

import org.mixrate.lang.ir.Special;

/** A standard normal plus an exponential of rate a. With f its density, F = Φ − f / a. */
final class ExpModNormalLaw extends LogConcave {
    @Override
    boolean admits(double a, double b) {
        return a > 0 && Double.isFinite(a);
    }

    @Override
    double logConstant(double a, double b) {
        return Math.log(a);
    }

    /** log(exp(a²/2 − at) Φ(t − a)), whose terms cancel below a. */
    @Override
    double kernel(double t, double a, double b) {
        if (t > a) return a * (a / 2 - t) + Special.logPhi(t - a);
        return -t * t / 2 - LOG_ROOT_TWO_PI - Math.log(Special.mills(t - a));
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        return Special.mills(t - a) - a;
    }

    @Override
    double logTail(double t, boolean upper, double a, double b) {
        double normal = Special.logPhi(upper ? -t : t);
        double kernel = kernel(t, a, b);
        if (upper) return Math.max(normal, kernel) + Math.log1p(Math.exp(-Math.abs(normal - kernel)));
        // The log of the ratio is −∫ (u + φ/Φ) over (t − a, t): Simpson's rule keeps its digits for a small a.
        double logRatio = a > 1e-3
                ? kernel - normal
                : -a / 6 * (Special.millsExcess(t - a) + 4 * Special.millsExcess(t - a / 2) + Special.millsExcess(t));
        return normal + Special.log1mExp(logRatio);
    }

    @Override
    double guess(double score, double a, double b) {
        double exponential = -Special.logPhi(-score) / a;
        return score < 0 ? score + exponential : Math.hypot(score, exponential);
    }

    @Override
    double shapeScale(double shape, double other) {
        return shape / 2;
    }
}
