package org.mixrate.lang.landmarks;

/**
 * The work that a search may take. It counts operations, weighted to take about a nanosecond each, so that no result
 * depends on the machine.
 */
final class SearchBudget {

    /** Some seconds, chosen by judgement. A search that needs more reports its landmarks as incomplete. */
    private static final double FOR_SEARCH = 6e9;

    /** More, since a {@link LongSum} is evaluated at thousands of points and may have 150,000 nodes. */
    private static final double FOR_SUMS = 2e10;

    private final double most;

    private double work;
    private boolean exhausted;

    private SearchBudget(double most) {
        this.most = most;
    }

    static SearchBudget forSearch() {
        return new SearchBudget(FOR_SEARCH);
    }

    static SearchBudget forSums() {
        return new SearchBudget(FOR_SUMS);
    }

    /** Whether some search was skipped because too little was left. */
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
