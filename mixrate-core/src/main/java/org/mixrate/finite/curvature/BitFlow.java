package org.mixrate.finite.curvature;

import java.util.Arrays;

/**
 * A maximum flow in a bipartite network with supplies, demands and uncapacitated arcs, by shortest augmenting paths
 * (Edmonds and Karp). The sources adjacent to a sink are a bit set, which is computed only when a search reaches that
 * sink. Not thread-safe.
 */
final class BitFlow {
    private static final int NONE = FlowLists.NONE;
    /** Ordering so few sinks costs more than the searches that it saves. */
    private static final int FEW = 10;
    /** The most longs kept of the sinks' sets. */
    private static final int REMEMBERED = 1 << 21;

    /** Fills the set at this offset with the sources that have an arc to a sink. */
    @FunctionalInterface
    interface Arcs {
        void into(int sink, long[] sets, int offset);
    }

    private final Arcs arcs;
    private final FlowLists shipments;
    private final double[] supply;
    private final double[] demand;
    private int words;
    private int sinks;
    /** The sources that have supply left. */
    private final long[] withSupply;
    /** Whether a sink is known to have no adjacent source with supply left. Supplies never grow. */
    private final boolean[] exhausted;

    /** The sets of as many sinks as fit, and which sink has each slot. */
    private long[] rows = new long[0];

    private final int[] slotOwner;
    private int slotMask;

    /** What a failed search has reached stays reached, since no later path can lead out of it. */
    private final long[] deadSources;

    private final long[] reachedSources;
    private final boolean[] reachedSinks;
    private final long[] fresh;
    private final int[] queue;
    private int queued;
    /** The sink from which a search came to each, and to which that one would give up sources. */
    private final int[] via;

    private final int[] ranks = new int[32];

    /** For up to so many sources, and as many sinks. */
    BitFlow(int capacity, Arcs arcs) {
        this.arcs = arcs;
        shipments = new FlowLists(capacity);
        supply = new double[capacity];
        demand = new double[capacity];
        exhausted = new boolean[capacity];
        slotOwner = new int[capacity];
        reachedSinks = new boolean[capacity];
        queue = new int[capacity];
        via = new int[capacity];
        int longs = capacity / Long.SIZE + 1;
        withSupply = new long[longs];
        deadSources = new long[longs];
        reachedSources = new long[longs];
        fresh = new long[longs];
    }

    /** Starts a problem whose sources supply these masses times the scale. */
    void supply(double[] masses, int sources, double scale) {
        words = (sources + Long.SIZE - 1) / Long.SIZE;
        for (int source = 0; source < sources; source++) supply[source] = masses[source] * scale;
        for (int i = 0; i < words; i++) withSupply[i] = -1L;
        withSupply[words - 1] = -1L >>> -sources;
        shipments.clear(words);
        sinks = 0;
    }

    /** Takes up to this mass from a source, and gives what it lacked. */
    double cancel(int source, double mass) {
        double taken = least(supply[source], mass);
        supply[source] -= taken;
        if (supply[source] == 0) withSupply[source >>> 6] &= ~(1L << source);
        return mass - taken;
    }

    int addSink(double mass) {
        demand[sinks] = mass;
        shipments.open(sinks);
        return sinks++;
    }

    /** Raises the flow to a maximum for the present arcs, and gives the rise. */
    double augment() {
        for (int i = 0; i < words; i++) deadSources[i] = 0;
        int slots = Integer.highestOneBit(Math.min(2 * sinks + 1, REMEMBERED / words + 1));
        if (rows.length < slots * words) rows = new long[slots * words];
        slotMask = slots - 1;
        for (int sink = 0; sink < sinks; sink++) {
            reachedSinks[sink] = false;
            exhausted[sink] = false;
            slotOwner[sink] = NONE;
            queue[sink] = sink;
        }
        if (sinks > FEW) orderByChoice();
        double rise = 0;
        for (int i = 0; i < sinks; i++) {
            int sink = queue[i];
            if (demand[sink] == 0) continue;
            double taken = fill(sink, demand[sink]);
            demand[sink] -= taken;
            rise += taken;
        }
        for (int sink = 0; sink < sinks; sink++) {
            while (demand[sink] > 0 && !reachedSinks[sink]) rise += search(sink);
        }
        return rise;
    }

    /** Queues the sinks with the fewest sources with supply first, by a counting sort that is coarse for large counts. */
    private void orderByChoice() {
        int[] choices = via;
        Arrays.fill(ranks, 0);
        for (int sink = 0; sink < sinks; sink++) {
            int count = 0;
            if (demand[sink] > 0) {
                for (int i = 0, row = row(sink); i < words; i++) count += Long.bitCount(rows[row + i] & withSupply[i]);
            }
            choices[sink] =
                    Math.min(Math.min(count, 8 + Integer.SIZE - Integer.numberOfLeadingZeros(count)), ranks.length - 2);
            ranks[choices[sink] + 1]++;
        }
        for (int i = 1; i < ranks.length; i++) ranks[i] += ranks[i - 1];
        for (int sink = 0; sink < sinks; sink++) queue[ranks[choices[sink]]++] = sink;
    }

    /** After {@link #augment}: the sinks that are short or could give way to one that is, and all their sources. */
    void cut(long[] sourcesOut, boolean[] sinksOut) {
        for (int i = 0; i < words; i++) sourcesOut[i] = deadSources[i];
        for (int sink = 0; sink < sinks; sink++) sinksOut[sink] = reachedSinks[sink];
    }

    /** Where the sink's set starts in {@link #rows}, until another is asked for. */
    private int row(int sink) {
        int slot = sink & slotMask;
        if (slotOwner[slot] != sink) arcs.into(sink, rows, slot * words);
        slotOwner[slot] = sink;
        return slot * words;
    }

    /** Ships up to this mass to a sink from its sources with supply, and gives how much it was. */
    private double fill(int sink, double wanted) {
        int row = row(sink);
        double rest = wanted;
        for (int i = 0; i < words; i++) {
            for (long bits = rows[row + i] & withSupply[i]; bits != 0; bits &= bits - 1) {
                int source = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
                double lack = cancel(source, rest);
                shipments.add(source, sink, rest - lack);
                rest = lack;
                if (rest == 0) return wanted;
            }
        }
        exhausted[sink] = true;
        return wanted - rest;
    }

    /** Looks for a path from a sink that is short to a source with supply, and gives the mass that it carries. */
    private double search(int start) {
        for (int i = 0; i < words; i++) reachedSources[i] = deadSources[i];
        reachedSinks[start] = true;
        queue[0] = start;
        queued = 1;
        for (int head = 0; head < queued; head++) {
            int end = expand(queue[head]);
            if (end == NONE) continue;
            for (int i = 0; i < queued; i++) reachedSinks[queue[i]] = false;
            return divert(start, end);
        }
        for (int i = 0; i < words; i++) deadSources[i] = reachedSources[i];
        return 0;
    }

    /** Queues the sinks that this one's sources ship to, up to the first that has a source with supply, which it gives. */
    private int expand(int from) {
        for (int i = 0, row = row(from); i < words; i++) {
            fresh[i] = rows[row + i] & shipments.shipping[i] & ~reachedSources[i];
            reachedSources[i] |= rows[row + i];
        }
        for (int i = 0; i < words; i++) {
            for (long bits = fresh[i]; bits != 0; bits &= bits - 1) {
                int source = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
                for (int at = shipments.firstOfSource(source); at != NONE; at = shipments.nextOfSource[at]) {
                    int sink = shipments.sink[at];
                    if (reachedSinks[sink] || shipments.mass[at] == 0) continue;
                    reachedSinks[sink] = true;
                    via[sink] = from;
                    queue[queued++] = sink;
                    if (!exhausted[sink] && hasSupply(sink)) return sink;
                }
            }
        }
        return NONE;
    }

    private boolean hasSupply(int sink) {
        for (int i = 0, row = row(sink); i < words; i++) {
            if ((rows[row + i] & withSupply[i]) != 0) return true;
        }
        exhausted[sink] = true;
        return false;
    }

    /** Each sink of the path gives up as many sources as it can at once. One at a time, a hub would take quadratic time. */
    private double divert(int start, int end) {
        double room = demand[start];
        for (int sink = end; sink != start; sink = via[sink]) room = handOver(sink, room, false);
        double mass = fill(end, room);
        for (int sink = end; sink != start; sink = via[sink]) handOver(sink, mass, true);
        demand[start] -= mass;
        return mass;
    }

    /** How much, up to a limit, a sink gets from sources of the sink before it. That mass may also be moved there. */
    private double handOver(int sink, double limit, boolean moving) {
        int row = row(via[sink]);
        double total = 0;
        for (int at = shipments.firstOfSink(sink); at != NONE; at = shipments.nextOfSink[at]) {
            int source = shipments.source[at];
            double mass = shipments.mass[at];
            if ((rows[row + (source >>> 6)] & 1L << source) == 0 || mass == 0) continue;
            boolean last = total + mass >= limit;
            if (moving) {
                double part = total + mass > limit ? least(mass, limit - total) : mass;
                shipments.mass[at] -= part;
                shipments.add(source, via[sink], part);
            }
            if (last) return limit;
            total += mass;
        }
        return total;
    }

    /** Math.min is slower, for the sake of NaN and −0. */
    private static double least(double a, double b) {
        return a < b ? a : b;
    }
}
