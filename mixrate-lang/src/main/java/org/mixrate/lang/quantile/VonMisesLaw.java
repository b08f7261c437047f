package org.mixrate.lang.quantile;

import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Special;

/**
 * The von Mises law of concentration a, opened onto the line by sin(θ / 2) = tanh t. Its density there is proportional
 * to exp(−2a tanh² t) / cosh t. That is log-concave only in its bulk, and beyond it the inversion bisects.
 */
final class VonMisesLaw extends LogConcave {
    private static final GaussIntegrator RULE = new GaussIntegrator(new LegendreRuleFactory().getRule(40));
    /** A tail is integrated until the log density has fallen this far. */
    private static final double DEPTH = 38;

    @Override
    boolean admits(double a, double b) {
        return a >= 0 && Double.isFinite(a);
    }

    @Override
    double logConstant(double a, double b) {
        return -Scalars.LN2 - logMassBeyond(0, a);
    }

    @Override
    double kernel(double t, double a, double b) {
        double sine = Math.tanh(t);
        return -2 * (a * sine * sine) - logCosh(t);
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        double sine = Math.tanh(t);
        return -4 * (a * sine * (1 - sine * sine)) - sine;
    }

    @Override
    double logTail(double t, boolean upper, double a, double b) {
        double lesser = logConstant(a, b) + logMassBeyond(Math.abs(t), a);
        return upper == (t > 0) ? lesser : Special.log1mExp(lesser);
    }

    /** The log of the integral of exp(−2a sin² φ) over the half angle φ, from where sin φ = tanh t ≥ 0 up to π / 2. */
    private static double logMassBeyond(double t, double a) {
        double sine = Math.tanh(t);
        double cosine = 1 / Math.cosh(t);
        // So near the end the density is flat, and the cosine may underflow.
        if (cosine * cosine * Math.max(1, a) < 1e-17) return -2 * a - logCosh(t);
        double rise = DEPTH / 2 / a;
        double length = a > 0 && rise < cosine * cosine
                ? Math.asin(rise / (Math.sqrt(sine * sine + rise) * cosine + Math.sqrt(cosine * cosine - rise) * sine))
                : Math.atan2(cosine, sine);
        double sum = 0;
        for (int i = 0; i < RULE.getNumberOfPoints(); i++) {
            double shift = Math.sin(length * (1 + RULE.getPoint(i)) / 2);
            double increase =
                    2 * sine * cosine * Math.sqrt(1 - shift * shift) + (cosine - sine) * (cosine + sine) * shift;
            sum += RULE.getWeight(i) * Math.exp(-2 * (a * shift * increase));
        }
        return Math.log(sum * length / 2) - 2 * (a * sine * sine);
    }

    private static double logCosh(double t) {
        return Math.abs(t) + Math.log1p(Math.exp(-2 * Math.abs(t))) - Scalars.LN2;
    }

    @Override
    double guess(double score, double a, double b) {
        double sine = score / (2 * Math.sqrt(a + 0.25));
        if (Math.abs(sine) < 0.9) return (Math.log1p(sine) - Math.log1p(-sine)) / 2;
        return Math.copySign(Math.max(1.5, score * score / 2 - 2 * a), score);
    }

    @Override
    double shapeScale(double shape, double other) {
        return Math.max(1, shape) / 4;
    }
}
