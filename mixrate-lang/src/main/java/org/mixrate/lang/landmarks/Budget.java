package org.mixrate.lang.landmarks;

/** The work that a search may take. It counts operations, each weighted as about a nanosecond, so no result depends on the machine. */
final class Budget {
    private final double most;

    private double work;
    private boolean exhausted;

    private Budget(double most) {
        this.most = most;
    }

    static Budget forSearch() {
        return new Budget(6e9);
    }

    /** A {@link LongSum} is probed at thousands of points, and may have 150,000 nodes. */
    static Budget forSums() {
        return new Budget(2e10);
    }

    /** Whether some search was left out for want of it. */
    boolean isExhausted() {
        return exhausted;
    }

    /** Whether so much is left. If not, the caller leaves its search out. */
    boolean allows(double operations) {
        boolean enough = work + operations <= most;
        exhausted |= !enough;
        return enough;
    }

    void spend(double operations) {
        work += operations;
    }
}
