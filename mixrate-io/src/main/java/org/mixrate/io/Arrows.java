package org.mixrate.io;

import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.reason.FileReason;

/** Adds edges to a graph by the directions that their file gives them, and notes where the walk departs from those. */
final class Arrows {
    private final GraphBuilder graph;
    private final boolean followed;
    private boolean departed;

    Arrows(GraphBuilder graph, GraphFile file) {
        this.graph = graph;
        followed = file.directed;
    }

    /** An edge with no stated direction is whatever the walk needs. */
    void add(String from, String to, double weight, Direction direction) {
        graph.edge(from, to, weight);
        if (direction != (followed ? Direction.UNDIRECTED : Direction.DIRECTED)) return;
        if (followed && !from.equals(to)) graph.edge(to, from, weight);
        if (departed) return;
        departed = true;
        graph.note(followed ? FileReason.EDGES_READ_BOTH_WAYS.of() : FileReason.DIRECTIONS_IGNORED.of());
    }
}
