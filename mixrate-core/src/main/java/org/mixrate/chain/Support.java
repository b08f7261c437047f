package org.mixrate.chain;

import org.mixrate.numerics.Numbers;

/** The open interval (lower, upper) on which a target lives. Either end may be infinite. */
public record Support(double lower, double upper) {
    public static final Support LINE = new Support(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Support POSITIVE = new Support(0, Double.POSITIVE_INFINITY);

    public Support {
        if (!(lower < upper)) {
            throw new InputException("the support's lower end must be below its upper end, as in 0,inf; got "
                    + Numbers.text(lower) + "," + Numbers.text(upper));
        }
    }

    public boolean contains(double x) {
        return x > lower && x < upper;
    }

    @Override
    public String toString() {
        return "(" + Numbers.text(lower) + ", " + Numbers.text(upper) + ")";
    }
}
