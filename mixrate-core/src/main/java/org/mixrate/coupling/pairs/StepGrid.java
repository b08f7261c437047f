package org.mixrate.coupling.pairs;

/** The steps at which a curve is kept: every one up to 1,024, and then 128 for each doubling. */
public final class StepGrid {
    private static final int DENSE_BITS = 10;
    private static final int OCTAVE_BITS = 7;

    private StepGrid() {}

    /** The index of a step; −1 if it is not kept. */
    static int indexOf(long step) {
        if (step <= 1 << DENSE_BITS) return (int) step;
        int bits = 63 - Long.numberOfLeadingZeros(step);
        int shift = bits - OCTAVE_BITS;
        if (Long.numberOfTrailingZeros(step) < shift) return -1;
        return (1 << DENSE_BITS) + ((bits - DENSE_BITS - 1) << OCTAVE_BITS) + (int) (step >> shift);
    }

    public static long stepOf(int index) {
        if (index <= 1 << DENSE_BITS) return index;
        int beyond = index - (1 << DENSE_BITS);
        long leading = (1L << OCTAVE_BITS) + beyond % (1 << OCTAVE_BITS);
        return leading << (beyond / (1 << OCTAVE_BITS) + DENSE_BITS - OCTAVE_BITS);
    }
}
