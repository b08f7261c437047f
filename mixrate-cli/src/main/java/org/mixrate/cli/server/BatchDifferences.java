package org.mixrate.cli.server;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Derivatives of a client's function along a direction, by central differences for a whole batch at once. */
final class BatchDifferences {
    /** The cube root of the rounding error, which balances it against that of a central difference. */
    private static final double NUDGE = 6e-6;

    /** Where the two one-sided differences agree to this share, the central one is right to about its square. */
    private static final double STRAIGHT = 1e-3;

    /** A function that bends within the spacing gets a finer one, down to a scale of 10⁻⁷ of the larger of 1 and |x|. */
    private static final double SHRINKING = 32;

    private static final int SPACINGS = 4;

    private BatchDifferences() {}

    /**
     * Fills {@code slope} with the derivative of the function's last rows, as many as it has.
     *
     * @param noisy whether to begin with a wider spacing, as {@link RoundingErrors#isNoisy} calls for
     * @param direction moves the first rows of x
     * @param centre those rows of the function at x
     */
    static void along(
            ClientFunction function,
            boolean noisy,
            int lanes,
            double[][] x,
            double[][] direction,
            double[][] centre,
            double[][] slope) {
        double[] spacing = new double[lanes];
        for (int i = 0; i < lanes; i++) {
            double length = Matrices.norm(Lanes.column(direction, i));
            double size = Matrices.norm(Arrays.copyOf(Lanes.column(x, i), direction.length));
            spacing[i] = length > 0 ? (noisy ? SHRINKING : 1) * NUDGE * Math.max(1, size) / length : 1;
        }
        int[] open = IntStream.range(0, lanes).toArray();
        for (int attempt = 0; attempt < SPACINGS && open.length > 0; attempt++) {
            double[][] ahead = shifted(function, open, x, direction, spacing, 1, slope.length);
            double[][] behind = shifted(function, open, x, direction, spacing, -1, slope.length);
            int left = 0;
            for (int j = 0; j < open.length; j++) {
                int i = open[j];
                double rise = 0;
                double bend = 0;
                for (int k = 0; k < slope.length; k++) {
                    rise += Math.abs(ahead[k][j] - behind[k][j]);
                    bend += Math.abs(ahead[k][j] - 2 * centre[k][i] + behind[k][j]);
                }
                // A finer spacing that shows no change has only fallen below the rounding.
                boolean straight = bend <= STRAIGHT * rise && (attempt == 0 || rise > 0);
                for (int k = 0; k < slope.length && (straight || attempt == 0); k++)
                    slope[k][i] = (ahead[k][j] - behind[k][j]) / (2 * spacing[i]);
                spacing[i] /= SHRINKING;
                if (!straight && Double.isFinite(centre[0][i])) open[left++] = i;
            }
            open = Arrays.copyOf(open, left);
        }
    }

    private static double[][] shifted(
            ClientFunction function,
            int[] lanes,
            double[][] x,
            double[][] direction,
            double[] spacing,
            int side,
            int rows) {
        double[][] moved = Matrices.pick(x, lanes);
        for (int k = 0; k < direction.length; k++) {
            for (int j = 0; j < lanes.length; j++) moved[k][j] += side * spacing[lanes[j]] * direction[k][lanes[j]];
        }
        double[][] values = function.at(moved);
        return Arrays.copyOfRange(values, values.length - rows, values.length);
    }
}
