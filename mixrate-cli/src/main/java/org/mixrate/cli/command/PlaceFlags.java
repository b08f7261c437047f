package org.mixrate.cli.command;

import org.mixrate.chain.Limit;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;

/** The flags that say at which states a question is asked. */
public final class PlaceFlags {
    public static final Flag AT = Flag.repeated(
            "--at",
            "A,B,...",
            "0,1.5",
            "The states, or in R^d one point; may be repeated. By default, some across the target's mass, or every state of a finite chain.");
    public static final Flag PAIR = Flag.repeated(
            "--pair",
            "X,Y",
            "-0.2,0.3",
            "Two different states; may be repeated. In R^d, the numbers of x and then those of y. By default, some pairs or every edge.");

    public static final Flag RANGE = Flag.single(
            "--range",
            "LO:HI:N",
            "-3:3:61",
            "In place of --at: N evenly spaced points, at most " + Limit.POINTS.most() + ".");

    /** The same flag, as inspect describes it. */
    static final Flag READ_AT = Flag.repeated(
            AT.name(),
            AT.label(),
            AT.sample(),
            "Where to show the log density and its gradient, or which states of a finite chain; may be repeated.");

    private PlaceFlags() {}

    /** Refuses the points of an inspection, for a written update. */
    public static void refuseForUpdate(Arguments arguments) {
        arguments.refuse(AT, "has no bearing on a written update, which has no log density to read; leave it out");
    }
}
