package org.mixrate.coupling.moments;

import java.util.Optional;
import org.mixrate.math.Numbers;

/**
 * Why a moment of a function cannot be given.
 *
 * @param order the lowest such moment: 1 for the mean, 2 for the variance
 * @param index α, where the function exceeds y with a chance of about y^−α; it is read for a tail and for draws
 */
public record MissingMoment(int order, Cause cause, double index) {
    /** How that was found. */
    public enum Cause {
        /** The moment's integral diverges far out. */
        TAIL,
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
        return index <= 2 + TailIndex.MARGIN
                ? Optional.of(new MissingMoment(index <= 1 + TailIndex.MARGIN ? 1 : 2, cause, index))
                : Optional.empty();
    }

    /** The one with the lower order, and else the first. */
    public static Optional<MissingMoment> lower(Optional<MissingMoment> first, Optional<MissingMoment> second) {
        return first.isEmpty() || (second.isPresent() && second.get().order < first.get().order) ? second : first;
    }

    /** As a clause that can follow "because". */
    public String clause(String name) {
        String moment = order == 1 ? "mean" : "standard deviation";
        String power = Numbers.text(Math.max(0, Math.rint(100 * index) / 100), 2);
        return switch (cause) {
            case TAIL ->
                "the tail of " + name + " falls off only like a power, with the index " + power + ", so that it has no "
                        + moment;
            case POLE -> name + " has a pole where the density is not zero, so that it has no " + moment;
            case DRAWS ->
                "the tail of " + name + " falls off like a power, with an index that may be as low as " + power
                        + ", so that it may have no " + moment;
            case UNSEEN ->
                "much of the " + moment + " of " + name + " comes from values too rare for the run to have seen";
            case FAMILY -> "other elements of the same array have no " + moment + ", and " + name + " was not examined";
        };
    }
}
