package org.mixrate.line.weight;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.math.SplineSpace;

/**
 * A positive kernel Q such that Q g ≤ ρ g implies |Kⁿ u| ≤ ρⁿ G for all |u| ≤ g and all n, with an envelope G ≥ g. The
 * defaults are those of Q = |K|, for which G = g.
 */
public interface Majorant {
    /** |K| itself. */
    static Majorant of(OneStepLaws steps) {
        return (weight, tolerance, margin) -> {
            Accuracy accuracy = new Accuracy(tolerance, weight);
            return new Rows(
                    steps,
                    x -> Arrays.stream(steps.kernel().at(x, accuracy))
                            .map(stepLaw -> new Row(stepLaw, stepLaw.variation(accuracy)))
                            .toList());
        };
    }

    /** Q(x, ·): the rejection atom of a step, and the rest. */
    record Row(OneStepLaw stepLaw, Variation moves) {}

    /** The rows of Q, from a function that computes one batch of them. */
    record Rows(OneStepLaws steps, Function<double[], List<Row>> batch) {
        <T> List<T> read(double[] x, Function<Row, T> reading) {
            return steps.inBatches(
                    x, points -> batch.apply(points).stream().map(reading).toList());
        }
    }

    /** Q, accurate under a weight, with any discretisation error in it multiplied by a {@code margin} of at least 1. */
    Rows under(LogWeight weight, double tolerance, double margin);

    /** Whether a search may refine the weight at x. */
    default boolean mayRefine(double x) {
        return true;
    }

    /** G. */
    default LogWeight envelope(LogWeight weight) {
        return weight;
    }

    /** The highest power of K that Q rests on. */
    default long steps() {
        return 1;
    }

    /** Q supports no smaller ρ than this, so none is sought. */
    default double leastRate() {
        return 0;
    }

    /** The space in which a weight is sought, given the usual one. */
    default SplineSpace space(SplineSpace usual) {
        return usual;
    }

    /** The points at which a search constrains the weight, given the usual ones. */
    default double[] searchPoints(double[] usual) {
        return usual;
    }

    /** The mesh whose cells a check samples, given that of the weight. */
    default double[] checkEdges(double[] usual) {
        return usual;
    }

    /** A check takes Q g / g at x to be at least this. */
    default double leastValue(double x) {
        return 0;
    }
}
