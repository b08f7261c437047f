package org.mixrate.finite;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Stream;

/** A second method: successive shortest paths by Bellman and Ford, in exact decimals. */
public final class ExactTransport {
    private ExactTransport() {}

    /** The totals must agree exactly. */
    public static double cost(BigDecimal[] supply, BigDecimal[] demand, double[][] costs) {
        int sources = supply.length;
        int nodes = sources + demand.length;
        BigDecimal[] left = Stream.concat(Stream.of(supply), Stream.of(demand)).toArray(BigDecimal[]::new);
        BigDecimal[][] flow = new BigDecimal[sources][demand.length];
        for (BigDecimal[] row : flow) Arrays.fill(row, BigDecimal.ZERO);
        BigDecimal total = BigDecimal.ZERO;
        for (int sink = sources; sink < nodes; sink++) {
            while (left[sink].signum() > 0) {
                int[] previous = new int[nodes];
                BigDecimal[] distance = distances(left, flow, costs, previous);
                BigDecimal mass = left[sink];
                int node = sink;
                for (; previous[node] >= 0; node = previous[node]) {
                    if (node < sources) mass = mass.min(flow[node][previous[node] - sources]);
                }
                mass = mass.min(left[node]);
                left[node] = left[node].subtract(mass);
                left[sink] = left[sink].subtract(mass);
                for (node = sink; previous[node] >= 0; node = previous[node]) {
                    int i = Math.min(node, previous[node]);
                    int j = Math.max(node, previous[node]) - sources;
                    flow[i][j] = flow[i][j].add(node < sources ? mass.negate() : mass);
                }
                total = total.add(mass.multiply(distance[sink]));
            }
        }
        return total.doubleValue();
    }

    private static BigDecimal[] distances(BigDecimal[] left, BigDecimal[][] flow, double[][] costs, int[] previous) {
        int sources = flow.length;
        BigDecimal[] distance = new BigDecimal[left.length];
        Arrays.fill(previous, -1);
        for (int i = 0; i < sources; i++) distance[i] = left[i].signum() > 0 ? BigDecimal.ZERO : null;
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = 0; i < sources; i++) {
                for (int j = 0; j < flow[i].length; j++) {
                    BigDecimal cost = BigDecimal.valueOf(costs[i][j]);
                    changed |= relax(i, sources + j, cost, distance, previous);
                    if (flow[i][j].signum() > 0) changed |= relax(sources + j, i, cost.negate(), distance, previous);
                }
            }
        }
        return distance;
    }

    private static boolean relax(int from, int to, BigDecimal cost, BigDecimal[] distance, int[] previous) {
        if (distance[from] == null
                || (distance[to] != null && distance[from].add(cost).compareTo(distance[to]) >= 0)) return false;
        distance[to] = distance[from].add(cost);
        previous[to] = from;
        return true;
    }
}
