package org.mixrate.cli.server;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;

/**
 * The rounding errors of a client's function, as its fourth differences show them. Each figure is the least over a few
 * points, since a kink or a jump lies at no more than one of them.
 */
final class RoundingErrors {
    /** This relative spacing is above the rounding of single precision, and its fourth power below that of double. */
    private static final double SPACING = 1.2345e-6;

    /** Across this one a number in single precision stays as it is, and one in double precision is rounded anew. */
    private static final double FINE_SPACING = 1.2345e-13;

    /** Rounding gives a fourth difference of about 2·10⁻⁷ of the value in single precision, and 10⁻¹⁵ in double. */
    private static final double QUIET = 1e-9;

    /** Such a fourth difference puts about 3·10⁻⁴ into a slope from the widest of the {@link BatchDifferences}. */
    private static final double MOST_IN_DIFFERENCES = 1e-6;

    /** An error in a log density is a relative one in the chance of acceptance. This limit is a matter of judgement. */
    private static final double MOST_IN_LOG_DENSITY = 1e-3;

    /** So many points in a row give four fourth differences. */
    private static final int IN_A_ROW = 8;

    private final ClientFunction function;
    private final double[][] values;
    private final double[][] fineValues;

    /** Moves the first rows of x, along which differences will be taken. */
    RoundingErrors(ClientFunction function, double[][] x, int moved) {
        this.function = function;
        values = function.at(lines(x, moved, SPACING));
        fineValues = isNoisy() ? function.at(lines(x, moved, FINE_SPACING)) : values;
    }

    private static double[][] lines(double[][] x, int moved, double spacing) {
        int[] points = IntStream.range(0, FunctionChecks.POINTS * IN_A_ROW)
                .map(i -> i / IN_A_ROW)
                .toArray();
        double[][] lines = Matrices.pick(x, points);
        for (int k = 0; k < moved; k++) {
            for (int i = 0; i < points.length; i++) lines[k][i] *= 1 + spacing * (i % IN_A_ROW);
        }
        return lines;
    }

    /** Whether some row has errors far above those of double precision, as cancellation leaves them. */
    boolean isNoisy() {
        return share() > 0;
    }

    /** The relative error of the noisiest row; 0 if all are quiet. A fourth difference has √70 times its terms' error. */
    double share() {
        return Arrays.stream(values)
                        .mapToDouble(row -> noise(row, true))
                        .filter(noise -> noise > QUIET)
                        .max()
                        .orElse(0)
                / Math.sqrt(70);
    }

    /**
     * Refuses a function whose rows, from this one on, are too noisy for differences. One that moves in steps, as single
     * precision does, is refused even if the steps are small here: over a fine spacing they can pass for a straight line.
     */
    void requireDifferentiable(int first, String meaning) {
        for (int row = first; row < values.length; row++) {
            if (isSingle(values[row])) throw refusal("1e-7 of its " + meaning);
            double noise = noise(values[row], true);
            boolean stepped = noise > QUIET && noise(fineValues[row], true) < noise / 1000;
            if (stepped || noise > MOST_IN_DIFFERENCES) throw refusal(Numbers.text(noise, 1) + " of its " + meaning);
        }
    }

    /**
     * Whether the values fill the 24 bits of single precision and no more, which shows even where its steps are too wide
     * for the differences to meet one. Counts, and constants of either sign, say nothing.
     */
    private static boolean isSingle(double[] f) {
        return Arrays.stream(f).allMatch(value -> (float) value == value)
                && Arrays.stream(f)
                                .filter(value -> value != Math.rint(value))
                                .filter(value -> Integer.numberOfTrailingZeros(Float.floatToIntBits((float) value)) < 4)
                                .map(Math::abs)
                                .distinct()
                                .count()
                        > 2;
    }

    /** Refuses a first row that is too noisy for a Metropolis test. */
    void requireLogDensity() {
        double noise = noise(values[0], false);
        if (noise(values[0], true) > QUIET && noise > MOST_IN_LOG_DENSITY)
            throw refusal(Numbers.text(noise, 1) + " in its log density");
    }

    private Fault refusal(String size) {
        return function.refusal("has rounding errors of about " + size + ", and must keep double precision: look for"
                + " a step in float32, large terms that cancel, a nearly singular matrix or a solver's tolerance");
    }

    /** The largest fourth difference at a point. A relative one is a share of the larger of 1 and the value. */
    private static double noise(double[] f, boolean relative) {
        double[] noise = new double[FunctionChecks.POINTS];
        for (int i = 0; i < f.length; i++) {
            if (i % IN_A_ROW < 4) continue;
            double fourth = Math.abs(f[i] - 4 * f[i - 1] + 6 * f[i - 2] - 4 * f[i - 3] + f[i - 4]);
            noise[i / IN_A_ROW] = Math.max(noise[i / IN_A_ROW], fourth / (relative ? Math.max(1, Math.abs(f[i])) : 1));
        }
        double[] finite = Arrays.stream(noise).filter(Double::isFinite).sorted().toArray();
        return finite.length > 1 ? finite[0] : 0;
    }
}
