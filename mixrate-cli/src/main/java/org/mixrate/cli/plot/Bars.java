package org.mixrate.cli.plot;

import java.util.List;
import java.util.function.Function;

/** Named quantities side by side, as bars from 0. Unless they are alike, a bar's place in the list sets its colour. */
public record Bars(String heading, Axis axis, List<Bar> bars, boolean alike) implements Subplot {
    public Bars(String heading, Axis axis, List<Bar> bars) {
        this(heading, axis, bars, false);
    }

    /** A missing value has no bar, and shows its text alone. */
    public record Bar(String label, PlotValue value) {}

    /** A bar for each row. */
    public static <R> List<Bar> each(List<R> rows, Function<R, String> label, Function<R, ? extends PlotValue> value) {
        return rows.stream()
                .map(row -> new Bar(label.apply(row), value.apply(row)))
                .toList();
    }
}
