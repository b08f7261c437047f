package org.mixrate.lang.quantile;

import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Special;

/** The Pólya-Gamma law PG(b, c), which is even in c. */
final class PolyaGammaLaw extends ContinuousLaw {
    private static final ContinuousLaw INVERSE_GAUSSIAN = new InverseGaussianLaw();

    /** Each whole b up to this has a table. A b that is not whole may differ at every draw. */
    private static final int MOST_TABULATED = 1024;

    /** From this c on, and the same multiple of 1 / b, the law is inverse Gaussian to within rounding. */
    private static final double STEEP = 2000;

    private static final int MOST_STEPS = 100;

    /** Newton's method squares the error, so a gap this small in the log of the tail is the last. */
    private static final double CLOSE = 3e-8;

    /** A table's fields are final, so a race is harmless. */
    private final @Nullable QuantileTable[] tables = new QuantileTable[MOST_TABULATED + 1];

    @Override
    double tabulated(int k, double score, double shape, double tilt, double unused) {
        int whole = (int) shape;
        if (whole != shape || whole < 1 || whole > MOST_TABULATED || k == 1) return Double.NaN;
        QuantileTable table = tables[whole];
        if (table == null) {
            // The law nears the normal as b grows, so larger cells do.
            table = new QuantileTable((z, size) -> quantile(z, shape, size, 0), true, whole < 4 ? 0.25 : 1, 0, 64, 0.5);
            tables[whole] = table;
        }
        return k <= 0 ? table.at(k, score, Math.abs(tilt)) : Math.signum(tilt) * table.at(1, score, Math.abs(tilt));
    }

    /** Newton's method on the log of the smaller tail as a function of log x, kept inside a bracket. */
    @Override
    double quantile(double score, double b, double signed, double unused) {
        double c = Math.abs(signed);
        if (!(b > 0) || !Double.isFinite(b + c) || Double.isNaN(score)) return Double.NaN;
        if (Double.isInfinite(score)) return score < 0 ? 0 : score;
        if (c * Math.min(1, b) > STEEP) return INVERSE_GAUSSIAN.quantile(score, b / (2 * c), b * b / 4, 0);
        PolyaGammaTails tails = new PolyaGammaTails(b, c);
        boolean upper = score > 0;
        double goal = Special.logPhi(-Math.abs(score));
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double x = guess(score, b, c, tails);
        for (int i = 0; i < MOST_STEPS; i++) {
            PolyaGammaTails.Tail tail = tails.at(x, upper);
            double gap = upper ? tail.log() - goal : goal - tail.log();
            if (Double.isNaN(gap)) break;
            if (gap > 0) low = x;
            else high = x;
            double next = x * Math.exp(Math.max(-2, Math.min(2, gap / tail.hazard())));
            if (Math.abs(gap) < CLOSE || Math.abs(next - x) <= 4 * Math.ulp(x)) return next;
            x = next > low && next < high ? next : Math.sqrt(low * high);
        }
        return Double.NaN;
    }

    /** From the inverse Gaussian law with the same mean and variance. A small shape has Lévy's left tail. */
    private static double guess(double score, double b, double c, PolyaGammaTails tails) {
        double mean = tails.unitMean(0);
        double variance = c < 0.01 ? 1.0 / 24 : (mean - 0.25 + c * c * mean * mean) / (c * c);
        double shape = b * b * (b < 1 && score < 0 ? 0.25 : mean * mean * mean / variance);
        double quick = INVERSE_GAUSSIAN.tabulated(VALUE, score, b * mean, shape, 0);
        return Double.isNaN(quick) ? INVERSE_GAUSSIAN.quantile(score, b * mean, shape, 0) : quick;
    }

    @Override
    double slope(int k, double x, double score, double shape, double tilt, double unused) {
        if (!(x > 0) || Double.isInfinite(x)) return Double.NaN;
        if (k == 1) return derivative(shift -> quantile(score, shape + shift, tilt, 0), shape / 2);
        if (k == 2)
            return derivative(shift -> quantile(score, shape, tilt + shift, 0), Math.max(1, Math.abs(tilt) / 2));
        return derivative(shift -> quantile(score + shift, shape, tilt, 0), 1);
    }
}
