package org.mixrate.chain;

import org.mixrate.math.Numbers;

/** A W1 distance that counts as converged, in the units of x or in the target's standard deviations. */
public record Tolerance(double value, boolean inStandardDeviations) {
    public static final Tolerance DEFAULT = sd(0.1);

    public Tolerance {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new InputException("the tolerance must be positive, as in 0.01 or 0.1sd; got " + Numbers.text(value));
        }
    }

    public static Tolerance of(double distance) {
        return new Tolerance(distance, false);
    }

    public static Tolerance sd(double standardDeviations) {
        return new Tolerance(standardDeviations, true);
    }

    @Override
    public String toString() {
        return Numbers.text(value) + (inStandardDeviations ? "sd" : "");
    }
}
