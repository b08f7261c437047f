package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.Reason;

/**
 * Finds a random start whose distance no simulation can bound. The limits of a mean over pairs rest on its variance, so most of
 * that must come from starts that some pair has. From a Cauchy start the true distance is infinite, though every pair meets.
 */
final class StartTails {
    /** Normal scores, out to a chance of 10⁻¹⁵. */
    private static final double[] SCORES = Vectors.of(65, i -> i / 4.0 - 8);

    /** One start in about 10,000 lies beyond this score on each side. */
    private static final double SEEN = 3.7;

    private static final int STEPS = 3;

    private StartTails() {}

    /** Of the coordinates. */
    static Optional<Reason> fault(Start start, SpaceKernel kernel) {
        if (!(start instanceof Start.Each each)) return Optional.empty();
        boolean heavy = isTooHeavy(Vectors.map(SCORES, each.law()::atScore))
                || kernel.sweep()
                        .filter(sweep -> lines(each, kernel)
                                .flatMap(x -> stepped(sweep, x))
                                .flatMap(Arrays::stream)
                                .anyMatch(StartTails::isTooHeavy))
                        .isPresent();
        return heavy ? Optional.of(PairsReason.START_TOO_HEAVY.of(start, "the distance")) : Optional.empty();
    }

    /** Of the coordinates and of these functions. */
    static Optional<Reason> fault(Start start, Observables functions, SpaceKernel kernel, Budget budget) {
        if (!(start instanceof Start.Each each)) return Optional.empty();
        return fault(start, kernel)
                .or(() -> lines(each, kernel)
                        .flatMap(x -> Stream.concat(
                                Stream.<double[][]>of(x),
                                kernel.sweep().stream().flatMap(sweep -> stepped(sweep, x))))
                        .map(x -> functions.at(x, kernel, budget))
                        .flatMapToInt(
                                values -> IntStream.range(0, values.length).filter(j -> isTooHeavy(values[j])))
                        .mapToObj(j -> PairsReason.START_TOO_HEAVY.of(
                                start, functions.names().get(j)))
                        .findFirst());
    }

    /** The same points after each of the first steps, all with the same draws. A precision near 0 makes the next state huge. */
    private static Stream<double[][]> stepped(Sweep sweep, double[][] x) {
        Streams streams = Streams.of(0);
        Sweep.Evaluator evaluator = sweep.evaluator(SCORES.length);
        List<double[][]> states = new ArrayList<>(List.<double[][]>of(x));
        try {
            while (states.size() <= STEPS) {
                double[][] noise = new double[sweep.draws()][];
                Arrays.setAll(noise, j -> Vectors.filled(SCORES.length, streams.normal(0)));
                double[][] next = new double[x.length][SCORES.length];
                evaluator.step(SCORES.length, states.get(states.size() - 1), noise, next);
                states.add(next);
            }
        } catch (InputException noState) {
            // No chain need ever start there, so that is no fault of the program.
            return states.stream().skip(1);
        }
        return states.stream().skip(1);
    }

    /** Starts along each axis, and along the diagonal. */
    private static Stream<double[][]> lines(Start.Each start, SpaceKernel kernel) {
        return IntStream.rangeClosed(0, kernel.dimension()).mapToObj(axis -> line(start, kernel, axis));
    }

    /** The axis after the last is the diagonal, on which the scores have the same length in all. */
    private static double[][] line(Start.Each start, SpaceKernel kernel, int axis) {
        int d = kernel.dimension();
        double[] moving = Vectors.map(SCORES, z -> start.law().atScore(axis < d ? z : z / Math.sqrt(d)));
        double[][] x = Lanes.repeated(Vectors.filled(d, start.law().atScore(0)), SCORES.length);
        for (int k = 0; k < d; k++) {
            int own = k;
            if (axis == k || axis == d) x[k] = moving.clone();
            if (kernel.isInteger(k)) Arrays.setAll(x[k], i -> kernel.reflect(own, x[own][i]));
        }
        return x;
    }

    /** A value that is not a number belongs to no start, and is drawn again. A function that levels off, as an indicator does, has no tail. */
    private static boolean isTooHeavy(double[] values) {
        double[] parts = new double[2];
        for (int i = 0; i < SCORES.length; i++) {
            double size = Math.abs(values[i] - values[SCORES.length / 2]);
            if (Double.isNaN(size)) continue;
            parts[Math.abs(SCORES[i]) > SEEN ? 1 : 0] += size * size * Math.exp(-SCORES[i] * SCORES[i] / 2);
        }
        int last = values.length - 1;
        return parts[1] > parts[0]
                && (values[0] != values[1] || values[last] != values[last - 1] || Double.isInfinite(parts[1]));
    }
}
