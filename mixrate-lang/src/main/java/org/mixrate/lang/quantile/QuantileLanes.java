package org.mixrate.lang.quantile;

/**
 * A quick way to the quantiles of one family in many lanes, which may leave some of them to the law itself. Whether it
 * does depends on that lane alone. Not thread-safe.
 */
abstract class QuantileLanes {
    /** After a run, the {@link org.mixrate.numerics.LaneFlags} of the lanes that it has left. */
    final double[] left;

    QuantileLanes(int width) {
        left = new double[width];
    }

    /** {@code out} must be none of the arguments. */
    abstract void run(int n, double[] score, double[] a, double[] b, double[] c, double[] out);
}
