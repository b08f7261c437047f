package org.mixrate.finite.transport;

/**
 * Masses to be moved, with equal totals up to rounding. Arrays may be longer than what is used of them.
 *
 * @param masses the positive supply of each source, and then the positive demand of each sink
 * @param doubts for each of those, how far rounding may have moved it
 * @param costs by source and sink; finite and not negative
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record Problem(int sources, int sinks, double[] masses, double[] doubts, double[][] costs) {
    public int nodes() {
        return sources + sinks;
    }
}
