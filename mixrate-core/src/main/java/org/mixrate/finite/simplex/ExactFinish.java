package org.mixrate.finite.simplex;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Continues the network simplex method to the optimum in exact decimal arithmetic, for masses or costs that span more
 * digits than a double has. A basic arc whose exact flow is negative gets a prohibitive cost (the big-M method) until a
 * pivot removes it.
 */
final class ExactFinish {
    private static final int SPARE_DIGITS = 34;

    private final TransportProblem problem;
    private final FlowTree tree;
    private final int sources;
    private final int nodes;
    private final BigDecimal[] netSupply;
    private final BigDecimal prohibitive;
    /** From each node to its parent; negative if it runs the other way. */
    private final BigDecimal[] outflow;

    private final BigDecimal[] potential;
    private final double[] rounded;
    private int nextSource;

    ExactFinish(TransportProblem problem, FlowTree tree) {
        this.problem = problem;
        this.tree = tree;
        sources = problem.sources();
        nodes = problem.nodes();
        netSupply = new BigDecimal[nodes];
        outflow = new BigDecimal[nodes];
        potential = new BigDecimal[nodes];
        rounded = new double[nodes];
        DoubleSummaryStatistics costs = Arrays.stream(problem.costs(), 0, sources)
                .flatMapToDouble(row -> Arrays.stream(row, 0, problem.sinks()))
                .filter(cost -> cost > 0)
                .summaryStatistics();
        double largestCost = costs.getCount() == 0 ? 1 : costs.getMax();
        prohibitive = BigDecimal.valueOf(2 * largestCost);
        // What is cut off a fraction must not count even along the costliest arc.
        double decades = Math.max(0, Math.log10(largestCost) - Math.log10(costs.getMin()));
        MathContext digits = new MathContext(SPARE_DIGITS + (int) decades);
        BigDecimal total = BigDecimal.ZERO;
        int leastAccurate = 0;
        for (int node = 0; node < nodes; node++) {
            BigDecimal mass = NearestRational.of(problem.masses()[node], problem.massErrors()[node], digits);
            netSupply[node] = node < sources ? mass : mass.negate();
            total = total.add(netSupply[node]);
            if (problem.massErrors()[node] > problem.massErrors()[leastAccurate]) leastAccurate = node;
        }
        netSupply[leastAccurate] = netSupply[leastAccurate].subtract(total);
    }

    /** Leaves the optimum in the tree, and gives the error that the rounding errors of the masses allow in its cost. */
    double optimise() {
        do {
            evaluate();
        } while (pivot());
        return settle();
    }

    /** Computes the flows and potentials of the tree as it stands. */
    private void evaluate() {
        System.arraycopy(netSupply, 0, outflow, 0, nodes);
        for (int node = tree.before(tree.root); node != tree.root; node = tree.before(node)) {
            outflow[tree.parent[node]] = outflow[tree.parent[node]].add(outflow[node]);
        }
        potential[tree.root] = BigDecimal.ZERO;
        for (int node = tree.after(tree.root); node != tree.root; node = tree.after(node)) {
            tree.up[node] = outflow[node].signum() >= 0;
            BigDecimal cost = tree.up[node] == node < sources ? BigDecimal.valueOf(tree.cost[node]) : prohibitive;
            potential[node] = potential[tree.parent[node]].add(tree.up[node] ? cost : cost.negate());
        }
        for (int node = 0; node < nodes; node++) rounded[node] = approximately(potential[node]);
    }

    /** Enters the best arc of the next source that has one to offer. */
    private boolean pivot() {
        for (int tried = 0; tried < sources; tried++) {
            int source = nextSource;
            nextSource = (source + 1) % sources;
            int sink = bestSink(source);
            if (sink == FlowTree.NONE) continue;
            // The tree compares flows only, so their ranks can stand in for them.
            BigDecimal[] sorted =
                    Arrays.stream(outflow).map(BigDecimal::abs).sorted().toArray(BigDecimal[]::new);
            for (int node = 0; node < nodes; node++) tree.flow[node] = Arrays.binarySearch(sorted, outflow[node].abs());
            tree.pivot(source, sources + sink, problem.costs()[source][sink]);
            return true;
        }
        return false;
    }

    private int bestSink(int source) {
        int best = FlowTree.NONE;
        BigDecimal most = BigDecimal.ZERO;
        double floor = 0;
        for (int sink = 0; sink < problem.sinks(); sink++) {
            double cost = problem.costs()[source][sink];
            double margin =
                    16 * FlowTree.EPSILON * (Math.abs(rounded[source]) + Math.abs(rounded[sources + sink]) + cost);
            if (rounded[source] - rounded[sources + sink] - cost + margin < floor) continue;
            BigDecimal gain =
                    potential[source].subtract(potential[sources + sink]).subtract(BigDecimal.valueOf(cost));
            if (gain.compareTo(most) > 0) {
                most = gain;
                floor = approximately(gain) / 2;
                best = sink;
            }
        }
        return best;
    }

    /**
     * Stores the rounded flows, and gives the error of the cost. The flow along an arc is the sum of the masses on
     * either side of it, so its error is at most the lesser of their summed errors.
     */
    private double settle() {
        double[] below = Arrays.copyOf(problem.massErrors(), nodes);
        for (int node = tree.before(tree.root); node != tree.root; node = tree.before(node)) {
            below[tree.parent[node]] += below[node];
        }
        double error = 0;
        tree.flow[tree.root] = 0;
        for (int node = tree.after(tree.root); node != tree.root; node = tree.after(node)) {
            double massError = Math.min(below[node], Math.max(0, below[tree.root] - below[node]));
            double flow = approximately(outflow[node].abs());
            tree.flow[node] = flow;
            error += (massError + 4 * FlowTree.EPSILON * flow) * tree.cost[node];
        }
        System.arraycopy(rounded, 0, tree.potential, 0, nodes);
        return error;
    }

    /** Cutting the digits first is much the faster. */
    private static double approximately(BigDecimal value) {
        return value.round(MathContext.DECIMAL128).doubleValue();
    }
}
