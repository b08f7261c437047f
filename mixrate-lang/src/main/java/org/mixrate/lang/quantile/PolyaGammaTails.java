package org.mixrate.lang.quantile;

import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Special;

/**
 * The tails of the Pólya-Gamma law PG(b, c), for c ≥ 0. Its moment generating function is (cosh(c/2) / cosh r)ᵇ, with
 * r² = c²/4 − θ/2 (Polson, Scott and Windle 2013). Two series are quick, but their terms alternate. Where they would
 * cancel, the function is inverted along a contour.
 */
final class PolyaGammaTails {
    /** The log probability on one side of x, and x times the density over that probability. */
    record Tail(double log, double hazard) {}

    /** A series is used if its terms' sizes sum to at most this many times the tail, which leaves 14 digits. */
    private static final double MOST_CANCELLATION = 100;

    private static final int MOST_TERMS = 40;
    private static final double NEGLIGIBLE = 1e-17;

    /** The trapezoid rule squares its error when its step is halved, so this change leaves only rounding. */
    private static final double SETTLED = 1e-8;

    private static final int MOST_NODES = 1 << 20;

    private final double b;
    private final double c;

    /** The first pole of the moment generating function. */
    private final double pole;

    /** log(1 + exp(−c)). */
    private final double logRest;

    PolyaGammaTails(double b, double c) {
        this.b = b;
        this.c = c;
        pole = (c * c + Math.PI * Math.PI) / 2;
        logRest = Math.log1p(Math.exp(-c));
    }

    Tail at(double x, boolean upper) {
        // The terms of the two series fall equally fast at 1 / 2π.
        if (upper && b == 1 && x > 1 / (2 * Math.PI)) return byResidues(x);
        Tail tail = byInverseGaussians(x, upper);
        return tail != null ? tail : byContour(x, upper);
    }

    /** For b = 1 the poles are simple, and the density is a sum of exponentials. */
    private Tail byResidues(double x) {
        double tail = 0;
        double density = 0;
        double term = 1;
        for (int n = 0; Math.abs(term) > NEGLIGIBLE; n++) {
            double beyond = 2 * Math.PI * Math.PI * n * (n + 1);
            term = (n % 2 == 0 ? 1 : -1) * (2 * n + 1) * Math.exp(-beyond * x);
            density += term;
            tail += term / (pole + beyond);
        }
        return new Tail(c / 2 + logRest - pole * x + Math.log(Math.PI * tail), x * density / tail);
    }

    /**
     * The binomial series of cosh⁻ᵇ makes the law a signed sum of the times at which a Brownian motion with drift c
     * passes n + b/2. Null if it cancels.
     */
    private @Nullable Tail byInverseGaussians(double x, boolean upper) {
        double root = Math.sqrt(x);
        double first = (c * x - b / 2) / root;
        if (first > QuantileTable.SCORES) return null;
        double sum = 0;
        double sizes = 0;
        double density = 0;
        double binomial = 1;
        for (int n = 0; n < MOST_TERMS; n++) {
            double level = n + b / 2;
            double weight = binomial * Math.exp(-n * (n + b) / (2 * x));
            double term = weight
                    * (1 / NormalTails.hazard((level - c * x) / root) + 1 / NormalTails.hazard((level + c * x) / root));
            sum += term;
            sizes += Math.abs(term);
            density += weight * level / root;
            if (Math.abs(term) < NEGLIGIBLE * sizes) {
                double logFactor = b * logRest - first * first / 2 - ContinuousLaw.LOG_ROOT_TWO_PI;
                double logLower = logFactor + Math.log(sum);
                double log = upper ? Special.log1mExp(logLower) : logLower;
                double scale = upper ? Math.exp(logFactor - log) : 1 / sum;
                // The factor's own rounding grows with b.
                boolean sound = sum > 0 && sizes * scale * (upper ? 1 + b * logRest : 1) < MOST_CANCELLATION;
                return sound ? new Tail(log, density * scale) : null;
            }
            binomial *= -(n + b) / (n + 1);
        }
        return null;
    }

    /**
     * The tail is ±∫ M(θ) exp(−θx) dθ / 2πiθ along a path that passes 0 on the tail's side. The path is the parabola θ
     * = pole − ρ (1 − iu)² through the saddle point, along which the integrand falls like a bell and hardly turns.
     */
    private Tail byContour(double x, boolean upper) {
        double theta = saddle(x, upper);
        double rho = pole - theta;
        double[] node = new double[1];
        double peak = exponent(x, theta, 0, node);
        // The bell's width in u, and the distance in u to the nearest singularity.
        double bend = Math.max(1, b) * (unitMean(theta + rho / 1024) - unitMean(theta)) * 1024 / rho;
        double width = 1 / (2 * rho * Math.sqrt(bend + 1 / (theta * theta)));
        double clear = Math.min(1, Math.abs(theta) / (rho + Math.sqrt(rho * pole)));
        double step = Math.min(width, clear / 3.5);
        double tail = 0.5 / theta;
        double density = 0.5;
        double coarser = Double.NaN;
        for (int stride = 1, nodes = 0; nodes < MOST_NODES; stride = 2, step /= 2) {
            double size = 1;
            for (int j = 1; size > NEGLIGIBLE && nodes < MOST_NODES; j += stride, nodes++) {
                double u = j * step;
                double re = theta + rho * u * u;
                double im = 2 * rho * u;
                size = Math.exp(exponent(x, re, im, node) - peak);
                // dθ = 2iρ (1 − iu) du.
                double cos = Math.cos(node[0]);
                double sin = Math.sin(node[0]);
                double real = size * (cos + u * sin);
                density += real;
                tail += (real * re + size * (sin - u * cos) * im) / (re * re + im * im);
            }
            if (Math.abs(tail * step - coarser) < SETTLED * Math.abs(coarser)) {
                return new Tail(
                        peak + Math.log(Math.abs(tail) * step * 2 * rho / Math.PI), x * density / Math.abs(tail));
            }
            coarser = tail * step;
        }
        return new Tail(Double.NaN, Double.NaN);
    }

    /** The real part of log M(θ) − θx, for θ = re + i im with im ≥ 0. The imaginary part goes to {@code phase[0]}. */
    private double exponent(double x, double re, double im, double[] phase) {
        double half = c / 2;
        double squareRe = half * half - re / 2;
        double larger = Math.sqrt((Math.sqrt(squareRe * squareRe + im * im / 4) + Math.abs(squareRe)) / 2);
        double smaller = larger == 0 ? 0 : im / (4 * larger);
        // r = p − iq, and log cosh r = r − log 2 + log(1 + exp(−2r)).
        double p = squareRe >= 0 ? larger : smaller;
        double q = squareRe >= 0 ? smaller : larger;
        double decay = Math.exp(-2 * p);
        double cos = Math.cos(q);
        double restRe = -Math.expm1(-2 * p) + 2 * decay * cos * cos;
        double restIm = 2 * decay * cos * Math.sin(q);
        // c/2 − r = θ / (c + 2r), which does not cancel.
        double norm = 2 * ((half + p) * (half + p) + q * q);
        double gapRe = (re * (half + p) - im * q) / norm;
        double logSize = decay < 0.5
                ? Math.log1p(decay * (decay + 4 * cos * cos - 2))
                : Math.log(restRe * restRe + restIm * restIm);
        phase[0] = b * (q - Math.atan2(restIm, restRe)) - im * x;
        return b * (gapRe + logRest - logSize / 2) - re * x;
    }

    /**
     * Where the integrand is least on the real line, by bisection in the log of the distance from 0 or the log odds
     * between 0 and the pole. A shape below 1 counts as 1, which keeps the path clear of the pole.
     */
    private double saddle(double x, boolean upper) {
        double low = -50;
        double high = upper ? 25 : 100;
        double theta = 0;
        // The bell narrows as the shape grows, and the path must cross its top.
        while (high - low > 0.02 / Math.max(1, Math.abs(theta * x)) && high - low > 1e-9) {
            double middle = (low + high) / 2;
            theta = upper ? pole / (1 + Math.exp(-middle)) : -pole * Math.exp(middle);
            double slope = b * unitMean(theta) + (upper && b < 1 ? (1 - b) / (pole - theta) : 0) - x - 1 / theta;
            if ((slope < 0) == upper) low = middle;
            else high = middle;
        }
        return theta;
    }

    /** The derivative of log M at θ for b = 1, which is tanh(r) / 4r. At 0 it is the mean. */
    double unitMean(double theta) {
        double square = c * c / 4 - theta / 2;
        double r = Math.sqrt(Math.abs(square));
        return r < 1e-8 ? 0.25 : (square > 0 ? Math.tanh(r) : Math.tan(r)) / (4 * r);
    }
}
