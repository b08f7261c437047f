package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.DoubleFunction;
import org.mixrate.cli.plot.PlotValue;
import org.mixrate.math.Numbers;
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;

/** A piece of a report. Data views write it in full; views for people round it. */
public sealed interface Value permits Value.Scalar, Value.Series, Value.Code, Fields, Table {
    /** A figure that does not exist. */
    Figure MISSING = new Figure(Double.NaN, value -> "none");

    /** What fits in a cell of a table. */
    sealed interface Scalar extends Value {
        /** As a person reads it. */
        String text();

        default boolean isText() {
            return this instanceof Words || this instanceof Name;
        }
    }

    /** A number and the way it is rounded for a person. Data views leave it out unless it is finite. */
    record Figure(double value, DoubleFunction<String> rounding) implements Scalar, PlotValue {
        @Override
        public String text() {
            return rounding.apply(value);
        }
    }

    record Count(long value) implements Scalar {
        @Override
        public String text() {
            return Long.toString(value);
        }
    }

    record Truth(boolean value) implements Scalar {
        @Override
        public String text() {
            return value ? "yes" : "no";
        }
    }

    record Words(String text) implements Scalar {}

    /** A user's name for a state. Unlike our own words it may look like a formula to a spreadsheet. */
    record Name(String text) implements Scalar {}

    /** The stable code of a reason. It is no scalar, so that no table shows it and only the JSON has it. */
    record Code(Reason reason) implements Value {}

    record Series(List<? extends Value> items) implements Value {}

    /** A number that the user gave, or that has no error. */
    static Figure exact(double value) {
        return new Figure(value, Numbers::text);
    }

    static Figure exact(OptionalDouble value) {
        return figure(value, Numbers::text);
    }

    static Figure figure(OptionalDouble value, DoubleFunction<String> rounding) {
        return value.isPresent() ? new Figure(value.getAsDouble(), rounding) : MISSING;
    }

    static Scalar count(OptionalLong count) {
        return count.isPresent() ? new Count(count.getAsLong()) : MISSING;
    }

    static Figure estimate(Optional<Estimate> estimate) {
        if (estimate.isEmpty()) return MISSING;
        double error = estimate.get().error();
        return new Figure(estimate.get().value(), value -> Digits.estimate(value, error));
    }

    static Figure error(Optional<Estimate> estimate) {
        return estimate.isPresent() ? new Figure(estimate.get().error(), Digits::error) : MISSING;
    }

    /** To three digits, which is about what a simulation gives. */
    static Figure rough(double value) {
        return Double.isNaN(value) ? MISSING : new Figure(value, figure -> Numbers.text(figure, 3));
    }

    /** A function's value, whose only error is rounding. */
    static Figure evaluated(double value) {
        return new Figure(value, figure -> Numbers.text(figure, 10));
    }

    /** A number of steps, which may be beyond the whole numbers of a double. */
    static Scalar steps(double steps) {
        return steps <= Digits.LARGEST_COUNT ? new Count((long) steps) : exact(steps);
    }

    static Scalar words(Optional<?> thing) {
        return thing.isPresent() ? new Words(thing.get().toString()) : MISSING;
    }

    static Series names(List<String> names) {
        return new Series(names.stream().map(Name::new).toList());
    }

    static Series numbers(List<Double> values) {
        List<Value> figures = new ArrayList<>();
        for (double value : values) figures.add(exact(value));
        return new Series(figures);
    }

    static Value ends(Optional<Interval> interval) {
        return interval.isPresent()
                ? numbers(List.of(interval.get().lower(), interval.get().upper()))
                : MISSING;
    }

    /** NOT_GEOMETRIC as {@code not-geometric}. */
    static Words name(Enum<?> constant) {
        return new Words(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
}
