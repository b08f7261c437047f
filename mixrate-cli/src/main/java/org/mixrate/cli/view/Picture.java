package org.mixrate.cli.view;

import java.util.List;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Plot;

/**
 * A plot with its words and its numbers.
 *
 * @param caption how to read it, and at how many points it was computed
 * @param incomplete whether its budget left it with fewer values than it should have
 */
public record Picture(String title, String caption, Plot plot, Table<?> data, boolean incomplete) {

    public Picture(String title, String caption, Plot plot, Table<?> data) {
        this(title, caption, plot, data, false);
    }

    /** Bars in one colour, whose lengths are the quantity. */
    public static Picture ofBars(String title, String caption, String quantity, List<Bars.Bar> bars, Table<?> data) {
        return new Picture(title, caption, Plot.of(new Bars("", Axis.linear(quantity), bars, true)), data);
    }
}
