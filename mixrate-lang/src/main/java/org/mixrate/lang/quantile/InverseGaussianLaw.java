package org.mixrate.lang.quantile;

import java.util.Arrays;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.Lanes;

/**
 * The inverse Gaussian law, given its mean and its shape. An infinite mean gives the limit, Lévy's law, which a Bayesian
 * lasso needs where a coefficient is 0.
 */
final class InverseGaussianLaw extends ContinuousLaw {
    private static final LogConcave LOG = new LogInverseGaussianLaw();

    /** Beyond these ratios of shape to mean the law is Lévy's, or a point, to within rounding out to a score of 26. */
    private static final double LEAST = 1e-305;

    private static final double MOST = 1e100;

    /** The quantile for the mean 1, by the log of the shape. A narrower law would lose its slopes in rounding. */
    private final QuantileTable unit =
            new QuantileTable((score, log) -> quantile(score, 1, Math.exp(log), 0), true, 0.25, -40, 12, 0.5);

    @Override
    QuantileLanes lanes(int width) {
        return new Tabulated(width);
    }

    @Override
    double tabulated(int k, double score, double mean, double shape, double unused) {
        if (!(mean > 0)) return Double.NaN;
        double log = Math.log(shape / mean);
        if (k <= 0) return mean * unit.at(k, score, log);
        double slope = unit.at(1, score, log);
        return k == 1 ? unit.at(VALUE, score, log) - slope : slope * mean / shape;
    }

    @Override
    double quantile(double score, double mean, double shape, double unused) {
        if (!(mean > 0 && shape > 0)) return Double.NaN;
        double ratio = ratio(mean, shape);
        double t = LOG.quantile(score, ratio, 0);
        return ratio > LEAST ? mean * Math.exp(t) : shape * Math.exp(t - Math.log(ratio));
    }

    @Override
    double slope(int k, double x, double score, double mean, double shape, double unused) {
        double ratio = ratio(mean, shape);
        double t = LOG.quantile(score, ratio, 0);
        if (k == 0) return x * LOG.slope(0, t, score, ratio, 0);
        // From the tails, −∂F/∂(log mean) = 2 ratio φ(u) / h(v), and the density of t is √ratio φ(u) exp(−t/2).
        double root = 2 * Math.sqrt(ratio);
        double byMean = root * Math.exp(t / 2) / NormalTails.hazard(root * Math.cosh(t / 2));
        return k == 1 ? x / mean * byMean : x / shape * (1 - byMean);
    }

    private final class Tabulated extends QuantileLanes {
        private final QuantileTable.Reader table;
        private final LaneMath math;
        private final double[] log;

        Tabulated(int width) {
            super(width);
            table = unit.new Reader(width);
            math = new LaneMath(width);
            log = new double[width];
        }

        @Override
        void run(int n, double[] score, double[] mean, double[] shape, double[] unused, double[] out) {
            for (int i = 0; i < n; i++) log[i] = shape[i] / mean[i];
            math.log(n, log, log);
            Arrays.fill(left, 0, n, 1);
            table.read(n, score, log, left, out);
            Lanes.product(n, 1, mean, out, out);
            LaneFlags.addOutside(n, mean, 0, Double.MAX_VALUE, left);
        }
    }

    private static double ratio(double mean, double shape) {
        return Math.max(LEAST, Math.min(MOST, shape / mean));
    }
}
