package org.mixrate.chain;

import java.util.OptionalDouble;
import org.mixrate.math.Numbers;

/**
 * What a run is to achieve: a standard error or an effective sample size, of a mean or of a quantile.
 *
 * @param quantile the probability below the quantile; empty for the mean
 */
public record RunGoal(Unit unit, double value, OptionalDouble quantile) {
    /** For a mean it is the same as an effective size of 400. */
    public static final RunGoal DEFAULT = sd(0.05);

    /** The largest effective size that can be asked for. */
    public static final double MOST_DRAWS = 1e150;

    /** The least probability to either side of a quantile. */
    private static final double THINNEST_TAIL = 1e-4;

    /** What the value measures. */
    public enum Unit {
        /** A standard error in the quantity's own units. */
        OWN,
        /** A standard error in the quantity's standard deviations. */
        SD,
        /** An effective sample size; for a quantile, that of the indicator of lying at or below it. */
        DRAWS
    }

    public RunGoal {
        if (unit == Unit.DRAWS) Limit.size(value, "the effective sample size", "400");
        else Limit.size(value, "the standard error", "0.01 or 0.05sd");
        double probability = quantile.orElse(0.5);
        if (!(probability >= THINNEST_TAIL && probability <= 1 - THINNEST_TAIL)) {
            throw new InputException("a quantile needs a probability from 0.0001 to 0.9999, as in 0.975; got "
                    + Numbers.text(probability));
        }
    }

    public static RunGoal error(double standardError) {
        return new RunGoal(Unit.OWN, standardError, OptionalDouble.empty());
    }

    public static RunGoal sd(double standardDeviations) {
        return new RunGoal(Unit.SD, standardDeviations, OptionalDouble.empty());
    }

    public static RunGoal effectiveSize(double draws) {
        return new RunGoal(Unit.DRAWS, draws, OptionalDouble.empty());
    }

    /** The same, for the quantile with this probability below it. */
    public RunGoal ofQuantile(double probability) {
        return new RunGoal(unit, value, OptionalDouble.of(probability));
    }

    /** The standard error in the units of a quantity with this standard deviation; for an effective size, that of its mean. */
    public double errorFor(double sd) {
        return switch (unit) {
            case OWN -> value;
            case SD -> value * sd;
            case DRAWS -> sd / Math.sqrt(value);
        };
    }

    /** The independent draws that meet the goal for the mean of a quantity with this standard deviation. */
    public double drawsFor(double sd) {
        return switch (unit) {
            case OWN -> Math.pow(sd / value, 2);
            case SD -> Math.pow(1 / value, 2);
            case DRAWS -> value;
        };
    }
}
