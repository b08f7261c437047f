package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** Collects the nodes and edges of a {@link Graph}. Self-loops are dropped and repeated edges count once. */
public final class GraphBuilder {
    public static final int MOST_EDGES = 200_000_000;

    /** Between these, no ratio or sum of weights leaves the range of a double. */
    private static final double LIGHTEST = 1e-150;

    private static final double HEAVIEST = 1e150;

    private final Weights weights;
    private final boolean directed;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> nodes = new ArrayList<>();
    private final List<Reason> notes = new ArrayList<>();
    private final Entries edges;
    private int loops;
    private boolean addingRepeats;

    GraphBuilder(Weights weights, boolean directed) {
        this.weights = weights;
        this.directed = directed;
        edges = new Entries(weights != Weights.IGNORE);
    }

    /** Makes the weight of a repeated edge the sum of those given, as for the parallel edges of a multigraph. */
    public GraphBuilder addingRepeats() {
        addingRepeats = true;
        return this;
    }

    /** Adds a node, which need not have an edge. */
    public GraphBuilder node(String name) {
        number(name);
        return this;
    }

    public List<String> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    public boolean hasNode(String name) {
        return numbers.containsKey(name);
    }

    /** Adds an edge of weight 1, and its nodes if they are new. */
    public GraphBuilder edge(String from, String to) {
        return edge(from, to, 1);
    }

    public GraphBuilder edge(String from, String to, double weight) {
        int x = number(from);
        int y = number(to);
        if (x == y) {
            loops++;
            return this;
        }
        if (weights != Weights.IGNORE && !(weight >= LIGHTEST && weight <= HEAVIEST)) {
            String need = weight > 0 ? "lie between 1e-150 and 1e150" : weight < 0 ? "not be negative" : "be positive";
            throw new InputException(
                    edgeName(x, y) + " has the " + weightName() + " " + Numbers.text(weight) + ", which must " + need);
        }
        if (edges.size() == MOST_EDGES)
            throw new InputException("a graph may have at most " + Names.count(MOST_EDGES, "edge"));
        edges.add(x, y, weight);
        return this;
    }

    /** Adds a remark on how the graph was read, which every result repeats. */
    public GraphBuilder note(Reason caveat) {
        notes.add(caveat);
        return this;
    }

    public Graph build() {
        if (edges.size() == 0) throw new InputException("the graph has no edge between two different nodes");
        Entries distinct = distinctEdges();
        List<Reason> remarks = new ArrayList<>(notes);
        int repeats = edges.size() - distinct.size();
        if (repeats > 0)
            remarks.add(
                    (addingRepeats ? FiniteInputReason.REPEATED_EDGES_ADDED : FiniteInputReason.REPEATED_EDGES_DROPPED)
                            .of(repeats));
        if (loops > 0) remarks.add(FiniteInputReason.SELF_LOOPS_DROPPED.of(loops));
        return new Graph(nodes, distinct, weights, directed, "", remarks);
    }

    private Entries distinctEdges() {
        SparseRows places = directed ? edges.summed(nodes.size()) : edges.mirrored(nodes.size());
        int[] firstAt = new int[places.entries()];
        Arrays.fill(firstAt, -1);
        Entries distinct = new Entries(weights != Weights.IGNORE);
        for (int edge = 0; edge < edges.size(); edge++) {
            int x = edges.row(edge);
            int y = edges.column(edge);
            int place = directed || x < y ? places.find(x, y) : places.find(y, x);
            int first = firstAt[place];
            if (first < 0) {
                firstAt[place] = distinct.size();
                distinct.add(x, y, edges.value(edge));
            } else if (addingRepeats) {
                distinct.increase(first, edges.value(edge));
            } else if (distinct.value(first) != edges.value(edge)) {
                throw new InputException(edgeName(x, y) + " is given with the " + weightName() + " "
                        + Numbers.text(distinct.value(first)) + " and again with " + Numbers.text(edges.value(edge))
                        + "; keep one" + (distinct.row(first) == x ? "" : ", or read the graph as directed"));
            }
        }
        return distinct;
    }

    private int number(String name) {
        Integer known = numbers.get(name);
        if (known != null) return known;
        nodes.add(Names.require(name));
        numbers.put(name, nodes.size() - 1);
        return nodes.size() - 1;
    }

    private String edgeName(int x, int y) {
        return "the edge from " + Names.quote(nodes.get(x)) + " to " + Names.quote(nodes.get(y));
    }

    private String weightName() {
        return weights == Weights.LENGTH ? "length" : "affinity";
    }
}
