package org.mixrate.line.scan;

import org.mixrate.line.kernel.Slice;

/** One or more functions of the step from x, with a common error. The first is W, or W_g. */
public final class Reading {
    public final double x;
    public final double[] values;
    public final double error;

    final double logAcceptance;
    /** How many branches the step has: a measure of what it cost, which no clock affects. */
    final int work;

    public Reading(Slice slice, double[] values, double error) {
        x = slice.x();
        this.values = values;
        this.error = Double.isFinite(values[0] + error) ? error : Double.POSITIVE_INFINITY;
        logAcceptance = slice.logAcceptance();
        work = slice.branches().size();
    }
}
