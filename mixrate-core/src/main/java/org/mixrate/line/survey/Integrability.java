package org.mixrate.line.survey;

import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;
import org.mixrate.math.Rounding;

/** Judges the mass that lies beyond the last samples toward an end or a pole, from the power law that they follow. */
final class Integrability {
    /** A slower decay than this per e-fold leaves much of the mass outside the range of a double. */
    private static final double SLOWEST_DECAY = 0.002;

    /** A smaller exponent is zero up to rounding, so the mass is infinite. */
    private static final double NO_DECAY = 1e-6;

    /** A log density that changes by less than this is said to level off. It only words the refusal. */
    private static final double LEVEL = 1e-6;

    private Integrability() {}

    /**
     * The exponent p with which the mass per octave dies away toward {@code end}: as distanceᵖ at a finite end, and
     * as distance⁻ᵖ at an infinite one.
     *
     * @param nearest the index of the sample nearest to the end
     * @param inward +1 if the samples lie above the end, −1 if below
     */
    static double decay(LogDensityTable samples, double end, int nearest, int inward) {
        int outer = nearest;
        while (inRange(samples, outer) && !Double.isFinite(samples.value[outer])) outer += inward;
        // Points a few ulps from a finite end are too coarsely placed to show a power law.
        while (inRange(samples, outer)
                && Math.abs(samples.x[outer] - end) < Rounding.DISTANCE_ULPS * Math.ulp(end)
                && Double.isFinite(end)) {
            outer += inward;
        }
        int inner = outer + 4 * inward;
        if (!inRange(samples, outer) || !inRange(samples, inner)) return Double.POSITIVE_INFINITY;
        double origin = Double.isFinite(end) ? end : 0;
        double span = Math.log(Math.abs((samples.x[outer] - origin) / (samples.x[inner] - origin)));
        double rise = samples.value[outer] - samples.value[inner];
        if (rise < -100) return Double.POSITIVE_INFINITY;
        double decay = -(rise + span) / Math.abs(span);
        if (decay < NO_DECAY) throw refusal(end, rise);
        if (decay < SLOWEST_DECAY) {
            throw new InputException(
                    "the density cannot be integrated: toward x = " + Numbers.text(end, 12)
                            + " its mass dies away so slowly that much of it lies beyond the range of a double; write it for the log of x");
        }
        return decay;
    }

    private static boolean inRange(LogDensityTable samples, int index) {
        return index >= 0 && index < samples.size();
    }

    private static InputException refusal(double end, double rise) {
        String cause;
        if (Double.isFinite(end)) cause = "it has a pole that holds infinite mass at x = " + Numbers.text(end, 12);
        else if (rise > LEVEL) cause = "it grows as x goes to " + Numbers.text(end) + "; is a minus sign missing?";
        else if (rise > -LEVEL) {
            cause = "it levels off as x goes to " + Numbers.text(end)
                    + "; give the log of the density, not the density, or a bounded support";
        } else cause = "it falls no faster than 1/|x| as x goes to " + Numbers.text(end) + "; bound the support";
        return new InputException("the density cannot be integrated: " + cause);
    }
}
