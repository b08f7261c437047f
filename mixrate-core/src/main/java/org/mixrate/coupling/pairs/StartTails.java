package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.Start;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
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

    private StartTails() {}

    /** Of the coordinates. */
    static Optional<Reason> fault(Start start) {
        return start instanceof Start.Each each && isTooHeavy(Vectors.map(SCORES, each.law()::atScore))
                ? Optional.of(PairsReason.START_TOO_HEAVY.of(start, "the distance"))
                : Optional.empty();
    }

    /** Of the coordinates and of these functions, which are read along each axis and along the diagonal. */
    static Optional<Reason> fault(Start start, Observables functions, SpaceKernel kernel, Budget budget) {
        if (!(start instanceof Start.Each each)) return Optional.empty();
        return fault(start)
                .or(() -> IntStream.rangeClosed(0, kernel.dimension())
                        .mapToObj(axis -> functions.at(line(each, kernel, axis), kernel, budget))
                        .flatMapToInt(
                                values -> IntStream.range(0, values.length).filter(j -> isTooHeavy(values[j])))
                        .mapToObj(j -> PairsReason.START_TOO_HEAVY.of(
                                start, functions.names().get(j)))
                        .findFirst());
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
