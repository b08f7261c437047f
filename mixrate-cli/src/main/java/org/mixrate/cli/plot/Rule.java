package org.mixrate.cli.plot;

/**
 * A line across a chart.
 *
 * @param label its entry in the legend; empty for a mere guide
 */
public record Rule(String label, boolean vertical, double at) {
    public static Rule atX(String label, double x) {
        return new Rule(label, true, x);
    }

    public static Rule atY(String label, double y) {
        return new Rule(label, false, y);
    }
}
