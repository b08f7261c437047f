package org.mixrate.lang.quantile;

import java.util.Arrays;

/**
 * The Cornish–Fisher expansion of a logit beta's quantile, less its mode log(a / b), to high order. Its variables are
 * the variance v = 1/a + 1/b, the skew s = (1/a − 1/b) / v, and w = z √v for the normal score z. A log gamma is the
 * case b = ∞, where s = 1.
 *
 * <p>The offset d satisfies v d″ = d′ (g d′ − w), with primes in w. Here −g / v is the slope of the log density, so
 * that dg / dd = h = 1 + s g − (1 − s²) g² / 4. Each order in √v follows from those below it.
 */
final class CornishFisher {
    /** The highest order in √v among those terms. */
    private static final int ORDER = 18;

    /** The coefficients of d, by the powers of s, v and w. */
    static final double[][][] BETA;

    /** Those of d at s = 1, and of g there, which is the gamma's quantile over its shape, less 1. */
    static final double[][] LOG_GAMMA;

    static final double[][] GAMMA;

    static {
        double[][][] d = series();
        double[][][] g = series();
        solve(d, g);
        BETA = coefficients(d, Truncation.LONG);
        LOG_GAMMA = sumOverSkew(coefficients(d, Truncation.SHORT));
        GAMMA = sumOverSkew(coefficients(g, Truncation.SHORT));
    }

    private CornishFisher() {}

    private static double[][][] coefficients(double[][][] orders, Truncation kept) {
        double[][][] terms = new double[ORDER][kept.degrees().size()][];
        for (int l = 0; l < ORDER; l++) {
            for (int k = 0; k < terms[l].length; k++) {
                terms[l][k] = new double[kept.degrees().get(k) + 1];
                for (int j = Math.max(0, l - 2 * k); j < terms[l][k].length; j++)
                    terms[l][k][j] = orders[j + 2 * k][j][l];
            }
        }
        return terms;
    }

    private static double[][] sumOverSkew(double[][][] layers) {
        for (int l = 1; l < layers.length; l++) add(1, layers[l], 0, layers[0]);
        return layers[0];
    }

    /** Fills in the coefficient of each power of √v, as a polynomial in z and s. e is g d′ − w. */
    private static void solve(double[][][] d, double[][][] g) {
        double[][][] slope = series(), h = series(), e = series();
        d[1][1][0] = 1;
        g[1][1][0] = 1;
        for (int n = 2; n <= ORDER; n++) {
            int m = n - 1;
            for (int j = 0; j < m; j++) {
                for (int l = 0; l < m; l++) slope[m - 1][j][l] = (j + 1) * d[m][j + 1][l];
            }
            double[][] square = new double[n][n];
            for (int i = 1; i < m; i++) addProduct(1, g[i], g[m - i], square);
            add(1, g[m], 1, h[m]);
            add(-0.25, square, 0, h[m]);
            add(0.25, square, 2, h[m]);
            // First come the parts that do not hold d[n]. It adds itself to g[n], and d[n] + z d[n]′ to e[n].
            for (int i = 1; i < n; i++) addProduct((double) i / n, d[i], h[n - i], g[n]);
            add(1, g[n], 0, e[n]);
            for (int i = 2; i < n; i++) addProduct(1, g[i], slope[n - i], e[n]);
            double[][] known = new double[n + 1][n + 1];
            add(1, e[n], 0, known);
            for (int i = 2; i < n; i++) addProduct(1, e[i], slope[n - i], known);
            for (int j = n; j >= 0; j--) {
                for (int l = 0; l < n; l++) {
                    d[n][j][l] = (j + 2 <= n ? (j + 2) * d[n][j + 2][l] : 0) - known[j][l] / (j + 1);
                    g[n][j][l] += d[n][j][l];
                    e[n][j][l] += (j + 1) * d[n][j][l];
                }
            }
        }
    }

    /** At the order n, neither degree exceeds n. */
    private static double[][][] series() {
        double[][][] series = new double[ORDER + 1][][];
        Arrays.setAll(series, n -> new double[n + 1][n + 1]);
        return series;
    }

    /** Adds a multiple of a polynomial, times a power of its second variable. */
    private static void add(double factor, double[][] p, int power, double[][] sum) {
        for (int j = 0; j < p.length; j++) {
            for (int l = power; l < p[j].length; l++) sum[j][l] += factor * p[j][l - power];
        }
    }

    private static void addProduct(double factor, double[][] p, double[][] q, double[][] sum) {
        for (int j = 0; j < p.length; j++) {
            for (int l = 0; l < p.length; l++) {
                for (int i = 0; p[j][l] != 0 && i < q.length; i++) {
                    for (int k = 0; k < q.length; k++) sum[j + i][l + k] += factor * p[j][l] * q[i][k];
                }
            }
        }
    }
}
