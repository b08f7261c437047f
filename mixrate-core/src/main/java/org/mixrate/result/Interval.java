package org.mixrate.result;

import java.util.OptionalDouble;

/** The numbers from {@code lower} to {@code upper}. */
public record Interval(double lower, double upper) {

    /** The bracket on a figure of which nothing is known. */
    public static final Interval ALL = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    static Interval around(double value, double error) {
        return new Interval(value - error, value + error);
    }

    /** The values within the error of this one; the whole line if it is missing. */
    public static Interval around(OptionalDouble value, double error) {
        return value.isPresent() ? around(value.getAsDouble(), error) : ALL;
    }
}
