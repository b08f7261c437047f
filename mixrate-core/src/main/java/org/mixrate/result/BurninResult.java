package org.mixrate.result;

import java.util.List;
import java.util.OptionalLong;
import org.mixrate.chain.Start;

/** When a chain comes within a tolerance of its target in W1, by any method. The cause explains the steps, or their absence. */
public sealed interface BurninResult extends Result, Explained permits Burnin, SpaceBurnin {
    /** From this step on the distance, with its error added, is within the tolerance. */
    OptionalLong steps();

    /** Fewer steps than this are too few. */
    OptionalLong stepsLower();

    Start start();

    /** From step 0, and thinned when it is long; empty if no distance was found. */
    List<? extends Distance> curve();

    /** The distance to the target after some steps; from a simulation, the estimate of an upper bound on it. */
    interface Distance {
        long step();

        double distance();
    }
}
