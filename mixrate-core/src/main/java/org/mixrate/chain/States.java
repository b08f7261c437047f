package org.mixrate.chain;

/** A batch of points of R^d, with log π and its gradient at each. Arrays are {@code [coordinate][lane]}. */
public final class States {
    public final double[][] x;
    public final double[] logDensity;
    public final double[][] gradient;

    public States(int dimension, int lanes) {
        x = new double[dimension][lanes];
        logDensity = new double[lanes];
        gradient = new double[dimension][lanes];
    }
}
