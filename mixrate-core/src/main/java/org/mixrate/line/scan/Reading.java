package org.mixrate.line.scan;

/** One or more functions of the step from x, with a common error. */
public final class Reading {
    public final double x;
    public final double[] values;
    public final double error;
    /** How many branches the step has: a measure of what it cost, which no clock affects. */
    final int work;

    public Reading(double x, double[] values, double error, int work) {
        this.x = x;
        this.values = values;
        this.error = Double.isFinite(values[0] + error) ? error : Double.POSITIVE_INFINITY;
        this.work = work;
    }
}
