package org.mixrate.cli.server;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.mixrate.chain.Moves;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Finds the mistakes in a client's function that would give a wrong answer without any error. */
final class FunctionChecks {
    static final int POINTS = 4;

    /** A function is checked again at these batches, by which chains have left their starts for the target's mass. */
    static final Set<Long> RECHECKED = Set.of(64L, 512L, 4096L);

    /** Rounding may depend on a batch's width. Larger relative changes do not come from it; a matter of judgement. */
    private static final double REPEATABLE = 1e-6;

    /** A gradient may be off by this share, as one from a solver of differential equations is; a matter of judgement. */
    private static final double GRADIENT_ERROR = 1e-4;

    /** The differences' own error is taken to be at most so many times the signs of it. */
    private static final double MARGIN = 10;

    /** The spacings of central differences, relative to the larger of 1 and |x|. The middle one gives the estimate. */
    private static final double[] SPACINGS = {1e-4, 1e-6, 1e-8};

    /** Those for a noisy function, whose differences across the finer ones would rule out no gradient. */
    private static final double[] WIDE_SPACINGS = {1e-2, 1e-3, 1e-4};

    /** Farther out the spacings can step over a density's features. */
    private static final double FARTHEST = 1e3;

    /** The coordinates that are checked at a point. */
    private static final int MOST_COORDINATES = 1000;

    private FunctionChecks() {}

    /** Fixed points, uniform on (−2, 2) as Stan's starts are. */
    static double[][] probes(int rows, int points) {
        Streams streams = Streams.of(0);
        double[][] x = new double[rows][points];
        for (double[] row : x) Arrays.setAll(row, lane -> 4 * streams.uniform(0) - 2);
        return x;
    }

    /** Refuses a function that draws random numbers of its own, or in which a point affects the others of its batch. */
    static void requirePure(ClientFunction function, double[][] x) {
        double[][] first = function.at(x);
        // The points change places, and the first stands in for one of them.
        int count = x[0].length;
        int[] others = IntStream.range(0, count)
                .map(i -> i == 0 ? count - 1 : i == count - 1 ? 0 : i - 1)
                .toArray();
        double[][] again = function.at(Matrices.pick(x, others));
        for (int i = 0; i < others.length; i++) {
            double[] before = Lanes.column(first, others[i]);
            double size = Arrays.stream(before)
                    .filter(Double::isFinite)
                    .map(Math::abs)
                    .max()
                    .orElse(0);
            for (int row = 0; row < before.length; row++) {
                if (Math.abs(again[row][i] - before[row]) > REPEATABLE * size) {
                    throw function.refusal("gave " + Numbers.text(before[row], 6) + " and then "
                            + Numbers.text(again[row][i], 6) + " for the same point. Each row of its result must depend"
                            + " only on that row of its arguments: look for a sum over the wrong axis, or for random"
                            + " numbers of its own");
                }
            }
        }
    }

    /** Refuses a gradient that disagrees with differences of the log density at this point. */
    static void requireGradient(ClientFunction density, double[] point, List<String> labels, boolean noisy) {
        if (!Arrays.stream(point).allMatch(value -> Math.abs(value) <= FARTHEST)) return;
        double[] centre = Lanes.column(density.at(Lanes.single(point)), 0);
        if (!Double.isFinite(centre[0])) return;
        int stride = (point.length + MOST_COORDINATES - 1) / MOST_COORDINATES;
        double[] spacings = noisy ? WIDE_SPACINGS : SPACINGS;
        int each = 2 * spacings.length;
        int perBatch = Moves.LANES / each * stride;
        for (int from = 0; from < point.length; from += perBatch) {
            int count = (Math.min(perBatch, point.length - from) + stride - 1) / stride;
            double[][] x = Lanes.repeated(point, count * each);
            for (int lane = 0; lane < count * each; lane++) {
                int k = from + lane / each * stride;
                x[k][lane] += (lane % 2 == 0 ? 1 : -1) * scaled(spacings, point[k])[lane % each / 2];
            }
            double[] values = density.at(x)[0];
            for (int j = 0; j < count; j++) {
                int k = from + j * stride;
                double[] around = Arrays.copyOfRange(values, j * each, (j + 1) * each);
                OptionalDouble slope = contradiction(scaled(spacings, point[k]), centre[0], centre[1 + k], around);
                if (slope.isEmpty()) continue;
                throw density.refusal("gives a gradient that disagrees with differences of its log density: along "
                        + labels.get(k) + ", at " + labels.get(k) + " = " + Numbers.text(point[k], 4)
                        + ", it gives " + Numbers.text(centre[1 + k], 6) + " and the differences give "
                        + Numbers.text(slope.getAsDouble(), 6));
            }
        }
    }

    private static double[] scaled(double[] spacings, double x) {
        return Vectors.of(spacings.length, s -> spacings[s] * Math.max(1, Math.abs(x)));
    }

    /**
     * The slope by differences, if it rules out the one claimed. Truncation and noise show in the spread among the
     * spacings, and a kink in the gap between the forward and the backward difference.
     */
    private static OptionalDouble contradiction(double[] spacings, double centre, double claimed, double[] around) {
        if (!Matrices.isFinite(around)) return OptionalDouble.empty();
        double[] slopes = Vectors.of(spacings.length, s -> (around[2 * s] - around[2 * s + 1]) / (2 * spacings[s]));
        double slope = slopes[1];
        double spread = Math.max(Math.abs(slopes[0] - slope), Math.abs(slopes[2] - slope));
        double kink = Math.abs(around[2] - 2 * centre + around[3]) / spacings[1];
        double rounding = Math.ulp(Math.max(1, Math.abs(centre))) / spacings[1];
        double allowed = MARGIN * (spread + kink + rounding) + GRADIENT_ERROR * Math.abs(slope);
        return Math.abs(claimed - slope) <= allowed ? OptionalDouble.empty() : OptionalDouble.of(slope);
    }
}
