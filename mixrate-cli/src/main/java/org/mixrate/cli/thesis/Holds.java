package org.mixrate.cli.thesis;

import java.util.List;
import java.util.Optional;
import org.mixrate.result.Estimate;

/** Whether the computed values bear a claim out. */
enum Holds {
    YES,
    NO,
    /** For some of the cases that it covers, and not for others. */
    PARTLY,
    /** A value is missing, or too inexact to tell. */
    UNDECIDED;

    /** Values whose errors overlap count as equal only if those errors are below this. */
    static final double RESOLUTION = 1e-4;

    /** Whether one value is strictly below another. */
    static Holds below(Optional<Estimate> lower, Optional<Estimate> upper) {
        if (lower.isEmpty() || upper.isEmpty()) return UNDECIDED;
        double gap = upper.get().value() - lower.get().value();
        double error = lower.get().error() + upper.get().error();
        if (gap > error) return YES;
        return gap < -error || error < RESOLUTION ? NO : UNDECIDED;
    }

    static Holds forAll(List<Holds> cases) {
        if (cases.contains(YES) && cases.contains(NO)) return PARTLY;
        return cases.contains(UNDECIDED) ? UNDECIDED : cases.get(0);
    }

    Holds negated() {
        return this == YES ? NO : this == NO ? YES : this;
    }
}
