package org.mixrate.result;

import java.util.Optional;

/**
 * The supremum of a function over the whole support.
 *
 * @param estimate present when the kind is {@code ATTAINED} or {@code APPROACHED}
 * @param at where it is reached, approached, infinite or unsettled; ±∞ for a tail
 */
public record Supremum(Kind kind, Optional<Estimate> estimate, double at) {
    /** How the supremum comes about. */
    public enum Kind {
        ATTAINED,
        /** A limit toward an end of the support. */
        APPROACHED,
        INFINITE,
        /** The computation did not converge, so there is no figure. */
        UNSETTLED
    }
}
