package org.mixrate.lang.quantile;

import java.util.function.DoubleUnaryOperator;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.mixrate.lang.ir.Special;

/** Ratios of the standard normal's upper tail Q that keep their digits far out and over short intervals. */
final class NormalTails {
    private static final GaussIntegrator RULE = new GaussIntegrator(new LegendreRuleFactory().getRule(5));

    /** Over this share of the scale on which an integrand varies the rule is exact, and beyond it little cancels. */
    private static final double SHORT = 0.1;

    private NormalTails() {}

    /** φ(s) / Q(s). */
    static double hazard(double s) {
        return Special.mills(-s);
    }

    /** log Q(s) − log Q(s + d), which is the integral of the hazard. */
    static double cumulativeHazard(double s, double d) {
        if (d == Double.POSITIVE_INFINITY) return d;
        if (Math.abs(d) * Math.max(1, Math.abs(s)) < SHORT) return integral(NormalTails::hazard, s, d);
        if (Math.min(s, s + d) < 0) return Special.logPhi(-s) - Special.logPhi(-s - d);
        return d * (s + d / 2) + Math.log(hazard(s + d) / hazard(s));
    }

    /** The log of the hazard at s + d over that at s, for d ≥ 0. */
    static double logHazardRatio(double s, double d) {
        if (d < SHORT * Math.max(1, s)) return integral(u -> Special.millsExcess(-u), s, d);
        return Math.log(hazard(s + d) / hazard(s));
    }

    private static double integral(DoubleUnaryOperator f, double from, double length) {
        double sum = 0;
        for (int i = 0; i < RULE.getNumberOfPoints(); i++) {
            sum += RULE.getWeight(i) * f.applyAsDouble(from + length * (1 + RULE.getPoint(i)) / 2);
        }
        return sum * length / 2;
    }
}
