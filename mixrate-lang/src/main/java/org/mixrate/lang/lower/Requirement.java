package org.mixrate.lang.lower;

import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Statement.Span;

/**
 * A condition on a parameter of a draw, and the words for its failure.
 *
 * @param at where the parameter is written
 * @param complaint a clause that ends just before the offending value
 */
public record Requirement(Node holds, Node value, Span statement, int at, String complaint, String advice) {
    /** For a truncated normal that is drawn by inverting Φ. It has no full stop, so that it can end a clause. */
    public static final String INVERTED_PHI = "Phi rounds to 1 some 8 sd out, so inverting it fails in the tails;"
            + " normal_truncated_rng(mu, sigma, lower, upper) draws a truncated normal however far out its bounds are";

    Requirement on(Node otherHolds, Node otherValue) {
        return new Requirement(otherHolds, otherValue, statement, at, complaint, advice);
    }
}
