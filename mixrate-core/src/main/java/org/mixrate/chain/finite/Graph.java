package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** An immutable graph with named nodes, no self-loops and no repeated edges. Nodes and edges keep their order. */
public final class Graph {
    private final List<String> nodes;
    private final Entries edges;
    private final Weights weights;
    private final boolean directed;
    /** Which part of a larger graph it is, as the end of its description. */
    private final String origin;

    private final List<Reason> notes;

    Graph(List<String> nodes, Entries edges, Weights weights, boolean directed, String origin, List<Reason> notes) {
        this.nodes = List.copyOf(nodes);
        this.edges = edges;
        this.weights = weights;
        this.directed = directed;
        this.origin = origin;
        this.notes = List.copyOf(notes);
    }

    public static GraphBuilder undirected(Weights weights) {
        return new GraphBuilder(weights, false);
    }

    /** A walk follows its arrows. Its metric does not. */
    public static GraphBuilder directed(Weights weights) {
        return new GraphBuilder(weights, true);
    }

    public List<String> nodes() {
        return nodes;
    }

    /** The subgraph on the largest component; of a directed graph, on the largest strongly connected one. */
    public Graph largestComponent() {
        LargestComponent largest =
                new LargestComponent(directed ? edges.summed(nodes.size()) : edges.mirrored(nodes.size()), directed);
        if (largest.isAll()) return this;
        Entries kept = new Entries(weights != Weights.IGNORE);
        int leaving = 0;
        for (int edge = 0; edge < edges.size(); edge++) {
            largest.keep(edges.row(edge), edges.column(edge), edges.value(edge), kept);
            if (largest.has(edges.row(edge)) && !largest.has(edges.column(edge))) leaving++;
        }
        List<Reason> remarks = new ArrayList<>(notes);
        remarks.addAll(largest.notes(nodes, FiniteInputReason.LARGEST_SUBGRAPH_ONLY));
        if (leaving > 0) remarks.add(FiniteInputReason.ARROWS_LEAVE_COMPONENT.of(leaving));
        return new Graph(largest.names(nodes), kept, weights, directed, ", " + largest.description(), remarks);
    }

    /** The walk that stays put with this probability, and else moves to a neighbour. */
    public FiniteChain lazyWalk(double idleness) {
        requireIdleness(idleness);
        int size = nodes.size();
        SparseRows either = edges.mirrored(size);
        SparseRows arrows = directed ? edges.summed(size) : either;
        SparseRows moves = weights == Weights.AFFINITY ? arrows : arrows.pattern();
        double[] stay = new double[size];
        double[] share = new double[size];
        List<String> stuck = new ArrayList<>();
        for (int x = 0; x < size; x++) {
            double total = 0;
            for (int k = moves.start(x); k < moves.end(x); k++) total += moves.value(k);
            stay[x] = total == 0 ? 1 : idleness;
            share[x] = total == 0 ? 0 : (1 - idleness) / total;
            if (total == 0 && either.length(x) > 0) stuck.add(nodes.get(x));
        }
        List<Reason> remarks = new ArrayList<>(notes);
        if (!stuck.isEmpty()) remarks.add(FiniteInputReason.ABSORBING_NODES.of(stuck.size(), Names.listed(stuck)));
        return new FiniteChain(
                nodes,
                new Transitions(idleness == 1 ? new Entries(false).summed(size) : moves, share, stay, null),
                Metric.along(weights == Weights.LENGTH ? either : either.pattern()),
                Pairs.of(edges),
                "the walk with idleness " + Numbers.text(idleness) + " on " + this,
                remarks);
    }

    /** Gives back an idleness that is a probability, and refuses any other. */
    public static double requireIdleness(double idleness) {
        if (idleness >= 0 && idleness <= 1) return idleness;
        throw new InputException(
                "the idleness is the probability of staying put, from 0 to 1; got " + Numbers.text(idleness));
    }

    @Override
    public String toString() {
        String weighted = switch (weights) {
            case LENGTH -> " with lengths";
            case AFFINITY -> " with affinities";
            case IGNORE -> "";
        };
        return (directed ? "a directed graph of " : "a graph of ") + Names.count(nodes.size(), "node") + " and "
                + Names.count(edges.size(), "edge") + weighted + origin;
    }
}
