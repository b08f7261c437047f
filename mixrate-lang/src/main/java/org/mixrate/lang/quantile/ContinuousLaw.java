package org.mixrate.lang.quantile;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A continuous law with up to three shapes, by its quantile at a normal score. Threads share it. */
abstract class ContinuousLaw {
    /** In place of an argument's position, asks for the quantile and not for a slope. */
    static final int VALUE = -1;

    static final double LOG_ROOT_TWO_PI = 0.9189385332046728;

    /** The weights of f(+kh) − f(−kh) in the central difference of order 6. */
    static final double[] DIFFERENCE = {3.0 / 4, -3.0 / 20, 1.0 / 60};

    /** The difference's step, in units of the scale on which the function varies. */
    static final double STEP = 0x1p-7;

    abstract double quantile(double score, double a, double b, double c);

    /** The derivative of the quantile t in the score (k = 0), in a (1), in b (2) or in c (3). */
    abstract double slope(int k, double t, double score, double a, double b, double c);

    /** The {@link #VALUE} or a slope from a {@link QuantileTable}; NaN where the law has none. */
    double tabulated(int k, double score, double a, double b, double c) {
        return Double.NaN;
    }

    /** A new way to the quantiles of up to so many lanes; null if the law has none. */
    @Nullable
    QuantileLanes lanes(int width) {
        return null;
    }

    /** The derivative at 0 of a function that varies on the given scale. */
    static double derivative(DoubleUnaryOperator shifted, double scale) {
        // A power of two, so that the shifted arguments are all but exact.
        double step = Math.scalb(STEP, Math.getExponent(scale));
        double sum = 0;
        for (int i = 0; i < DIFFERENCE.length; i++) {
            sum += DIFFERENCE[i] * (shifted.applyAsDouble((i + 1) * step) - shifted.applyAsDouble(-(i + 1) * step));
        }
        return sum / step;
    }
}
