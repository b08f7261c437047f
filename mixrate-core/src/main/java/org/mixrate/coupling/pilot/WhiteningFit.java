package org.mixrate.coupling.pilot;

import java.util.Optional;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/** Fits a whitening to draws and the gradients at them, both given in the coordinates of the last whitening. */
final class WhiteningFit {
    /** Where the density is flat between walls, this keeps the fit within three standard deviations of the draws. */
    private static final double LEAST_PRODUCT = 0.01;

    /** Each variance is raised by this share, so that rounding leaves the covariance definite. */
    private static final double RIDGE = 1e-9;

    /** An eigenvalue below this share of the largest is lost in rounding. Both margins are chosen by judgement. */
    private static final double ROUNDING = 1e-14;

    private WhiteningFit() {}

    /**
     * The Σ with Σ Cov(∇) Σ = Cov(z), or its diagonal counterpart. For a normal law that is the covariance however few
     * and however far from equilibrium the draws are. All arguments are centred.
     */
    static Whitening balanced(double[][] z, double[][] gradient, boolean dense) {
        int n = z[0].length;
        if (dense) {
            double[][] spread = Matrices.covariance(z);
            for (int k = 0; k < z.length; k++) spread[k][k] *= 1 + RIDGE;
            Optional<double[][]> factor = Matrices.cholesky(spread).flatMap(root -> balance(root, gradient));
            if (factor.isPresent()) return Whitening.ofFactor(factor.get());
        }
        double[] scales = new double[z.length];
        for (int k = 0; k < z.length; k++) {
            double variance = Matrices.dot(z[k], z[k]) / n;
            double product = Math.max(LEAST_PRODUCT, variance * Matrices.dot(gradient[k], gradient[k]) / n);
            double scale = Math.sqrt(variance / Math.sqrt(product));
            scales[k] = scale > 0 && Double.isFinite(scale) ? scale : 1;
        }
        return Whitening.ofScales(scales);
    }

    private static Optional<double[][]> balance(double[][] root, double[][] gradient) {
        double[][] product = Matrices.sandwich(Matrices.transpose(root), Matrices.covariance(gradient));
        if (!Matrices.isFinite(product)) return Optional.empty();
        Matrices.Spectrum spectrum = Matrices.spectrum(product);
        double floor = Math.max(LEAST_PRODUCT, ROUNDING * spectrum.values()[0]);
        return Matrices.cholesky(Matrices.sandwich(root, spectrum.map(value -> 1 / Math.sqrt(Math.max(value, floor)))));
    }

    /**
     * The covariance of a trace, shrunk toward the balanced fit as far as two halves of the chains show it to be noise.
     * The draws are centred, and whitened by that fit.
     */
    static Whitening covariance(double[][] z, int chains) {
        int d = z.length;
        int half = z[0].length / 2;
        double[][] byChain = new double[d][2 * half];
        for (int k = 0; k < d; k++) {
            for (int i = 0; i < 2 * half; i++) byChain[k][i % chains * (2 * half / chains) + i / chains] = z[k][i];
        }
        double[][] one = Matrices.meanProducts(byChain, 0, byChain, 0, half);
        double[][] other = Matrices.meanProducts(byChain, half, byChain, half, half);
        double[][] both = Matrices.blend(0.5, one, 0.5, other);
        double noise = square(Matrices.blend(0.5, one, -0.5, other));
        double weight = Math.min(1, noise / square(Matrices.blend(1, both, -1, Matrices.identity(d))));
        return Whitening.ofFactor(Matrices.cholesky(Matrices.blend(1 - weight, both, weight, Matrices.identity(d)))
                .orElse(Matrices.identity(d)));
    }

    private static double square(double[][] matrix) {
        double sum = 0;
        for (double[] row : matrix) sum += Matrices.dot(row, row);
        return sum;
    }

    /**
     * The standard deviation of centred draws along their widest direction, by power iteration. Sampling noise raises
     * the largest eigenvalue by the factor (1 + √(d / n))² of the Marchenko–Pastur law, and that excess is taken off.
     */
    static double widest(double[][] z) {
        int n = z[0].length;
        double[] direction = Vectors.of(z.length, k -> Matrices.dot(z[k], z[k]) / n);
        double least = direction[Statistics.largest(direction)];
        double chance = Statistics.quantile(direction, 0.5) * (Math.pow(1 + Math.sqrt((double) z.length / n), 2) - 1);
        double variance = 0;
        for (int round = 0; round < 6; round++) {
            direction = Matrices.times(z, Matrices.times(Matrices.unit(direction), z));
            variance = Matrices.norm(direction) / n;
        }
        double sd = Math.sqrt(Math.max(least, variance - chance));
        return sd > 0 && Double.isFinite(sd) ? sd : 1;
    }
}
