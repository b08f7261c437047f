package org.mixrate.finite.curvature;

import java.util.Arrays;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.SparseRows;

/**
 * Shortest paths from one state, by Dijkstra's algorithm or, for hops, by breadth-first search. A search stops when it
 * has reached the states that were asked for. Not thread-safe.
 */
public final class ShortestPaths {
    private static final int BRANCHES = 4;

    private final Metric metric;
    private final SparseRows links;
    private final double[] distance;
    private final int[] previous;
    private final boolean[] wanted;
    private final int[] targets;
    private final int[] reached;
    private int targetCount;
    private int reachedCount;
    private int source;
    private long scanned;

    /** A heap in which a state may stand more than once. */
    private double[] keys = new double[64];

    private int[] items = new int[64];
    private int queued;

    public ShortestPaths(Metric metric) {
        this.metric = metric;
        links = metric.links();
        distance = new double[links.size()];
        previous = new int[links.size()];
        wanted = new boolean[links.size()];
        targets = new int[links.size()];
        reached = new int[links.size()];
        Arrays.fill(distance, Double.POSITIVE_INFINITY);
    }

    /** Asks the next search to reach this state. */
    public void want(int state) {
        if (wanted[state]) return;
        wanted[state] = true;
        targets[targetCount++] = state;
    }

    public void searchAll(int from) {
        for (int state = 0; state < wanted.length; state++) want(state);
        search(from);
    }

    public void search(int from) {
        source = from;
        if (!metric.isTabulated()) explore(from);
        for (int i = 0; i < targetCount; i++) wanted[targets[i]] = false;
        targetCount = 0;
    }

    private void explore(int from) {
        for (int i = 0; i < reachedCount; i++) distance[reached[i]] = Double.POSITIVE_INFINITY;
        distance[from] = 0;
        reached[0] = from;
        reachedCount = 1;
        if (metric.countsHops()) breadthFirst(targetCount - (wanted[from] ? 1 : 0));
        else nearestFirst(targetCount);
    }

    /** To a state that was wanted; infinite if there is no path. */
    public double distance(int state) {
        return metric.isTabulated() ? metric.between(source, state) : distance[state];
    }

    /** The state before this one on its path, under a metric that is not tabulated. */
    public int previous(int state) {
        return previous[state];
    }

    /** How many links all searches have looked at. */
    public long scanned() {
        return scanned;
    }

    private void breadthFirst(int missing) {
        for (int i = 0; i < reachedCount && missing > 0; i++) {
            int state = reached[i];
            scanned += links.length(state);
            for (int k = links.start(state); k < links.end(state); k++) {
                int next = links.column(k);
                if (distance[next] != Double.POSITIVE_INFINITY) continue;
                distance[next] = distance[state] + 1;
                previous[next] = state;
                reached[reachedCount++] = next;
                if (wanted[next]) missing--;
            }
        }
    }

    private void nearestFirst(int missing) {
        queued = 0;
        push(reached[0], 0);
        while (queued > 0) {
            double near = keys[0];
            int state = pop();
            if (near > distance[state]) continue;
            if (wanted[state] && --missing == 0) return;
            scanned += links.length(state);
            for (int k = links.start(state), end = links.end(state); k < end; k++) {
                int next = links.column(k);
                double through = near + links.value(k);
                if (through >= distance[next]) continue;
                if (distance[next] == Double.POSITIVE_INFINITY) reached[reachedCount++] = next;
                distance[next] = through;
                previous[next] = state;
                push(next, through);
            }
        }
    }

    private void push(int state, double key) {
        if (queued == keys.length) {
            keys = Arrays.copyOf(keys, 2 * queued);
            items = Arrays.copyOf(items, 2 * queued);
        }
        int place = queued++;
        while (place > 0 && keys[(place - 1) / BRANCHES] > key) place = move((place - 1) / BRANCHES, place);
        keys[place] = key;
        items[place] = state;
    }

    private int pop() {
        int top = items[0];
        double key = keys[--queued];
        int place = 0;
        for (int first = 1; first < queued; first = BRANCHES * place + 1) {
            int least = first;
            for (int child = first + 1; child < Math.min(queued, first + BRANCHES); child++) {
                if (keys[child] < keys[least]) least = child;
            }
            if (keys[least] >= key) break;
            place = move(least, place);
        }
        move(queued, place);
        return top;
    }

    private int move(int from, int to) {
        keys[to] = keys[from];
        items[to] = items[from];
        return from;
    }
}
