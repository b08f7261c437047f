package org.mixrate.result;

import org.mixrate.reason.Reason;

/** A figure or verdict that comes with its cause. */
public interface Explained {

    /** Why it is what it is, or is missing. */
    Reason cause();

    /** The cause as a clause that can follow "because". */
    default String reason() {
        return cause().toString();
    }
}
