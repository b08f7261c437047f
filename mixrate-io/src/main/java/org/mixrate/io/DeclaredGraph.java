package org.mixrate.io;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;

/** The nodes and edges of a format that declares its nodes, in any order, and refers to them by ids. */
final class DeclaredGraph {
    private final GraphFile file;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> ids = new ArrayList<>();
    private final Map<Integer, String> labels = new HashMap<>();
    private final BitSet declared = new BitSet();
    private final Entries edges = new Entries(true);
    private final List<Direction> directions = new ArrayList<>();
    private final DoubleList lines = new DoubleList();
    private final List<Reason> notes = new ArrayList<>();

    DeclaredGraph(GraphFile file) {
        this.file = file;
    }

    /** The label may be empty. */
    void node(String id, String label, long line) {
        int node = number(id);
        if (declared.get(node)) throw Line.refusal(line, "two nodes have the id " + Names.quote(id));
        declared.set(node);
        if (!label.isBlank()) labels.put(node, label.strip());
    }

    /** The weight is NaN if the edge has none. Weights of 1 need no explanation, as every meaning gives one graph. */
    void edge(String from, String to, double weight, Direction direction, long line) {
        if (file.weights.isEmpty() && !Double.isNaN(weight) && weight != 1) {
            throw GraphFile.unexplained(line, "an edge has the weight " + Numbers.text(weight));
        }
        directions.add(direction);
        edges.add(number(from), number(to), weight);
        lines.add((double) line);
    }

    void note(Reason note) {
        notes.add(note);
    }

    private int number(String id) {
        return numbers.computeIfAbsent(id, unseen -> {
            ids.add(unseen);
            return ids.size() - 1;
        });
    }

    /**
     * Nodes are named by their labels if each has one of its own, and else by their ids.
     *
     * @param usual the direction of the edges that state none
     */
    Graph build(Direction usual) {
        boolean labelled = new HashSet<>(labels.values()).size() == ids.size();
        IntFunction<String> name = node -> labelled ? labels.getOrDefault(node, "") : ids.get(node);
        GraphBuilder graph = file.builder();
        for (int node = 0; node < ids.size(); node++) graph.node(name.apply(node));
        notes.forEach(graph::note);
        Arrows arrows = new Arrows(graph, file);
        for (int edge = 0; edge < edges.size(); edge++) {
            try {
                add(edge, name, directions.get(edge).orElse(usual), arrows);
            } catch (InputException refusal) {
                throw Line.refusal((long) lines.get(edge), String.valueOf(refusal.getMessage()));
            }
        }
        if (!labels.isEmpty() && !labelled) graph.note(FileReason.NODES_NAMED_BY_ID.of());
        return graph.build();
    }

    private void add(int edge, IntFunction<String> name, Direction direction, Arrows arrows) {
        int from = edges.row(edge);
        int to = edges.column(edge);
        if (!declared.get(from) || !declared.get(to)) {
            throw new InputException("an edge names the node " + Names.quote(ids.get(declared.get(from) ? to : from))
                    + ", which is not declared");
        }
        double weight = edges.value(edge);
        if (file.usesWeights() && Double.isNaN(weight)) throw new InputException("the edge's weight is missing");
        arrows.add(name.apply(from), name.apply(to), weight, direction);
    }
}
