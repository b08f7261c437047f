package org.mixrate.result;

/** What kind of computation stands behind a result. */
public enum Evidence {
    /** Finite arithmetic, whose only error is rounding. */
    EXACT,
    /** Deterministic, with an error estimate. */
    NUMERICAL,
    /** From simulation or randomised quasi-Monte Carlo. Each error is then the half-width of a 95% interval. */
    ESTIMATED,
    /** The rate is a theorem, whose certificate the verifier has accepted. */
    PROVED
}
