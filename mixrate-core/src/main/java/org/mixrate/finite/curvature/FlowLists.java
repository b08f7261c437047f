package org.mixrate.finite.curvature;

import java.util.Arrays;

/** The flow from sources to sinks, as one linked list for each source and one for each sink. */
final class FlowLists {
    static final int NONE = -1;

    private final int[] firstOfSource;
    private final int[] firstOfSink;
    /** The sources that have a list. */
    final long[] shipping;

    int[] nextOfSource = new int[64];
    int[] nextOfSink = new int[64];
    int[] source = new int[64];
    int[] sink = new int[64];
    double[] mass = new double[64];
    private int size;

    /** For up to so many sources, and as many sinks. */
    FlowLists(int capacity) {
        firstOfSource = new int[capacity];
        firstOfSink = new int[capacity];
        shipping = new long[capacity / Long.SIZE + 1];
    }

    /** Empties the sources in so many words of bits. Each sink is then to be opened. */
    void clear(int words) {
        for (int i = 0; i < words; i++) shipping[i] = 0;
        size = 0;
    }

    void open(int to) {
        firstOfSink[to] = NONE;
    }

    int firstOfSource(int from) {
        return (shipping[from >>> 6] & 1L << from) == 0 ? NONE : firstOfSource[from];
    }

    int firstOfSink(int to) {
        return firstOfSink[to];
    }

    void add(int from, int to, double more) {
        int first = firstOfSource(from);
        for (int shipment = first; shipment != NONE; shipment = nextOfSource[shipment]) {
            if (sink[shipment] == to) {
                mass[shipment] += more;
                return;
            }
        }
        if (size == mass.length) grow();
        shipping[from >>> 6] |= 1L << from;
        nextOfSource[size] = first;
        nextOfSink[size] = firstOfSink[to];
        source[size] = from;
        sink[size] = to;
        mass[size] = more;
        firstOfSource[from] = size;
        firstOfSink[to] = size++;
    }

    private void grow() {
        nextOfSource = Arrays.copyOf(nextOfSource, 2 * size);
        nextOfSink = Arrays.copyOf(nextOfSink, 2 * size);
        source = Arrays.copyOf(source, 2 * size);
        sink = Arrays.copyOf(sink, 2 * size);
        mass = Arrays.copyOf(mass, 2 * size);
    }
}
