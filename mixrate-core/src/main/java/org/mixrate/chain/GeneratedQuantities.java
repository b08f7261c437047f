package org.mixrate.chain;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.Reason;

/**
 * What a model works out from each draw, without bearing on its density: Stan's generated quantities. They are a function
 * of the coordinates and of some independent standard normal scores, from which the random ones are made. Safe to share.
 */
public interface GeneratedQuantities {

    /** A check of a run examines at most so many. */
    int MOST_CHECKED = 2000;

    static GeneratedQuantities none() {
        return new NothingGenerated(Optional.empty());
    }

    /** None, with a note that says why. */
    static GeneratedQuantities skipped(Reason note) {
        return new NothingGenerated(Optional.of(note));
    }

    /** In CmdStan's order. */
    List<String> names();

    /** The note, if the model has quantities that cannot be worked out. */
    default Optional<Reason> note() {
        return Optional.empty();
    }

    int scores();

    /** Whether the quantity of this name depends on a score. */
    boolean isRandom(String name);

    /** The scores on which it depends, in ascending order. */
    int[] scoresOf(String name);

    /** Those of these names, in this order. They take the same scores, and may cost less. */
    GeneratedQuantities only(List<String> names);

    /** The inputs are the coordinates and then the scores, as {@code [row][lane]}. A lane that fails gets NaN throughout. */
    void fill(int lanes, double[][] inputs, double[][] values);

    /** Why they fail at these inputs, as a clause with the line at fault. */
    Optional<String> fault(double[] inputs);

    /** The inputs at some points, each with the scores of the random stream that has its key. */
    default double[][] inputs(int lanes, double[][] x, IntToLongFunction keys) {
        Streams streams = new Streams(lanes);
        Arrays.setAll(streams.states, keys);
        double[][] scores = new double[scores()][lanes];
        streams.normals(lanes, scores);
        return Stream.concat(Stream.of(x), Stream.of(scores)).toArray(double[][]::new);
    }

    /** The smallest variables, each whole, that have at most so many values together. */
    default GeneratedQuantities within(long most) {
        if (names().size() <= most) return this;
        Map<String, Integer> sizes = new LinkedHashMap<>();
        for (String name : names()) sizes.merge(variable(name), 1, Integer::sum);
        Set<String> kept = new HashSet<>();
        long total = 0;
        for (Map.Entry<String, Integer> size :
                sizes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
            total += size.getValue();
            if (total <= most) kept.add(size.getKey());
        }
        return only(
                names().stream().filter(name -> kept.contains(variable(name))).toList());
    }

    /** A name without its indices. */
    static String variable(String name) {
        return name.split("\\[", 2)[0];
    }
}
