package org.mixrate.cli.plot;

/**
 * A labelled axis.
 *
 * @param exact whether it spans just {@code from} to {@code to}; otherwise it grows to hold the data
 */
public record Axis(String label, Kind kind, double from, double to, boolean exact) {
    public enum Kind {
        LINEAR,
        /** Linear, with ticks at whole numbers only. */
        COUNT,
        LOG,
        /** Linear, but logarithmic above 1 if a peak would flatten the part below 1. */
        FACTOR
    }

    public static Axis of(String label, Kind kind) {
        return new Axis(label, kind, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, false);
    }

    public static Axis linear(String label) {
        return of(label, Kind.LINEAR);
    }

    /** A linear axis that holds 0 and 1, for a probability. */
    public static Axis share(String label) {
        return linear(label).including(0).including(1);
    }

    public Axis including(double value) {
        return new Axis(label, kind, Math.min(from, value), Math.max(to, value), exact);
    }

    public Axis between(double lower, double upper) {
        return new Axis(label, kind, lower, upper, true);
    }

    /** Whether the value has a place on an axis of this kind. */
    public boolean admits(double value) {
        return Double.isFinite(value) && (kind != Kind.LOG || value > 0);
    }
}
