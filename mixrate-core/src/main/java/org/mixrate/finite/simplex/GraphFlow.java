package org.mixrate.finite.simplex;

import org.mixrate.chain.finite.SparseRows;

/**
 * Computes W1 under a path metric as a minimum-cost flow along the edges of a connected graph, with no table of
 * distances. Every spanning tree is a feasible basis, so each problem starts from the optimum of the last. Not
 * thread-safe.
 */
public final class GraphFlow {
    private final SparseRows links;
    private final FlowTree tree;
    private final double[] outflow;

    public GraphFlow(SparseRows links) {
        this.links = links;
        int size = links.size();
        outflow = new double[size];
        tree = new FlowTree(size);
        boolean[] reached = new boolean[size];
        int[] queue = new int[size];
        reached[0] = true;
        for (int i = 0, count = 1; i < count; i++) {
            for (int k = links.start(queue[i]); k < links.end(queue[i]); k++) {
                int next = links.column(k);
                if (reached[next]) continue;
                reached[next] = true;
                queue[count++] = next;
                tree.attach(next, queue[i], true, links.value(k), 0);
            }
        }
        tree.build(0, size);
    }

    /** The W1 distance between two laws, from their difference. It may stop at a larger cost that is small {@code enough}. */
    public double distance(double[] netSupply, double enough) {
        load(netSupply);
        int size = links.size();
        for (int node = 0, quiet = 0; quiet < size; node = node + 1 == size ? 0 : node + 1) {
            if (node == 0 && tree.totalCost() <= enough) break;
            int best = FlowTree.NONE;
            double least = tree.potential[node] - tree.roundingError();
            for (int k = links.start(node); k < links.end(node); k++) {
                double price = links.value(k) + tree.potential[links.column(k)];
                if (price < least) {
                    least = price;
                    best = k;
                }
            }
            quiet = best == FlowTree.NONE ? quiet + 1 : 0;
            if (best != FlowTree.NONE) tree.pivot(node, links.column(best), links.value(best));
        }
        return tree.totalCost();
    }

    private void load(double[] netSupply) {
        System.arraycopy(netSupply, 0, outflow, 0, outflow.length);
        for (int node = tree.before(tree.root); node != tree.root; node = tree.before(node)) {
            outflow[tree.parent[node]] += outflow[node];
            tree.up[node] = outflow[node] >= 0;
            tree.flow[node] = Math.abs(outflow[node]);
        }
        tree.refresh();
    }
}
