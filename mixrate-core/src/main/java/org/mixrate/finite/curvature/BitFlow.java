package org.mixrate.finite.curvature;

import java.util.Arrays;

/**
 * A maximum flow from sources to sinks along arcs without capacities, by shortest augmenting paths. The sources of a sink
 * are a set of bits, which is asked for only when a search gets there. It serves one thread.
 */
final class BitFlow {
    private static final int NONE = -1;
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
    private int words;
    private int sinks;
    private double[] supply = new double[0];
    private double[] demand = new double[0];
    /** The sources that have supply left, and those that have shipped any. */
    private long[] stocked = new long[0];

    private long[] shipping = new long[0];

    /** The sets of as many sinks as fit, and which sink has each slot. */
    private long[] rows = new long[0];

    private int[] slotOwner = new int[0];
    private int slotMask;
    /** Whether a sink is known to have no stocked source. Stock never returns. */
    private boolean[] dry = new boolean[0];

    /** Each source's shipments, as a linked list. */
    private int[] firstShipment = new int[0];

    private int[] nextShipment = new int[64];
    private int[] shippedTo = new int[64];
    private double[] shipped = new double[64];
    private int shipments;

    /** What a failed search has reached stays reached, since no later path can lead out of it. */
    private long[] reachedSources = new long[0];

    private long[] deadSources = new long[0];
    private long[] fresh = new long[0];
    private boolean[] reachedSinks = new boolean[0];
    private int[] queue = new int[0];
    private int queued;
    private final int[] ranks = new int[32];
    /** A search came to a sink by this shipment, of this source, which it would divert to that sink. */
    private int[] viaShipment = new int[0];

    private int[] viaSource = new int[0];
    private int[] viaSink = new int[0];

    BitFlow(Arcs arcs) {
        this.arcs = arcs;
    }

    /** Starts a problem whose sources supply these masses times the scale, and that has no more sinks than sources. */
    void supply(double[] masses, int sources, double scale) {
        if (supply.length < sources) grow(2 * sources);
        words = (sources + Long.SIZE - 1) / Long.SIZE;
        for (int source = 0; source < sources; source++) supply[source] = masses[source] * scale;
        for (int i = 0; i < words; i++) {
            stocked[i] = -1L;
            shipping[i] = 0;
        }
        stocked[words - 1] = -1L >>> -sources;
        sinks = 0;
        shipments = 0;
    }

    private void grow(int size) {
        supply = new double[size];
        demand = new double[size];
        firstShipment = new int[size];
        reachedSinks = new boolean[size];
        queue = new int[size];
        viaShipment = new int[size];
        viaSource = new int[size];
        viaSink = new int[size];
        int longs = size / Long.SIZE + 1;
        stocked = new long[longs];
        shipping = new long[longs];
        fresh = new long[longs];
        dry = new boolean[size];
        slotOwner = new int[size];
        reachedSources = new long[longs];
        deadSources = new long[longs];
    }

    /** Takes up to this mass from a source, and gives what it lacked. */
    double cancel(int source, double mass) {
        double taken = least(supply[source], mass);
        supply[source] -= taken;
        if (supply[source] == 0) stocked[source >>> 6] &= ~(1L << source);
        return mass - taken;
    }

    int addSink(double mass) {
        demand[sinks] = mass;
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
            dry[sink] = false;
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

    /** Queues the sinks with the fewest stocked sources first, by a counting sort. */
    private void orderByChoice() {
        int[] choices = viaSource;
        Arrays.fill(ranks, 0);
        for (int sink = 0; sink < sinks; sink++) {
            int count = 0;
            if (demand[sink] > 0) {
                for (int i = 0, row = row(sink); i < words; i++) count += Long.bitCount(rows[row + i] & stocked[i]);
            }
            choices[sink] = Math.min(count, ranks.length - 2);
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

    /** Ships up to this mass to a sink from its stocked sources, and gives how much it was. */
    private double fill(int sink, double wanted) {
        int row = row(sink);
        double rest = wanted;
        for (int i = 0; i < words; i++) {
            for (long bits = rows[row + i] & stocked[i]; bits != 0; bits &= bits - 1) {
                int source = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
                double lack = cancel(source, rest);
                ship(source, sink, rest - lack);
                rest = lack;
                if (rest == 0) return wanted;
            }
        }
        dry[sink] = true;
        return wanted - rest;
    }

    private void ship(int source, int sink, double mass) {
        if (shipments == shipped.length) {
            nextShipment = Arrays.copyOf(nextShipment, 2 * shipments);
            shippedTo = Arrays.copyOf(shippedTo, 2 * shipments);
            shipped = Arrays.copyOf(shipped, 2 * shipments);
        }
        int first = (shipping[source >>> 6] & 1L << source) == 0 ? NONE : firstShipment[source];
        for (int shipment = first; shipment != NONE; shipment = nextShipment[shipment]) {
            if (shippedTo[shipment] == sink) {
                shipped[shipment] += mass;
                return;
            }
        }
        shipping[source >>> 6] |= 1L << source;
        nextShipment[shipments] = first;
        shippedTo[shipments] = sink;
        shipped[shipments] = mass;
        firstShipment[source] = shipments++;
    }

    /** Looks for a path from a sink that is short to a stocked source, and gives the mass that it carries. */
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

    /** Queues the sinks that this one's sources ship to, up to the first that has a stocked source, which it gives. */
    private int expand(int from) {
        for (int i = 0, row = row(from); i < words; i++) {
            fresh[i] = rows[row + i] & shipping[i] & ~reachedSources[i];
            reachedSources[i] |= rows[row + i];
        }
        for (int i = 0; i < words; i++) {
            for (long bits = fresh[i]; bits != 0; bits &= bits - 1) {
                int source = i * Long.SIZE + Long.numberOfTrailingZeros(bits);
                for (int shipment = firstShipment[source]; shipment != NONE; shipment = nextShipment[shipment]) {
                    int sink = shippedTo[shipment];
                    if (reachedSinks[sink] || shipped[shipment] == 0) continue;
                    reachedSinks[sink] = true;
                    viaShipment[sink] = shipment;
                    viaSource[sink] = source;
                    viaSink[sink] = from;
                    queue[queued++] = sink;
                    if (!dry[sink] && hasStock(sink)) return sink;
                }
            }
        }
        return NONE;
    }

    private boolean hasStock(int sink) {
        for (int i = 0, row = row(sink); i < words; i++) {
            if ((rows[row + i] & stocked[i]) != 0) return true;
        }
        dry[sink] = true;
        return false;
    }

    private double divert(int start, int end) {
        double room = demand[start];
        for (int sink = end; sink != start; sink = viaSink[sink]) room = least(room, shipped[viaShipment[sink]]);
        double mass = fill(end, room);
        for (int sink = end; sink != start; sink = viaSink[sink]) {
            shipped[viaShipment[sink]] -= mass;
            ship(viaSource[sink], viaSink[sink], mass);
        }
        demand[start] -= mass;
        return mass;
    }

    /** Math.min is slower, for the sake of NaN and −0. */
    private static double least(double a, double b) {
        return a < b ? a : b;
    }
}
