package org.mixrate.lang.value;

import org.mixrate.math.Numbers;

/** Counts the work of one run of a program, and refuses too much. A step takes some tens of nanoseconds. */
public final class StepCounter {
    private static final long MOST = 200_000_000;
    private static final int ELEMENTS_PER_STEP = 8;

    private long taken;

    /** For statements, operators, and elements that are worked out one by one. */
    public void take(long steps) {
        taken += steps;
        if (taken > MOST) {
            throw StanError.mistake(
                    "the program runs too long, or a loop does not end",
                    "The limit is " + Numbers.count(MOST) + " steps for one run.");
        }
    }

    public long taken() {
        return taken;
    }

    /** For elements that are only copied or looked at. */
    public void move(long elements) {
        take(1 + elements / ELEMENTS_PER_STEP);
    }
}
