package org.mixrate.cli.plot;

import java.util.List;

/** Named quantities side by side, as bars from 0. A bar's place in the list sets its colour. */
public record Bars(String heading, Axis axis, List<Bar> bars) implements Panel {
    /** A missing value has no bar, and shows its text alone. */
    public record Bar(String label, Datum value) {}
}
