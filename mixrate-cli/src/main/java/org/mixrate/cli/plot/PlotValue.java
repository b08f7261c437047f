package org.mixrate.cli.plot;

/** A number in a plot. One that is not finite is left out, as a gap. */
public interface PlotValue {
    double value();

    /** With the digits that a reader may rely on. */
    String text();
}
