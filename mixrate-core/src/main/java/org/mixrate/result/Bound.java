package org.mixrate.result;

/** The bound C ρⁿ + bias on the W1 distance to the target after n steps from one start. */
public record Bound(double logConstant, double rate, double bias) {
    /** +∞ if it is beyond the range of a double. */
    public double at(long step) {
        return Math.exp(logConstant + (step == 0 ? 0 : step * Math.log(rate))) + bias;
    }

    /** The first step from which it is within the tolerance; +∞ if there is none. */
    public double stepsWithin(double tolerance) {
        if (!(tolerance > bias)) return Double.POSITIVE_INFINITY;
        return at(0) <= tolerance
                ? 0
                : Math.max(1, Math.ceil((Math.log(tolerance - bias) - logConstant) / Math.log(rate)));
    }
}
