package org.mixrate.result;

/** Whether a chain converges at a geometric rate. */
public enum Verdict {
    /** A rate below 1 was found and checked. */
    GEOMETRIC,
    /** There is no such rate, for a reason that can be named. */
    NOT_GEOMETRIC,
    /** Neither could be shown. */
    UNDECIDED
}
