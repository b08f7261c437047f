package org.mixrate.result;

/** What kind of computation stands behind a result. Nothing is called proved. */
public enum Evidence {
    /** Deterministic, with an error estimate. */
    NUMERICAL
}
