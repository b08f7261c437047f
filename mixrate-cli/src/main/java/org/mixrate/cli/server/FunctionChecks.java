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

    /** Farther out the spacings can step over a density's features. */
    private static final double FARTHEST = 1e3;

    /** The coordinates that are checked at a point. */
    private static final int MOST_COORDINATES = 1000;

    /** This relative spacing is above the rounding of single precision, and its fourth power below that of double. */
    private static final double NOISE_SPACING = 1.2345e-6;

    /** Rounding gives a fourth difference of about 2·10⁻⁷ of the value in single precision, and 10⁻¹⁵ in double. */
    private static final double MOST_NOISE = 1e-9;

    /** So many points in a row give four fourth differences. */
    private static final int NOISE_POINTS = 8;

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

    /**
     * Refuses a function that rounds as single precision does at every point, whatever the type of its result. Its
     * differences would be mostly noise. A kink or a jump lies at no more than one of the points.
     *
     * @param moved the first rows of x, along which differences will be taken
     * @param checked the first rows of the result
     */
    static void requireDoublePrecision(ClientFunction function, double[][] x, int moved, int checked) {
        double[][] lines = Matrices.pick(
                x,
                IntStream.range(0, POINTS * NOISE_POINTS)
                        .map(i -> i / NOISE_POINTS)
                        .toArray());
        for (int k = 0; k < moved; k++) {
            for (int i = 0; i < lines[k].length; i++) lines[k][i] *= 1 + NOISE_SPACING * (i % NOISE_POINTS);
        }
        double[][] values = function.at(lines);
        for (int row = 0; row < checked; row++) {
            double[] own = values[row];
            double[] noise = IntStream.range(0, POINTS)
                    .mapToDouble(j -> noise(Arrays.copyOfRange(own, j * NOISE_POINTS, (j + 1) * NOISE_POINTS)))
                    .filter(Double::isFinite)
                    .toArray();
            double least = Arrays.stream(noise).min().orElse(0);
            if (least > MOST_NOISE && noise.length > 1) {
                throw function.refusal("has rounding errors of about " + Numbers.text(least, 1) + " of its values,"
                        + " and must compute in double precision throughout: look for a step in float32");
            }
        }
    }

    /** The largest fourth difference, as a share of the larger of 1 and the first value. */
    private static double noise(double[] f) {
        double most = 0;
        for (int i = 4; i < f.length; i++)
            most = Math.max(most, Math.abs(f[i] - 4 * f[i - 1] + 6 * f[i - 2] - 4 * f[i - 3] + f[i - 4]));
        return most / Math.max(1, Math.abs(f[0]));
    }

    /** Refuses a gradient that disagrees with differences of the log density at this point. */
    static void requireGradient(ClientFunction density, double[] point, List<String> labels) {
        if (!Arrays.stream(point).allMatch(value -> Math.abs(value) <= FARTHEST)) return;
        double[] centre = Lanes.column(density.at(Lanes.single(point)), 0);
        if (!Double.isFinite(centre[0])) return;
        int stride = (point.length + MOST_COORDINATES - 1) / MOST_COORDINATES;
        int each = 2 * SPACINGS.length;
        int perBatch = Moves.LANES / each * stride;
        for (int from = 0; from < point.length; from += perBatch) {
            int count = (Math.min(perBatch, point.length - from) + stride - 1) / stride;
            double[][] x = Lanes.repeated(point, count * each);
            for (int lane = 0; lane < count * each; lane++) {
                int k = from + lane / each * stride;
                x[k][lane] += (lane % 2 == 0 ? 1 : -1) * spacing(point[k], lane % each / 2);
            }
            double[] values = density.at(x)[0];
            for (int j = 0; j < count; j++) {
                int k = from + j * stride;
                double[] around = Arrays.copyOfRange(values, j * each, (j + 1) * each);
                OptionalDouble slope = contradiction(point[k], centre[0], centre[1 + k], around);
                if (slope.isEmpty()) continue;
                throw density.refusal("gives a gradient that disagrees with differences of its log density: along "
                        + labels.get(k) + ", at " + labels.get(k) + " = " + Numbers.text(point[k], 4)
                        + ", it gives " + Numbers.text(centre[1 + k], 6) + " and the differences give "
                        + Numbers.text(slope.getAsDouble(), 6));
            }
        }
    }

    private static double spacing(double x, int which) {
        return SPACINGS[which] * Math.max(1, Math.abs(x));
    }

    /**
     * The slope by differences, if it rules out the one claimed. Truncation and noise show in the spread among the
     * spacings, and a kink in the gap between the forward and the backward difference.
     */
    private static OptionalDouble contradiction(double x, double centre, double claimed, double[] around) {
        if (!Matrices.isFinite(around)) return OptionalDouble.empty();
        double[] slopes = Vectors.of(SPACINGS.length, s -> (around[2 * s] - around[2 * s + 1]) / (2 * spacing(x, s)));
        double slope = slopes[1];
        double spread = Math.max(Math.abs(slopes[0] - slope), Math.abs(slopes[2] - slope));
        double kink = Math.abs(around[2] - 2 * centre + around[3]) / spacing(x, 1);
        double rounding = Math.ulp(Math.max(1, Math.abs(centre))) / spacing(x, 1);
        double allowed = MARGIN * (spread + kink + rounding) + GRADIENT_ERROR * Math.abs(slope);
        return Math.abs(claimed - slope) <= allowed ? OptionalDouble.empty() : OptionalDouble.of(slope);
    }
}
