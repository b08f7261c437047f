package org.mixrate.chain.finite;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The number x that stands for each state in a formula and in a table of draws: its name if the names are all different
 * numbers, and else its place from 1. Immutable.
 */
public final class StateNumbers {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    private final double[] numbers;
    private final double[] ascending;
    private final int[] order;
    private final boolean named;

    public StateNumbers(FiniteChain chain) {
        double[] read = Vectors.of(
                chain.states(), name -> NUMBER.matcher(name).matches() ? Double.parseDouble(name) + 0.0 : Double.NaN);
        named = Matrices.isFinite(read) && new DoubleList().addAll(read).toSortedSet().length == read.length;
        numbers = named
                ? read
                : IntStream.rangeClosed(1, read.length).asDoubleStream().toArray();
        order = Statistics.order(numbers);
        ascending = Arrays.stream(order).mapToDouble(state -> numbers[state]).toArray();
    }

    /** Whether they are the names, and not the places. */
    public boolean areNames() {
        return named;
    }

    public double of(int state) {
        return numbers[state];
    }

    /** The state that x stands for, which must be one of the numbers. */
    public int state(double x) {
        return order[Arrays.binarySearch(ascending, x)];
    }

    /** The quantile function of x, given the probability of each state. */
    public DoubleUnaryOperator quantile(List<Double> law) {
        double[] below = new double[order.length];
        for (int i = 1; i < below.length; i++) below[i] = below[i - 1] + law.get(order[i - 1]);
        double total = below[below.length - 1] + law.get(order[below.length - 1]);
        return probability -> ascending[DoubleList.rank(below, probability * total) - 1];
    }
}
