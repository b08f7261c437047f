package org.mixrate.result;

/** The weight g ≥ 1 in whose metric d(x, y) = |∫ g| a chain contracts, and the constant that it gives. */
public interface Weight {
    /** log g(x). */
    double logAt(double x);

    /**
     * W_g at each point; NaN where it cannot be computed. For a bound over several steps it is the same figure for the
     * part of a step that the mesh misses. Either is at most ρ.
     */
    double[] contraction(double... x);

    /** log C(x), where W1(δₓPⁿ, π) ≤ C(x) ρⁿ. In logs because C can grow exponentially. */
    double logConstant(double x);

    /** C(x); +∞ if it is beyond the range of a double. */
    default double constant(double x) {
        return Math.exp(logConstant(x));
    }
}
