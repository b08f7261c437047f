package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A tuple. An array of tuples is held as a tuple of arrays. */
public record Tuple(List<StanValue> members) implements StanValue {

    @Override
    public Shape shape() {
        throw StanError.mistake("a tuple cannot stand here", "Take one of its members, as in t.1.");
    }

    /** The values in order, with the members of each tuple in its place, at any depth. */
    public static List<StanValue> flatten(List<StanValue> values) {
        List<StanValue> flat = values;
        for (int k = values.size() - 1; k >= 0; k--) {
            if (!(values.get(k) instanceof Tuple tuple)) continue;
            flat = new ArrayList<>(flat);
            flat.remove(k);
            flat.addAll(k, flatten(tuple.members));
        }
        return flat;
    }

    /** A function of a value that is no tuple, or else of each member in order, at any depth. */
    public static StanValue map(StanValue value, UnaryOperator<StanValue> function) {
        if (!(value instanceof Tuple tuple)) return function.apply(value);
        return new Tuple(
                tuple.members.stream().map(member -> map(member, function)).toList());
    }

    /** A function of some values that are no tuples, or else of their first members, of their second, and so on. */
    public static StanValue zip(List<StanValue> values, Function<List<StanValue>, StanValue> function) {
        if (!(values.get(0) instanceof Tuple first)) return function.apply(values);
        int count = first.members.size();
        return new Tuple(IntStream.range(0, count)
                .mapToObj(k -> zip(
                        values.stream()
                                .map(value -> members(value, count).get(k))
                                .toList(),
                        function))
                .toList());
    }

    /** Those of a value that must be a tuple of so many. */
    public static List<StanValue> members(StanValue value, int count) {
        if (value instanceof Tuple tuple && tuple.members.size() == count) return tuple.members;
        throw StanError.mistake(
                "a tuple of " + count + " is due here, not "
                        + (value instanceof Tuple other ? "one of " + other.members.size() : value.shape()),
                "Check the types.");
    }
}
