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
    Requirement on(Node otherHolds, Node otherValue) {
        return new Requirement(otherHolds, otherValue, statement, at, complaint, advice);
    }
}
