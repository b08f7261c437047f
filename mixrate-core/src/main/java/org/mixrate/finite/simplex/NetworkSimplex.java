package org.mixrate.finite.simplex;

import java.util.Arrays;

/**
 * Solves transport problems by the network simplex method in floating point, and finishes in exact arithmetic whenever
 * rounding could matter. It holds the plan of its last problem, and is not thread-safe.
 */
public final class NetworkSimplex {
    /** The share of the cost by which a floating-point solution may be off. It leaves twelve correct digits. */
    private static final double ACCURACY = 0x1p-40;

    private FlowTree tree = new FlowTree(0);
    private double[] left = new double[0];
    private int sources;
    private int nodes;
    private double error;

    /** The least cost. An error below {@code negligible} is not worth exact arithmetic. */
    public double solve(TransportProblem problem, double negligible) {
        sources = problem.sources();
        nodes = problem.nodes();
        if (left.length < nodes) {
            tree = new FlowTree(2 * nodes);
            left = new double[2 * nodes];
        }
        startGreedily(problem);
        double violation = sources == 1 || problem.sinks() == 1 ? 0 : new Pricing(problem, tree).optimise();
        double mass = 0;
        double massError = 0;
        double largestCost = 0;
        for (int node = 0; node < nodes; node++) {
            mass += problem.masses()[node];
            massError += problem.massErrors()[node];
            if (tree.cost[node] > largestCost) largestCost = tree.cost[node];
        }
        // If rounding may hide a negative flow, the true optimum may use any arc.
        if (hasFlowBelow(4 * massError)) largestCost = problem.largestCost();
        double cost = tree.totalCost();
        error = mass * (violation + 4 * tree.roundingUnit()) + massError * largestCost;
        if (error <= Math.max(negligible, ACCURACY * cost)) return cost;
        error = new ExactFinish(problem, tree).optimise();
        return tree.totalCost();
    }

    private boolean hasFlowBelow(double mass) {
        for (int node = 0; node < nodes; node++) {
            if (tree.flow[node] <= mass && node != tree.root) return true;
        }
        return false;
    }

    /** Each source fills its cheapest open sinks. Whichever end of an arc is used up hangs from the other. */
    private void startGreedily(TransportProblem problem) {
        System.arraycopy(problem.masses(), 0, left, 0, nodes);
        int[] open = new int[problem.sinks()];
        Arrays.setAll(open, sink -> sink);
        int count = open.length;
        for (int source = 0; source < sources; source++) {
            double[] costs = problem.costs()[source];
            boolean last = source == sources - 1;
            while (true) {
                int best = count - 1;
                for (int i = last ? -1 : count - 2; i >= 0; i--) {
                    if (costs[open[i]] < costs[open[best]]) best = i;
                }
                int sink = sources + open[best];
                double cost = costs[open[best]];
                if (count == 1 || (!last && left[source] < left[sink])) {
                    tree.attach(source, sink, true, cost, Math.max(0, left[source]));
                    left[sink] -= left[source];
                    break;
                }
                tree.attach(sink, source, false, cost, left[sink]);
                left[source] -= left[sink];
                open[best] = open[--count];
            }
        }
        tree.build(sources + open[0], nodes);
    }

    /** How far the last cost may be from the true one, given the rounding errors of the masses. */
    public double error() {
        return error;
    }

    /** Visits the last plan's shipments. */
    public void forEachShipment(Shipments visitor) {
        for (int node = 0; node < nodes; node++) {
            if (tree.flow[node] == 0) continue;
            int other = tree.parent[node];
            visitor.ship(Math.min(node, other), Math.max(node, other) - sources, tree.flow[node]);
        }
    }

    /** The dual variable of a source, or of a sink numbered after them: u + v ≤ cost, with equality along the plan. */
    public double dual(int node) {
        return node < sources ? tree.potential[node] : -tree.potential[node];
    }

    /** Receives the mass that goes from a source to a sink. */
    @FunctionalInterface
    public interface Shipments {
        void ship(int source, int sink, double mass);
    }
}
