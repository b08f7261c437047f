package org.mixrate.cli.line;

import java.util.Optional;
import org.mixrate.result.Estimate;

/** Counts the contraction factors in a table that are below 1 by more than their error, and finds the largest. */
final class ContractionCounts {
    private final String noun;
    private int rows;
    private int missing;
    private int contracting;
    private int borderline;
    private int worstRow;
    private double worst = Double.NEGATIVE_INFINITY;

    /** A tally of rows that are each one {@code noun}. */
    ContractionCounts(String noun) {
        this.noun = noun;
    }

    void add(Optional<Estimate> factor) {
        if (factor.isEmpty()) {
            missing++;
        } else {
            double value = factor.get().value();
            if (Math.abs(value - 1) <= factor.get().error()) borderline++;
            else if (value < 1) contracting++;
            if (value > worst) {
                worst = value;
                worstRow = rows;
            }
        }
        rows++;
    }

    boolean isBlank() {
        return missing == rows;
    }

    int worstRow() {
        return worstRow;
    }

    int contracting() {
        return contracting;
    }

    /** Sentences on the rows that could not be judged, each after a space. */
    String caveats() {
        return (borderline > 0 ? " It is too close to call at " + share(borderline) + "." : "")
                + (missing > 0 ? " There is no figure at " + share(missing) + "." : "");
    }

    private String share(int count) {
        return count + " of " + rows + " " + noun + (rows == 1 ? "" : "s");
    }
}
