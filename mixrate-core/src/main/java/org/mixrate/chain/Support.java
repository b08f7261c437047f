package org.mixrate.chain;

import org.mixrate.math.Numbers;

/**
 * The open interval (lower, upper) on which a target lives. Either end may be infinite.
 *
 * @param circular whether the two ends are one point, so that moves wrap round
 */
public record Support(double lower, double upper, boolean circular) {
    /** Angles, from −π to π. */
    public static final Support CIRCLE = new Support(-Math.PI, Math.PI, true);

    public static final Support LINE = new Support(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Support POSITIVE = new Support(0, Double.POSITIVE_INFINITY);

    public Support {
        if (!(lower < upper)) {
            throw new InputException("the support's lower end must be below its upper end, as in 0,inf; got "
                    + Numbers.text(lower) + "," + Numbers.text(upper));
        }
        if (circular && (lower != -Math.PI || upper != Math.PI))
            throw new InputException("the circle runs from -pi to pi");
    }

    public Support(double lower, double upper) {
        this(lower, upper, false);
    }

    /** On a circle, the same point as an angle between the ends; elsewhere x itself. */
    public double wrap(double x) {
        if (!circular || (x >= lower && x <= upper)) return x;
        // So many turns would magnify the rounding of π, which the sine and the cosine avoid.
        if (Math.abs(x) > 1e4) return Math.atan2(Math.sin(x), Math.cos(x));
        return x - (upper - lower) * Math.floor((x - lower) / (upper - lower));
    }

    /** {@link #wrap} of the first so many points, in a new array. */
    double[] wrap(int lanes, double[] x) {
        double[] wrapped = new double[lanes];
        for (int i = 0; i < lanes; i++) wrapped[i] = wrap(x[i]);
        return wrapped;
    }

    public boolean contains(double x) {
        return x > lower && x < upper;
    }

    /** Whether x lies inside or at an end, where the state of an update may be. */
    public boolean containsOrEndsAt(double x) {
        return x >= lower && x <= upper;
    }

    /** Whether both ends are finite. */
    public boolean isBounded() {
        return Double.isFinite(upper - lower);
    }

    @Override
    public String toString() {
        return circular ? "the circle" : "(" + Numbers.text(lower) + ", " + Numbers.text(upper) + ")";
    }
}
