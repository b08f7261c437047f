package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Statement.Span;

/**
 * A statement of an update, with the conditions under which a run reaches it.
 *
 * @param guard 1 where the run gets here, else 0
 * @param met the conditions that held on the way
 * @param unmet those that did not
 */
public record PathCondition(Span statement, Node guard, List<Node> met, List<Node> unmet) {
    /** A statement that every run reaches. */
    public static PathCondition always(ExpressionGraph graph, Span statement) {
        return new PathCondition(statement, graph.constant(1), List.of(), List.of());
    }

    public PathCondition in(Span other) {
        return new PathCondition(other, guard, met, unmet);
    }

    public PathCondition where(ExpressionGraph graph, Node condition, boolean holds) {
        Node zero = graph.constant(0);
        Node taken = holds ? condition : graph.select(condition, zero, graph.constant(1));
        List<Node> longer = new ArrayList<>(holds ? met : unmet);
        longer.add(condition);
        return new PathCondition(statement, graph.and(guard, taken), holds ? longer : met, holds ? unmet : longer);
    }

    /** Whether no run gets to both. */
    boolean excludes(PathCondition other) {
        return met.stream().anyMatch(other.unmet::contains) || unmet.stream().anyMatch(other.met::contains);
    }
}
