package org.mixrate.cli.plot;

/**
 * A line across a chart.
 *
 * @param label its entry in the legend; empty for a mere guide
 * @param key the heading of its column in the picture's data; empty if it has none
 */
public record Rule(String label, boolean vertical, double at, String key) {
    public static Rule atX(String label, double x) {
        return new Rule(label, true, x, "");
    }

    public static Rule atY(String label, double y) {
        return new Rule(label, false, y, "");
    }

    public Rule keyed(String heading) {
        return new Rule(label, vertical, at, heading);
    }
}
