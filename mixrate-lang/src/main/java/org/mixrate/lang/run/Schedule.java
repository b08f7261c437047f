package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.List;

/**
 * Orders the nodes of a {@link Dataflow} by list scheduling. Arithmetic runs as soon as it can. A costly function waits
 * until it lies on the longest path that is left, and then all its calls that are ready run together, as vectors.
 */
final class Schedule {
    private final Dataflow flow;
    /** For each node, how many of its reads are not yet written. */
    private final int[] waiting;
    /** The readers of each node, from its entry in {@code firstReaders} to the next. */
    private final int[] readers;

    private final int[] firstReaders;
    /** For each node, the length of the longest path from it; 0 if no result needs it. */
    private final int[] heights;

    private final Ints read = new Ints();
    private final Ints arithmetic = new Ints();
    private final List<Ints> ready = new ArrayList<>();
    /** For each body, the greatest height among its calls that are ready. */
    private final int[] urgency;

    Schedule(Dataflow flow, int[] results) {
        this.flow = flow;
        int size = flow.kinds.size();
        waiting = new int[size];
        heights = new int[size];
        firstReaders = new int[size + 1];
        urgency = new int[flow.bodies.size()];
        for (int i = 0; i < urgency.length; i++) ready.add(new Ints());
        int[] needed = markNeeded(results);
        int[] unplaced = firstReaders.clone();
        for (int node = 1; node <= size; node++) firstReaders[node] += firstReaders[node - 1];
        readers = new int[firstReaders[size]];
        // From the results back, a node's height is known once all its readers have been seen.
        Ints pending = new Ints();
        for (int node : needed) {
            if (unplaced[node] == 0) pending.add(node);
        }
        while (pending.size() > 0) {
            int node = pending.pop();
            for (listReads(node); read.size() > 0; ) {
                int source = read.pop();
                readers[--firstReaders[source]] = node;
                heights[source] = Math.max(heights[source], heights[node] + 1);
                if (--unplaced[source] == 0) pending.add(source);
            }
        }
    }

    void writeTo(StepWriter writer) {
        for (int node = 0; node < heights.length; node++) {
            if (heights[node] > 0 && waiting[node] == 0) enqueue(node);
        }
        while (true) {
            int[] nodes = arithmetic.drain();
            if (nodes.length > 0) {
                writer.arithmetic(nodes);
            } else {
                int body = mostUrgent();
                if (body < 0) return;
                nodes = ready.get(body).drain();
                urgency[body] = 0;
                writer.calls(flow.bodies.get(body), nodes);
            }
            for (int node : nodes) release(node);
        }
    }

    /** Counts each node's reads and readers. */
    private int[] markNeeded(int[] results) {
        Ints needed = new Ints();
        for (int result : results) {
            if (flow.kinds.get(result) != Dataflow.GIVEN) mark(flow.owner(result), needed);
        }
        for (int i = 0; i < needed.size(); i++) {
            int node = needed.get(i);
            listReads(node);
            waiting[node] = read.size();
            while (read.size() > 0) {
                firstReaders[read.last()]++;
                mark(read.pop(), needed);
            }
        }
        return needed.toArray();
    }

    private void mark(int node, Ints needed) {
        if (heights[node] > 0) return;
        heights[node] = 1;
        needed.add(node);
    }

    private void listReads(int node) {
        int first = flow.firsts.get(node);
        if (!flow.isSum(node)) {
            int count = flow.bodies.get(flow.kinds.get(node)).inputs.size();
            for (int k = 0; k < count; k++) list(flow.reads.get(first + k));
            return;
        }
        list(flow.starts.get(node));
        for (int term = first; term >= 0; term = flow.nexts.get(term)) {
            list(flow.lefts.get(term));
            list(flow.rights.get(term));
        }
    }

    private void list(int value) {
        if (flow.kinds.get(value) != Dataflow.GIVEN) read.add(flow.owner(value));
    }

    private void release(int node) {
        for (int k = firstReaders[node]; k < firstReaders[node + 1]; k++) {
            if (--waiting[readers[k]] == 0) enqueue(readers[k]);
        }
    }

    private void enqueue(int node) {
        int kind = flow.kinds.get(node);
        if (flow.isSum(node) || flow.bodies.get(kind).isArithmetic) {
            arithmetic.add(node);
        } else {
            ready.get(kind).add(node);
            urgency[kind] = Math.max(urgency[kind], heights[node]);
        }
    }

    private int mostUrgent() {
        int best = -1;
        for (int body = 0; body < urgency.length; body++) {
            if (urgency[body] > (best < 0 ? 0 : urgency[best])) best = body;
        }
        return best;
    }
}
