package org.mixrate.finite.curvature;

import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/**
 * The curvature of every edge under the hop metric. Edges are grouped by their hub, the end with more neighbours, so
 * that they share one index of its neighbourhood.
 */
final class HopCurvature {
    private static final int EDGES_A_TASK = 512;

    private HopCurvature() {}

    static PairCurvatures of(FiniteChain chain, Workers workers, Progress progress) {
        Pairs edges = chain.edges();
        SparseRows links = chain.metric().links();
        int[] hubs = new int[edges.size()];
        int[] next = new int[chain.size() + 1];
        for (int edge = 0; edge < hubs.length; edge++) {
            int x = edges.first(edge);
            int y = edges.second(edge);
            hubs[edge] = links.length(x) >= links.length(y) ? x : y;
            next[hubs[edge] + 1]++;
        }
        for (int state = 0; state < chain.size(); state++) next[state + 1] += next[state];
        int[] order = new int[hubs.length];
        for (int edge = 0; edge < hubs.length; edge++) order[next[hubs[edge]]++] = edge;

        double[] curvatures = new double[hubs.length];
        new Pool<>(() -> new HopTransport(chain)).forEach(workers, order.length, EDGES_A_TASK, (transport, index) -> {
            if (index % (16 * EDGES_A_TASK) == 0) progress.report("edge " + index + " of " + order.length);
            int edge = order[index];
            int other = edges.first(edge) + edges.second(edge) - hubs[edge];
            curvatures[edge] = transport.curvature(hubs[edge], other);
        });
        return new PairCurvatures(edges, curvatures, 10 * PairCurvatures.ROUNDING);
    }
}
