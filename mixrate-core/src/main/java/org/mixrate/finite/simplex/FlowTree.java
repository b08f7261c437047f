package org.mixrate.finite.simplex;

import java.util.Arrays;

/**
 * The basis of the network simplex: a spanning tree with a flow along each arc, and potentials that fall by an arc's
 * cost along it. Each node holds the arc to its parent. Arcs without flow point toward the root, which rules out cycling
 * (Cunningham's strongly feasible trees).
 */
final class FlowTree {
    static final int NONE = -1;
    static final double EPSILON = 0x1p-53;
    private static final int MOST_SHIFTS = 512;

    final int[] parent;
    /** Whether the arc points to the parent. */
    final boolean[] up;

    final double[] cost;
    final double[] flow;
    final double[] potential;
    int root;

    /** The nodes form a ring in preorder, where a subtree runs from its top to its last node. */
    private final int[] next;

    private final int[] previous;
    private final int[] last;
    private final int[] size;
    private final int[] scratch;
    private int nodes;
    private double largestPotential;
    private int deepest;
    /** Each pivot shifts potentials, and adds to their rounding. */
    private int shifts;

    FlowTree(int capacity) {
        parent = new int[capacity];
        up = new boolean[capacity];
        cost = new double[capacity];
        flow = new double[capacity];
        potential = new double[capacity];
        next = new int[capacity];
        previous = new int[capacity];
        last = new int[capacity];
        size = new int[capacity];
        scratch = new int[capacity];
    }

    /** To make a tree, attach every node but one, and then {@link #build} it with that one as its root. */
    void attach(int node, int above, boolean pointsUp, double arcCost, double arcFlow) {
        parent[node] = above;
        up[node] = pointsUp;
        cost[node] = arcCost;
        flow[node] = arcFlow;
    }

    void build(int top, int count) {
        root = top;
        nodes = count;
        attach(root, NONE, true, 0, 0);
        Arrays.fill(size, 0, nodes, 0);
        size[root] = 1;
        link(root, root);
        for (int start = 0; start < nodes; start++) {
            int waiting = 0;
            for (int node = start; size[node] == 0; node = parent[node]) scratch[waiting++] = node;
            while (waiting > 0) {
                int node = scratch[--waiting];
                size[node] = 1;
                link(node, next[parent[node]]);
                link(parent[node], node);
            }
        }
        for (int node = 0; node < nodes; node++) last[node] = node;
        for (int node = previous[root]; node != root; node = previous[node]) {
            if (size[parent[node]] == 1) last[parent[node]] = last[node];
            size[parent[node]] += size[node];
        }
        refresh();
    }

    private void link(int before, int after) {
        next[before] = after;
        previous[after] = before;
    }

    /** In the ring, a node comes after its parent. */
    int after(int node) {
        return next[node];
    }

    int before(int node) {
        return previous[node];
    }

    /** Computes the potentials afresh. */
    void refresh() {
        int[] depth = scratch;
        depth[root] = 0;
        potential[root] = 0;
        largestPotential = 0;
        deepest = 0;
        shifts = 0;
        for (int node = next[root]; node != root; node = next[node]) {
            depth[node] = depth[parent[node]] + 1;
            potential[node] = potential[parent[node]] + (up[node] ? cost[node] : -cost[node]);
            if (Math.abs(potential[node]) > largestPotential) largestPotential = Math.abs(potential[node]);
            if (depth[node] > deepest) deepest = depth[node];
        }
    }

    /** Whether no pivot has come since {@link #refresh}. */
    boolean isFresh() {
        return shifts == 0;
    }

    /** The unit of rounding in a potential. */
    double roundingUnit() {
        return EPSILON * largestPotential;
    }

    /** An arc whose potentials fall by this much more than its cost is truly worth entering. */
    double roundingError() {
        return 2 * (deepest + 2 * shifts + 2) * roundingUnit();
    }

    /** Sends flow round the cycle that this arc closes, until another arc has no flow and leaves the basis. */
    void pivot(int tail, int head, double arcCost) {
        int leaving = NONE;
        boolean onHeadSide = false;
        double push = Double.POSITIVE_INFINITY;
        int apex = apex(tail, head);
        // Of the arcs whose flows reach 0 together, the last one round the cycle from the apex leaves.
        for (int node = tail; node != apex; node = parent[node]) {
            if (up[node] && flow[node] < push) {
                push = flow[node];
                leaving = node;
            }
        }
        for (int node = head; node != apex; node = parent[node]) {
            if (!up[node] && flow[node] <= push) {
                push = flow[node];
                leaving = node;
                onHeadSide = true;
            }
        }
        if (push > 0) {
            for (int node = tail; node != apex; node = parent[node]) flow[node] += up[node] ? -push : push;
            for (int node = head; node != apex; node = parent[node]) flow[node] += up[node] ? push : -push;
        }
        int top = onHeadSide ? head : tail;
        int above = onHeadSide ? tail : head;
        int moved = size[leaving];
        for (int node = parent[leaving]; node != apex; node = parent[node]) size[node] -= moved;
        for (int node = above; node != apex; node = parent[node]) size[node] += moved;
        double gain = potential[tail] - potential[head] - arcCost;
        rethread(top, above, leaving);
        exchange(top, above, !onHeadSide, arcCost, push, leaving);
        shift(top, onHeadSide ? gain : -gain);
    }

    private int apex(int one, int other) {
        while (one != other) {
            if (size[one] < size[other]) one = parent[one];
            else other = parent[other];
        }
        return one;
    }

    /** Moves the leaving arc's subtree in the ring to follow {@code above}, in its preorder from the new top. */
    private void rethread(int top, int above, int leaving) {
        int oldEnd = last[leaving];
        int preceding = previous[leaving];
        int following = next[oldEnd];
        for (int node = parent[leaving]; node != NONE && last[node] == oldEnd; node = parent[node])
            last[node] = preceding;

        int end = last[top];
        int beforeChild = previous[top];
        int afterChild = next[end];
        for (int child = top; child != leaving; child = parent[child]) {
            // The parent's subtree less this child's is what lies before the child's, and what lies after.
            int node = parent[child];
            int beforeNode = previous[node];
            link(end, node);
            end = beforeChild;
            if (last[node] != last[child]) {
                link(end, afterChild);
                end = last[node];
                afterChild = next[end];
            }
            beforeChild = beforeNode;
        }
        int moved = size[leaving];
        for (int node = top, gone = 0; ; node = parent[node]) {
            int own = size[node];
            size[node] = moved - gone;
            last[node] = end;
            gone = own;
            if (node == leaving) break;
        }
        link(preceding, following);
        link(end, next[above]);
        link(above, top);
        for (int node = above; node != NONE && last[node] == above; node = parent[node]) last[node] = end;
    }

    /** Raises a subtree's potentials or, if they are fewer, lowers all others. Two walks at once hide their latency. */
    private void shift(int top, double rise) {
        if (++shifts == MOST_SHIFTS) {
            refresh();
            return;
        }
        boolean inside = 2 * size[top] <= nodes;
        int count = inside ? size[top] : nodes - size[top];
        int forward = inside ? top : next[last[top]];
        int backward = inside ? last[top] : previous[top];
        double change = inside ? rise : -rise;
        for (; count > 1; count -= 2) {
            potential[forward] += change;
            potential[backward] += change;
            forward = next[forward];
            backward = previous[backward];
        }
        if (count == 1) potential[forward] += change;
        largestPotential = Math.max(largestPotential, Math.abs(potential[forward]) + Math.abs(rise));
    }

    /** Attaches a node by a new arc, and reverses its path up to the node whose arc leaves. */
    private void exchange(int node, int above, boolean pointsUp, double arcCost, double arcFlow, int leaving) {
        while (true) {
            int oldParent = parent[node];
            boolean oldUp = up[node];
            double oldCost = cost[node];
            double oldFlow = flow[node];
            attach(node, above, pointsUp, arcCost, arcFlow);
            if (node == leaving) return;
            above = node;
            node = oldParent;
            pointsUp = !oldUp;
            arcCost = oldCost;
            arcFlow = oldFlow;
        }
    }

    double totalCost() {
        double total = 0;
        for (int node = 0; node < nodes; node++) total += flow[node] * cost[node];
        return total;
    }
}
