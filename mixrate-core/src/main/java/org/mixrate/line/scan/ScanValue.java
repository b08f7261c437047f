package org.mixrate.line.scan;

import org.mixrate.line.kernel.OneStepLaw;

/** One or more functions of the step from x, with a common error. The first is W, or W_g. */
public final class ScanValue {
    public final double x;
    public final double[] values;
    public final double error;

    final double logAcceptance;
    /** How many branches the step has: a measure of what it cost, which no clock affects. */
    final int work;

    public ScanValue(OneStepLaw stepLaw, double[] values, double error) {
        x = stepLaw.x();
        this.values = values;
        this.error = Double.isFinite(values[0] + error) ? error : Double.POSITIVE_INFINITY;
        logAcceptance = stepLaw.logAcceptance();
        work = stepLaw.branches().size();
    }
}
