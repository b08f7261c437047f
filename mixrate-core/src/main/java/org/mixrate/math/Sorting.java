package org.mixrate.math;

/** A stable sort of indices by their values, in the order of {@link Double#compare}. */
final class Sorting {
    /** Fewer values than this are quicker to insert one by one. */
    private static final int FEW = 48;

    private static final int DIGITS = 256;

    private Sorting() {}

    /** By radix, a byte at a time from the lowest, which has no branch to mispredict. */
    static int[] order(double[] values) {
        long[] keys = new long[values.length];
        int[] order = new int[values.length];
        for (int i = 0; i < keys.length; i++) {
            long bits = Double.doubleToLongBits(values[i]);
            keys[i] = bits ^ (bits >> 63 | Long.MIN_VALUE);
            order[i] = i;
        }
        if (keys.length < FEW) {
            insert(keys, order);
            return order;
        }
        int[] spare = new int[order.length];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            int[] dealt = spare;
            deal(keys, shift, order, dealt);
            spare = order;
            order = dealt;
        }
        return order;
    }

    private static void insert(long[] keys, int[] order) {
        for (int i = 1; i < keys.length; i++) {
            int j = i;
            for (; j > 0 && Long.compareUnsigned(keys[order[j - 1]], keys[i]) > 0; j--) order[j] = order[j - 1];
            order[j] = i;
        }
    }

    private static void deal(long[] keys, int shift, int[] from, int[] into) {
        int[] starts = new int[DIGITS + 1];
        for (long key : keys) starts[1 + ((int) (key >>> shift) & (DIGITS - 1))]++;
        for (int digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (int index : from) into[starts[(int) (keys[index] >>> shift) & (DIGITS - 1)]++] = index;
    }
}
