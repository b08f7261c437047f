package org.mixrate.lang.quantile;

import org.mixrate.lang.ir.Special;

/** A log-concave law on the line with shapes a and b. The logs of its tails are concave too, so they invert well. */
abstract class LogConcave extends ContinuousLaw {
    private static final int MOST_STEPS = 300;
    /** Halley's method cubes the error, so a step this small is the last. */
    private static final double CLOSE = 2e-6;

    abstract boolean admits(double a, double b);

    /** The log density is this constant plus the {@link #kernel}. */
    abstract double logConstant(double a, double b);

    abstract double kernel(double t, double a, double b);

    abstract double kernelSlope(double t, double a, double b);

    /** The log probability above t, or below it. */
    abstract double logTail(double t, boolean upper, double a, double b);

    abstract double guess(double score, double a, double b);

    /** How far a shape can move before the law is quite another. */
    abstract double shapeScale(double shape, double other);

    @Override
    final double quantile(double score, double a, double b, double c) {
        return quantile(score, a, b);
    }

    @Override
    final double slope(int k, double t, double score, double a, double b, double c) {
        return slope(k, t, score, a, b);
    }

    /** Halley's method on the log of the smaller tail, with bisection whenever that stalls. */
    double quantile(double score, double a, double b) {
        if (!admits(a, b) || Double.isNaN(score)) return Double.NaN;
        if (Double.isInfinite(score)) return score;
        boolean upper = score > 0;
        double sign = upper ? -1 : 1;
        double goal = Special.logPhi(-Math.abs(score));
        double constant = logConstant(a, b);
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        double previous = Double.POSITIVE_INFINITY;
        double t = guess(score, a, b);
        for (int i = 0; i < MOST_STEPS; i++) {
            double logTail = logTail(t, upper, a, b);
            double gap = logTail - goal;
            if (Double.isNaN(gap)) break;
            if (sign * gap < 0) low = t;
            else high = t;
            double hazard = sign * Math.exp(constant + kernel(t, a, b) - logTail);
            double newton = -gap / hazard;
            double step = newton / Math.max(0.5, 1 + newton * (kernelSlope(t, a, b) - hazard) / 2);
            double reach = Math.max(1, Math.abs(t));
            if (Math.abs(gap) < CLOSE && Math.abs(step) < CLOSE * reach) return t + step;
            boolean inside = t + step > low && t + step < high;
            if (Double.isFinite(high - low)) {
                if (high - low <= 2 * Math.ulp(t)) return t;
                if (!inside || Math.abs(step) > previous / 2) step = (low - t) + (high - low) / 2;
            } else if (!inside || Math.abs(step) > 64 * reach) {
                step = Math.copySign(reach, -sign * gap);
            }
            previous = Math.abs(step);
            t += step;
        }
        return Double.NaN;
    }

    /** The derivative of the quantile t in the score (k = 0), in a (1) or in b (2): φ / f, or −∂F / f. */
    double slope(int k, double t, double score, double a, double b) {
        if (!Double.isFinite(t)) return Double.NaN;
        double logDensity = logConstant(a, b) + kernel(t, a, b);
        if (k == 0) return Math.exp(-score * score / 2 - LOG_ROOT_TWO_PI - logDensity);
        boolean upper = score > 0;
        double growth = logTailSlope(k, t, upper, a, b);
        return (upper ? growth : -growth) * Math.exp(Special.logPhi(-Math.abs(score)) - logDensity);
    }

    /** The derivative of the log of a tail in a (k = 1) or in b (2). */
    double logTailSlope(int k, double t, boolean upper, double a, double b) {
        return k == 1
                ? derivative(shift -> logTail(t, upper, a + shift, b), shapeScale(a, b))
                : derivative(shift -> logTail(t, upper, a, b + shift), shapeScale(b, a));
    }
}
