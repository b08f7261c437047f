package org.mixrate.chain;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * A function of the state, whose mean is to be estimated.
 *
 * @param function called from one thread at a time
 * @param landmarks where it jumps, or has a kink or a narrow feature
 */
public record Observable(String text, DoubleUnaryOperator function, Landmarks landmarks) {
    /** The state itself. */
    public static final Observable STATE =
            new Observable("x", x -> x, new Landmarks(List.of(), List.of(), true, false));

    /** A plain function. Name the points where it jumps, in ascending order, or the analysis may not converge. */
    public static Observable of(DoubleUnaryOperator function, Double... jumps) {
        return new Observable("a Java function", function, new Landmarks(List.of(), List.of(jumps), true, false));
    }

    @Override
    public String toString() {
        return text;
    }
}
