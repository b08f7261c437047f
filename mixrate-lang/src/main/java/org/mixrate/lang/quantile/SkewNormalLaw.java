package org.mixrate.lang.quantile;

import org.apache.commons.numbers.gamma.Erf;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Special;

/** The density 2 φ(t) Φ(at). */
final class SkewNormalLaw extends LogConcave {
    private static final GaussIntegrator RULE = new GaussIntegrator(new LegendreRuleFactory().getRule(28));
    /** The light tail is integrated until the log density has fallen this far. */
    private static final double DEPTH = 36;

    @Override
    boolean admits(double a, double b) {
        return Double.isFinite(a * a);
    }

    @Override
    double logConstant(double a, double b) {
        return Scalars.LN2 - LOG_ROOT_TWO_PI;
    }

    @Override
    double kernel(double t, double a, double b) {
        return Special.logPhi(a * t) - t * t / 2;
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        return a * Special.mills(a * t) - t;
    }

    /** Every case comes from the light tail without cancellation, which Φ(t) − 2 T(t, a) would have. */
    @Override
    double logTail(double t, boolean upper, double a, double b) {
        double end = upper ? -t : t;
        double shape = upper ? -a : a;
        double light = logLightTail(-Math.abs(t), Math.abs(a));
        if (shape >= 0) return end <= 0 ? light : Math.log(Erf.value(end / Math.sqrt(2)) + Math.exp(light));
        if (end > 0) return Special.log1mExp(light);
        double both = Scalars.LN2 + Special.logPhi(end);
        return both + Special.log1mExp(light - both);
    }

    /** Below t ≤ 0 for a ≥ 0, where the log density's curvature is at least 1 + 2a² / π. */
    private double logLightTail(double t, double a) {
        double rate = kernelSlope(t, a, 0);
        double top = kernel(t, a, 0);
        if (top < -1e8) return logConstant(a, 0) + top - Math.log(rate);
        double length = 2 * DEPTH / (rate + Math.sqrt(rate * rate + 2 * DEPTH * (1 + 2 / Math.PI * a * a)));
        double sum = 0;
        for (int i = 0; i < RULE.getNumberOfPoints(); i++) {
            sum += RULE.getWeight(i) * Math.exp(kernel(t - length * (1 + RULE.getPoint(i)) / 2, a, 0) - top);
        }
        return logConstant(a, 0) + top + Math.log(sum * length / 2);
    }

    @Override
    double guess(double score, double a, double b) {
        double narrow = 1 / Math.sqrt(1 + a * a);
        double mean = Math.sqrt(2 / Math.PI) * a * narrow;
        if (a * score < 0) return (mean + score) * narrow;
        return mean / (1 + Math.abs(score)) + score * Math.sqrt(1 - mean * mean / (1 + Math.abs(score)));
    }

    @Override
    double shapeScale(double shape, double other) {
        return Math.max(1, Math.abs(shape)) / 8;
    }
}
