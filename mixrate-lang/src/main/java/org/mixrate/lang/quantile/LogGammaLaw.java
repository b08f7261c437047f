package org.mixrate.lang.quantile;

import org.apache.commons.numbers.gamma.LogGamma;
import org.mixrate.lang.ir.Special;

/** The log of a gamma variate of shape a, with density exp(at − eᵗ) / Γ(a). A small shape does not underflow it. */
final class LogGammaLaw extends LogConcave {
    /** Below this the library's tails near underflow, so they are summed in logs. */
    static final double TINY = 1e-200;

    /** The quantile less the log of the shape, by that log. */
    final QuantileTable offset =
            new QuantileTable((score, log) -> quantile(score, Math.exp(log), 0) - log, false, 0.5, -3, 18, 0.5);

    @Override
    double tabulated(int k, double score, double a, double b, double c) {
        double log = Math.log(a);
        if (k == VALUE) return log + offset.at(k, score, log);
        return k == 0 ? offset.at(0, score, log) : (1 + offset.at(1, score, log)) / a;
    }

    @Override
    QuantileLanes lanes(int width) {
        return new ShapeLanes.Gamma(width, offset, true);
    }

    @Override
    boolean admits(double a, double b) {
        return a > TINY && Double.isFinite(a);
    }

    @Override
    double quantile(double score, double a, double b) {
        if (!LargeShapes.covers(a)) return super.quantile(score, a, b);
        return Math.log(a) + LargeShapes.offset(score, a, Double.POSITIVE_INFINITY);
    }

    @Override
    double slope(int k, double t, double score, double a, double b) {
        if (!LargeShapes.covers(a)) return super.slope(k, t, score, a, b);
        return LargeShapes.slope(k, score, a, Double.POSITIVE_INFINITY);
    }

    @Override
    double logConstant(double a, double b) {
        return logPeak(a);
    }

    /** a log a − a − log Γ(a), by Stirling's series where its terms cancel. */
    static double logPeak(double a) {
        if (a < 30) return a * Math.log(a) - a - LogGamma.value(a);
        double r = 1 / (a * a);
        return Math.log(a) / 2 - LOG_ROOT_TWO_PI - (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / a;
    }

    @Override
    double kernel(double t, double a, double b) {
        return drop(t - Math.log(a), a);
    }

    /** The log density at a distance d from the mode, less that at the mode. */
    static double drop(double d, double a) {
        return a * (d - Math.expm1(d));
    }

    @Override
    double kernelSlope(double t, double a, double b) {
        return a - Math.exp(t);
    }

    @Override
    double logTail(double t, boolean upper, double a, double b) {
        double x = Math.exp(t);
        if (x == Double.POSITIVE_INFINITY) return upper ? Double.NEGATIVE_INFINITY : 0;
        if (x < TINY) {
            double logLower = a * t - logFactorial(a);
            return upper ? Special.log1mExp(logLower) : logLower;
        }
        double tail = IncompleteFunctions.gamma(upper, x, a);
        if (!(tail <= TINY) || (upper && x < a + 1)) return Math.log(tail);
        return logPeak(a) + kernel(t, a, b) + Math.log(upper ? upperRatio(x, a) : lowerRatio(x, a));
    }

    /** 1 + a would round a small shape away. */
    private static double logFactorial(double a) {
        return a < 1e-6 ? a * (Math.PI * Math.PI / 12 * a - 0.5772156649015329) : LogGamma.value(1 + a);
    }

    /** Tail over density: Σ xⁿ / (a (a + 1) … (a + n)). */
    private static double lowerRatio(double x, double a) {
        double sum = 0;
        double term = 1 / a;
        for (int n = 1; sum + term > sum; n++) {
            sum += term;
            term *= x / (a + n);
        }
        return sum;
    }

    /** Tail over density, by Legendre's continued fraction, which is short so far out. */
    private static double upperRatio(double x, double a) {
        double fraction = 0;
        for (int n = 40; n >= 1; n--) fraction = n * (a - n) / (x - a + 2.0 * n + 1 + fraction);
        return 1 / (x - a + 1 + fraction);
    }

    @Override
    double guess(double score, double a, double b) {
        return approximate(score, a);
    }

    /** Wilson and Hilferty's cube, or the bound from F ≤ xᵃ / Γ(a + 1) if that is higher. */
    static double approximate(double score, double a) {
        double root = 1 - 1 / (9 * a) + score / (3 * Math.sqrt(a));
        double cube = root > 0 ? Math.log(a) + 3 * Math.log(root) : Double.NEGATIVE_INFINITY;
        return root > 0.7 ? cube : Math.max(cube, (Special.logPhi(score) + logFactorial(a)) / a);
    }

    @Override
    double shapeScale(double shape, double other) {
        return Math.min(shape, Math.sqrt(shape));
    }
}
