package org.mixrate.cli.view;

import org.mixrate.cli.plot.Plot;

/**
 * A plot with its words and its numbers.
 *
 * @param caption how to read it, and at how many points it was computed
 * @param incomplete whether its budget left it with fewer values than it should have
 */
public record Picture(String title, String caption, Plot plot, Table<?> data, boolean incomplete) {}
