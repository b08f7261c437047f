package org.mixrate.coupling.pairs;

import java.util.Optional;
import org.mixrate.reason.Reason;

/** Ends the search for a burn-in without a figure. */
final class NoBurnin extends Exception {
    private static final long serialVersionUID = 1L;

    /** What is at fault. */
    enum Fault {
        /** The chain or its reference, so that no other method could give a figure either. */
        CHAIN,
        /** The lag of the pairs. */
        LAG,
        /** Pairs were slow to meet, or a chain was stuck. Another start may help. */
        SLOWNESS
    }

    final transient Reason reason;
    final Fault fault;

    /** Where a chain was that did not meet its partner. */
    final transient Optional<double[]> place;

    NoBurnin(Reason reason) {
        this(reason, Fault.CHAIN, Optional.empty());
    }

    NoBurnin(Reason reason, Fault fault, Optional<double[]> place) {
        this.reason = reason;
        this.fault = fault;
        this.place = place;
    }

    boolean isSlow() {
        return fault == Fault.SLOWNESS;
    }
}
