package org.mixrate.cli.command;

import org.mixrate.cli.args.Flag;

/** The flags that say at which states a question is asked. */
public final class PlaceFlags {
    public static final Flag AT = Flag.repeated(
            "--at",
            "A,B,...",
            "0,1.5",
            "The states; may be repeated. By default, a grid over the target's mass, or every state of a finite chain.");
    public static final Flag PAIR = Flag.repeated(
            "--pair",
            "X,Y",
            "-0.2,0.3",
            "Two different states; may be repeated. By default, some pairs or every edge, and the infimum over all.");

    public static final Flag RANGE = Flag.single(
            "--range",
            "LO:HI:N",
            "-3:3:61",
            "In place of --at: N evenly spaced points, at most " + Numerals.MOST_POINTS + ".");

    private PlaceFlags() {}
}
