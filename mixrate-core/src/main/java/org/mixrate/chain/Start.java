package org.mixrate.chain;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.mixrate.math.Numbers;

/** Where a chain is started. */
public sealed interface Start {
    /**
     * On the line, the worse of the target's 0.1% and 99.9% quantiles. On R^d, Stan's: uniform on (−2, 2). For a finite
     * chain, the worst state.
     */
    Start DEFAULT = new FarQuantile();

    /** In R^d it sets every coordinate. */
    static Start at(double x) {
        return new Point(x);
    }

    /** A point of R^d. */
    static Start at(List<Double> x) {
        return x.size() == 1 ? new Point(x.get(0)) : new Vector(x);
    }

    /** In R^d, every coordinate drawn from the same law. */
    static Start eachFrom(Distribution law) {
        return new Each(law);
    }

    /** A draw from a law with the given density, which must lie within the chain's support. */
    static Start from(Target law) {
        return new Draw(law);
    }

    /** A state of a finite chain, by its name. */
    static Start state(String name) {
        return new State(name);
    }

    private static void requireFinite(double x) {
        if (!Double.isFinite(x)) throw new InputException("a point must be finite; got " + Numbers.text(x));
    }

    /** See {@link #state}. */
    record State(String name) implements Start {
        @Override
        public String toString() {
            return "state '" + name + "'";
        }
    }

    /** See {@link #DEFAULT}. */
    record FarQuantile() implements Start {}

    /** See {@link #at(double)}. */
    record Point(double x) implements Start {
        public Point {
            requireFinite(x);
        }

        @Override
        public String toString() {
            return Numbers.text(x);
        }
    }

    /** See {@link #at(List)}. */
    record Vector(List<Double> x) implements Start {
        public Vector {
            x = List.copyOf(x);
            x.forEach(Start::requireFinite);
        }

        @Override
        public String toString() {
            return x.stream().map(Numbers::text).collect(Collectors.joining(","));
        }
    }

    /** See {@link #eachFrom}. */
    record Each(Distribution law) implements Start {
        @Override
        public String toString() {
            return law.toString();
        }
    }

    /**
     * Initial values for only some of a model's parameters.
     *
     * @param completion makes starts from Stan's random ones, as {@code [coordinate][point]}. One that is not finite
     *     is drawn again
     */
    record Partial(String name, UnaryOperator<double[][]> completion) implements Start {
        @Override
        public String toString() {
            return name;
        }
    }

    /** See {@link #from}. */
    record Draw(Target law) implements Start {
        @Override
        public String toString() {
            return law.toString();
        }
    }
}
