package org.mixrate.chain;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The cases that a written update tells apart, as functions of a point: the state, followed by the normal scores of the
 * draws. It serves one thread.
 *
 * @param outcomes each way in which a comparison or a discrete draw can go, together with the conditions that lead to
 *     it. A margin is positive exactly where its outcome occurs, and grows on the way there. Some may be impossible
 * @param margins gives those of all the outcomes at once
 * @param peaks the logs of terms that may be negligible except in a small region, such as a component of a mixture
 */
public record Branches(List<Margin> outcomes, Function<double[], double[]> margins, List<Margin> peaks) {
    /** Those of a smooth update. */
    public static final Branches NONE = new Branches(List.of(), point -> new double[0], List.of());

    /** One function of a point. */
    public interface Margin extends ToDoubleFunction<double[]> {
        /** The line of the program that it comes from. */
        int line();

        /** The entries of a point that it depends on, in ascending order. */
        int[] inputs();

        /** The operations in one evaluation. */
        int cost();
    }
}
