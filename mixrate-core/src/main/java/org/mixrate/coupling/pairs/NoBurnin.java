package org.mixrate.coupling.pairs;

import org.mixrate.reason.Reason;

/** Ends the search for a burn-in without a figure. */
final class NoBurnin extends Exception {
    private static final long serialVersionUID = 1L;

    final transient Reason reason;

    /** Whether the chains were only too slow, or stuck, so that another start may help. */
    final boolean isSlow;

    NoBurnin(Reason reason) {
        this(reason, false);
    }

    NoBurnin(Reason reason, boolean isSlow) {
        this.reason = reason;
        this.isSlow = isSlow;
    }
}
