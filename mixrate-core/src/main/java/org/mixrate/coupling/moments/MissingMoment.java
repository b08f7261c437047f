package org.mixrate.coupling.moments;

import java.util.Optional;
import org.mixrate.reason.MomentReason;
import org.mixrate.reason.Reason;

/**
 * Why a moment of a function cannot be given.
 *
 * @param order the lowest such moment: 1 for the mean, 2 for the variance
 * @param index α, where the function exceeds y with a chance of about y^−α; it is read for a tail and for draws
 */
public record MissingMoment(int order, Cause cause, double index) {
    /** An index within this of a moment's order counts as reaching it. It is a margin for the errors of slopes and widths. */
    public static final double MARGIN = 0.05;

    /** How that was found. */
    public enum Cause {
        /** The moment's integral diverges far out. */
        TAIL,
        /** It may diverge far out, where the tail could not be followed to a steady power. */
        UNSTEADY,
        /** It diverges where the function is infinite. */
        POLE,
        /** The farthest draws follow a tail for which it may diverge. */
        DRAWS,
        /** Much of it comes from values larger than any that the run saw. */
        UNSEEN,
        /** It was not examined, and is lacking for another element of the same array. */
        FAMILY
    }

    /** For a tail or pole with this index; empty if that leaves a variance. */
    public static Optional<MissingMoment> of(Cause cause, double index) {
        return rulesOut(index, 2)
                ? Optional.of(new MissingMoment(rulesOut(index, 1) ? 1 : 2, cause, index))
                : Optional.empty();
    }

    /** Whether a tail with this index has no moment of this order. */
    static boolean rulesOut(double index, int order) {
        return index <= order + MARGIN;
    }

    /** The one with the lower order, and else the first. */
    public static Optional<MissingMoment> lower(Optional<MissingMoment> first, Optional<MissingMoment> second) {
        return first.isEmpty() || (second.isPresent() && second.get().order < first.get().order) ? second : first;
    }

    /** The same, said of the function with this name. */
    public Reason reason(String name) {
        double shown = Math.max(0, Math.rint(100 * index) / 100);
        return switch (cause) {
            case TAIL -> MomentReason.MOMENT_DIVERGES_IN_TAIL.of(name, shown, order);
            case UNSTEADY -> MomentReason.MOMENT_DOUBTED_IN_TAIL.of(name, order);
            case POLE -> MomentReason.MOMENT_DIVERGES_AT_POLE.of(name, order);
            case DRAWS -> MomentReason.MOMENT_DOUBTED_BY_DRAWS.of(name, shown, order);
            case UNSEEN -> MomentReason.MOMENT_FROM_UNSEEN_VALUES.of(order, name);
            case FAMILY -> MomentReason.MOMENT_MISSING_IN_ARRAY.of(order, name);
        };
    }
}
