package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.numerics.Numbers;

/** An immutable graph with named nodes, no self-loops and no repeated edges. Nodes and edges keep their order. */
public final class Graph {
    private final List<String> nodes;
    private final Entries edges;
    private final Weights weights;
    private final boolean directed;
    private final List<String> notes;

    Graph(List<String> nodes, Entries edges, Weights weights, boolean directed, List<String> notes) {
        this.nodes = List.copyOf(nodes);
        this.edges = edges;
        this.weights = weights;
        this.directed = directed;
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
        List<String> remarks = new ArrayList<>(notes);
        if (!stuck.isEmpty())
            remarks.add("No arrow leaves " + Names.some(stuck, "node") + ", so the walk stays there.");
        return new FiniteChain(
                nodes,
                new Transitions(idleness == 1 ? new Entries(false).summed(size) : moves, share, stay),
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
                + Names.count(edges.size(), "edge") + weighted;
    }
}
