package org.mixrate.coupling.nuts;

/** Running moments of some consecutive states of a chain: of each coordinate, and after those of the log density. */
final class Stretch {

    /** Enough states to tell a chain that moves freely from a random walk, as {@link SeparateModes} explains. */
    static final int LENGTH = 50;

    final double[] mean;

    /** The latest state. */
    final double[] x;

    private final double[] squares;
    private final double[] squaredMoves;
    private double logDensity;
    private int count;

    Stretch(int dimension) {
        x = new double[dimension];
        mean = new double[dimension + 1];
        squares = new double[dimension + 1];
        squaredMoves = new double[dimension + 1];
    }

    /** Returns whether it is now full. */
    boolean add(double[] next, double nextLogDensity) {
        count++;
        for (int k = 0; k < x.length; k++) add(k, x[k], next[k]);
        add(x.length, logDensity, nextLogDensity);
        System.arraycopy(next, 0, x, 0, x.length);
        logDensity = nextLogDensity;
        return count == LENGTH;
    }

    /** Welford's update. */
    private void add(int k, double last, double value) {
        double deviation = value - mean[k];
        mean[k] += deviation / count;
        squares[k] += deviation * (value - mean[k]);
        if (count > 1) squaredMoves[k] += (value - last) * (value - last);
    }

    double sd(int k) {
        return Math.sqrt(squares[k] / (count - 1));
    }

    /** At lag 1, by von Neumann's ratio. It is near 1 under a drift, and NaN if the chain has not moved. */
    double autocorrelation(int k) {
        return 1 - squaredMoves[k] / (2 * squares[k]);
    }

    double meanLogDensity() {
        return mean[x.length];
    }
}
