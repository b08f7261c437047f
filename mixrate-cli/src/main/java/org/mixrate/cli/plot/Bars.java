package org.mixrate.cli.plot;

import java.util.List;

/** Named quantities side by side, as bars from 0. Unless they are alike, a bar's place in the list sets its colour. */
public record Bars(String heading, Axis axis, List<Bar> bars, boolean alike) implements Subplot {
    public Bars(String heading, Axis axis, List<Bar> bars) {
        this(heading, axis, bars, false);
    }

    /** A missing value has no bar, and shows its text alone. */
    public record Bar(String label, PlotValue value) {}
}
