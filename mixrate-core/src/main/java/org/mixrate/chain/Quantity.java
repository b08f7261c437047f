package org.mixrate.chain;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A function of a draw in R^d, whose mean is to be estimated.
 *
 * @param names some of a model's {@link Model#outputs}, or of a sweep's coordinates
 * @param function of the values of {@code names}, in that order; called from several threads
 */
public record Quantity(String text, List<String> names, ToDoubleFunction<double[]> function) {
    public Quantity {
        names = List.copyOf(names);
    }

    /** One output, such as {@code tau}. */
    public static Quantity named(String name) {
        return new Quantity(name, List.of(name), values -> values[0]);
    }

    @Override
    public String toString() {
        return text;
    }
}
