package org.mixrate.lang.quantile;

/** Interpolation at so many of Chebyshev's nodes. Immutable. */
final class Chebyshev {
    private final double[][] atNodes;
    private final double[][] powers;

    Chebyshev(int nodes) {
        atNodes = new double[nodes][nodes];
        powers = new double[nodes][nodes];
        for (int n = 0; n < nodes; n++) {
            for (int j = 0; j < nodes; j++) {
                // Whole turns are taken out exactly, so that the angle keeps its last digits.
                int quarters = n * (2 * j + 1) % (4 * nodes);
                atNodes[n][j] = Math.sin(Math.PI / 2 * (nodes - Math.min(quarters, 4 * nodes - quarters)) / nodes);
                if (n < 2) powers[n][j] = n == j ? 1 : 0;
                else powers[n][j] = (j == 0 ? 0 : 2 * powers[n - 1][j - 1]) - powers[n - 2][j];
            }
        }
    }

    /** A node's place in an interval, from 0 to 1. */
    double node(int j) {
        return (1 + atNodes[1][j]) / 2;
    }

    /** Tₙ's coefficient of the kth power. */
    double power(int n, int k) {
        return powers[n][k];
    }

    /** The coefficients of the Tₙ. Taking out a middle value keeps its rounding out of the higher ones. */
    double[] series(double[] values) {
        double middle = values[values.length / 2];
        double[] series = new double[values.length];
        for (int n = 0; n < series.length; n++) {
            for (int j = 0; j < series.length; j++) series[n] += atNodes[n][j] * (values[j] - middle);
            series[n] *= (n == 0 ? 1.0 : 2.0) / series.length;
        }
        series[0] += middle;
        return series;
    }
}
