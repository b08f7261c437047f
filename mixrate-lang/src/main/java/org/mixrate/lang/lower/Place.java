package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Statement.Span;

/**
 * Where something happens in an update.
 *
 * @param guard 1 where the run gets here, else 0
 * @param met the conditions that held on the way
 * @param unmet those that did not
 */
public record Place(Span statement, Node guard, List<Node> met, List<Node> unmet) {
    /** A statement that every run reaches. */
public static Place always(Graph graph, Span statement) { return new Place(statement, graph.constant(1), List.of(), List.of()); }

public Place in(Span other) {
        return new Place(other, guard, met, unmet);
    }

    public Place where(Graph graph, Node condition, boolean holds) {
        Node zero = graph.constant(0);
        Node taken = holds ? condition : graph.select(condition, zero, graph.constant(1));
        List<Node> longer = new ArrayList<>(holds ? met : unmet);
        longer.add(condition);
        return new Place(statement, graph.and(guard, taken), holds ? longer : met, holds ? unmet : longer);
    }

    /** Whether no run gets to both. */
    boolean excludes(Place other) {
        return met.stream().anyMatch(other.unmet::contains) || unmet.stream().anyMatch(other.met::contains);
    }
}
