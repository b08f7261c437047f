package org.mixrate.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The exact figures of a chain with few states, by pushing laws forward.
 *
 * @param coordinates as {@code [coordinate][state]}, with whole values from 0 on
 */
@SuppressWarnings("ArrayRecordComponent")
record FiniteOracle(UnaryOperator<double[]> step, double[][] coordinates) {
    private static final int STEPS = 4000;

    /** By the power method on a signed measure of mass 0. */
    double rate() {
        double[] signed = new Random(1).doubles(coordinates[0].length).toArray();
        double growth = 0;
        for (int n = 0; n < STEPS; n++) {
            signed = Statistics.less(signed, Statistics.mean(signed));
            signed = step.apply(Matrices.unit(signed));
            if (2 * n >= STEPS) growth += Math.log(Matrices.norm(signed));
        }
        return Math.exp(growth * 2 / STEPS);
    }

    /**
     * From a state, the step from which the coordinates' own distances, in their units, are within 0.1 when they are
     * combined in this way. Their sum bounds the distance of the whole state from below.
     */
    long burnin(int start, DoubleBinaryOperator combine) {
        List<double[]> laws = new ArrayList<>(List.of(Lanes.with(new double[coordinates[0].length], start, 1)));
        for (int n = 0; n < STEPS; n++) laws.add(step.apply(laws.get(n)));
        int steps = STEPS / 2;
        while (steps > 0 && distance(laws.get(steps - 1), laws.get(STEPS), combine) <= 0.1) steps--;
        return steps;
    }

    private double distance(double[] law, double[] target, DoubleBinaryOperator combine) {
        double all = 0;
        for (double[] values : coordinates) {
            double[] gaps = new double[(int) Vectors.largest(values) + 1];
            for (int state = 0; state < law.length; state++) gaps[(int) values[state]] += law[state] - target[state];
            Arrays.parallelPrefix(gaps, Double::sum);
            double mean = Matrices.dot(values, target);
            double sd = Math.sqrt(Matrices.dot(Vectors.map(values, x -> (x - mean) * (x - mean)), target));
            all = combine.applyAsDouble(all, Arrays.stream(gaps).map(Math::abs).sum() / Math.max(0.5, sd));
        }
        return all;
    }
}
