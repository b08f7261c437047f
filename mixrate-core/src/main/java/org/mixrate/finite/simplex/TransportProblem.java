package org.mixrate.finite.simplex;

/**
 * Masses to be moved, with equal totals up to rounding. Arrays may be longer than what is used of them.
 *
 * @param masses the positive supply of each source, and then the positive demand of each sink
 * @param massErrors for each of those, how far rounding may have moved it
 * @param costs by source and sink; finite and not negative
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
public record TransportProblem(int sources, int sinks, double[] masses, double[] massErrors, double[][] costs) {
    double largestCost() {
        double largestCost = 0;
        for (int source = 0; source < sources; source++) {
            for (int sink = 0; sink < sinks; sink++) {
                if (costs[source][sink] > largestCost) largestCost = costs[source][sink];
            }
        }
        return largestCost;
    }

    int nodes() {
        return sources + sinks;
    }
}
