package org.mixrate.lang.quantile;

import org.mixrate.lang.ir.Special;
import org.mixrate.math.Statistics;

/**
 * A normal law with variance 1, given its mean and two bounds that may be infinite. Near a bound the quantile is found
 * as a distance from that bound, so that it keeps its digits however far away the mean is.
 */
final class TruncatedNormalLaw extends ContinuousLaw {
    /** A bound this far beyond the mass moves no quantile in the table's range: Q(14) / φ(8) is 2e-30. */
    private static final double REMOTE = 14;

    /** Within this share of its size from a bound, a quantile's distance from it has lost a digit. */
    private static final double NEAR = 0.1;

    /** Within this share, the hazard at the bound gives a better first guess than the rounded quantile. */
    private static final double VERY_NEAR = 1e-7;

    private static final int MOST_STEPS = 20;

    /** The distance above a lower bound that stands alone, by that bound's distance from the mean. */
    private final QuantileTable excess = new QuantileTable(
            (score, bound) -> quantile(score, -bound, 0, Double.POSITIVE_INFINITY), true, 0.25, -REMOTE, 50, 0.25);

    @Override
    QuantileLanes lanes(int width) {
        return new TruncatedNormalLanes(width);
    }

    @Override
    double tabulated(int k, double score, double mean, double lower, double upper) {
        double below = lower - mean;
        double above = upper - mean;
        // An upper bound that stands alone is mirrored.
        boolean mirrored = below + above < 0;
        double sign = mirrored ? -1 : 1;
        double bound = mirrored ? -above : below;
        if (!((mirrored ? -below : above) > REMOTE && upper - lower > REMOTE)) return Double.NaN;
        if (bound < -REMOTE) {
            if (!(Math.abs(score) < QuantileTable.SCORES)) return Double.NaN;
            return k == VALUE ? mean + score : k <= 1 ? 1 : 0;
        }
        if (k == VALUE) {
            double end = mirrored ? upper : lower;
            double distance = excess.at(VALUE, sign * score, bound);
            return end + sign * (distance < margin(end) ? margin(end) : distance);
        }
        if (k == 0) return excess.at(0, sign * score, bound);
        double slope = excess.at(1, sign * score, bound);
        return k == 1 ? -slope : k == (mirrored ? 3 : 2) ? 1 + slope : 0 * slope;
    }

    /** The quantile stays this far inside a bound, so that it is still inside when both are scaled and rounded. */
    private static double margin(double bound) {
        return 0x1p-51 * Math.abs(bound);
    }

    @Override
    double quantile(double score, double mean, double lower, double upper) {
        if (!(lower <= upper) || !Double.isFinite(mean) || Double.isNaN(score)) return Double.NaN;
        if ((lower - mean) + (upper - mean) < 0) return -quantile(-score, -mean, -upper, -lower);
        double least = Double.isFinite(lower) ? lower + margin(lower) : lower;
        double most = Double.isFinite(upper) ? upper - margin(upper) : upper;
        if (least >= most) return lower + (upper - lower) / 2;
        return Math.max(least, Math.min(most, unclamped(score, mean, lower, upper)));
    }

    /** For bounds of which the lower is the nearer to the mean. */
    private static double unclamped(double score, double mean, double lower, double upper) {
        if (Double.isInfinite(score)) return score;
        double a = lower - mean;
        double b = upper - mean;
        double whole = wholeHazard(a, b, upper - lower);
        double part = partHazard(score, whole);
        double t = standard(a, part);
        double size = Math.max(1, Math.abs(t));
        if (score > 0 && whole < Double.POSITIVE_INFINITY) {
            // The hazard from the quantile on is log(Φ(z) + Φ(−z) exp(whole)).
            double rest = logOnePlusExp(Special.logPhi(-score) + whole + Special.log1mExp(-whole));
            if (rest < part && b - t < NEAR * size) return upper + distance(b, -rest, t - b, size);
        }
        return t - a < NEAR * size ? lower + distance(a, part, t - a, size) : mean + t;
    }

    /** log Q(a) − log Q(b). A wide interval's width may have rounded one of its ends away. */
    private static double wholeHazard(double a, double b, double width) {
        return a < 0 && width > 1 ? Special.logPhi(-a) - Special.logPhi(-b) : NormalTails.cumulativeHazard(a, width);
    }

    /** log Q(a) − log Q(t), from Q(t) = Φ(−z) Q(a) + Φ(z) Q(b). */
    private static double partHazard(double score, double whole) {
        double lost = -Statistics.normalBelow(score) * Math.expm1(-whole);
        if (lost < 0.5) return -Math.log1p(-lost);
        double first = Special.logPhi(-score);
        return -first - logOnePlusExp(Special.logPhi(score) - whole - first);
    }

    /** The standardised quantile, to within the rounding of the larger of itself and 1. */
    private static double standard(double a, double part) {
        return a > 1 / VERY_NEAR ? a : -Special.inverseLogPhi(Special.logPhi(-a) - part);
    }

    private static double logOnePlusExp(double u) {
        return Math.max(u, 0) + Math.log1p(Math.exp(-Math.abs(u)));
    }

    /** The signed distance from a bound over which the hazard sums to the goal, by Newton's method. It is convex. */
    private static double distance(double bound, double goal, double guess, double size) {
        if (goal == 0) return 0;
        double d = Math.abs(guess) > VERY_NEAR * size ? guess : goal / NormalTails.hazard(bound);
        for (int i = 0; i < MOST_STEPS; i++) {
            double step = (goal - NormalTails.cumulativeHazard(bound, d)) / NormalTails.hazard(bound + d);
            if (!Double.isFinite(step)) return guess;
            d += step;
            if (Math.abs(step) <= 1e-9 * Math.abs(d)) break;
        }
        return d;
    }

    /** From the derivatives of Q(t) = Φ(−z) Q(a) + Φ(z) Q(b). Moving the mean and both bounds moves t as much. */
    @Override
    double slope(int k, double quantile, double score, double mean, double lower, double upper) {
        if (!Double.isFinite(quantile)) return Double.NaN;
        double a = lower - mean;
        double b = upper - mean;
        if (a + b < 0) return slope(k < 2 ? k : 5 - k, -quantile, -score, -mean, -upper, -lower);
        double whole = wholeHazard(a, b, upper - lower);
        double part = partHazard(score, whole);
        double t = standard(a, part);
        double hazard = NormalTails.hazard(t);
        if (k == 0) return -Math.expm1(-whole) * Math.exp(part - score * score / 2 - LOG_ROOT_TWO_PI) / hazard;
        // The slope in the lower bound is Φ(−z) φ(a) / φ(t), and near that bound it is all but 1.
        double size = Math.max(1, Math.abs(t));
        double d = t - a < NEAR * size ? distance(a, part, t - a, size) : Double.NaN;
        double logByLower = Special.logPhi(-score)
                + (Double.isNaN(d) ? part + Math.log(NormalTails.hazard(a) / hazard) : d * (a + d / 2));
        double share = Math.exp(Special.logPhi(score) + part - whole);
        double byUpper = share == 0 ? 0 : share * NormalTails.hazard(b) / hazard;
        return k == 1 ? -Math.expm1(logByLower) - byUpper : k == 2 ? Math.exp(logByLower) : byUpper;
    }
}
