package org.mixrate.line.power;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * Bounds the series Σⱼ |d Aʲ L| / σʲ⁺¹ for row vectors d, from the powers A, A², A⁴, … Aᵐ. The terms with n ≤ j &lt; 2n
 * are at most |d Aⁿ| / σⁿ times the sum of the first n, so a residual d meets each power before its sign is dropped.
 */
final class MatrixPowers {
    /** The squaring ends once |Aᵐ| / σᵐ contracts by this factor. The rest of the series is then geometric. */
    private static final double CONTRACTION = 0.1;

    /** Each squaring doubles the relative rounding error, which is about 1e-7 after this many. */
    private static final int MOST_SQUARINGS = 30;

    private static final int PERRON_ITERATIONS = 10;

    /** Terms are summed one by one until atoms carry this share, or for 2 to this power. Both are by judgement. */
    private static final double FADED = 1e-3;

    private static final int MOST_EXACT_LEVELS = 7;

    /** Smaller entries are dropped, since subnormal products are slow. */
    private static final double NEGLIGIBLE = 1e-140;

    /** σ, a little above the spectral radius of A. */
    final double rate;

    private final double[][] entry;
    private final double[][] absoluteEntry;
    private final List<double[][]> powers = new ArrayList<>();
    private final List<double[][]> absolutePowers = new ArrayList<>();

    /** Σₖ |Aᵐ / σᵐ|ᵏ over k ≥ 1 is at most the product of this column and this row. */
    private final double[] restColumn;

    private final double[] restRow;

    /** A positive row l, and the least θ with l |M| ≤ θ l. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Perron(double[] row, double bound) {
        static Perron of(double[][] absolute) {
            double[] row = Vectors.filled(absolute.length, 1);
            for (int i = 0; i < PERRON_ITERATIONS; i++) {
                double[] next = Matrices.times(row, absolute);
                double largest = Vectors.largest(next) + Double.MIN_NORMAL;
                row = Vectors.map(next, value -> value / largest + 1e-100);
            }
            return new Perron(row, largestRatio(Matrices.times(row, absolute), row) + NEGLIGIBLE);
        }
    }

    private MatrixPowers(List<double[][]> scaled, DoubleList logScales, double[][] entry, double rate) {
        this.rate = rate;
        this.entry = entry;
        absoluteEntry = absolute(entry);
        for (int level = 0; level < scaled.size(); level++) {
            double factor = Math.exp(logScales.get(level) - Math.scalb(Math.log(rate), level));
            for (double[] row : scaled.get(level)) Vectors.scale(row, factor);
            powers.add(scaled.get(level));
            absolutePowers.add(absolute(scaled.get(level)));
        }
        double[][] last = absolutePowers.get(powers.size() - 1);
        Perron perron = Perron.of(last);
        restRow = perron.row();
        restColumn =
                Vectors.of(last.length, i -> largestRatio(last[i], perron.row()) / Math.max(0, 1 - perron.bound()));
    }

    /** For A and L. {@code rateAbove} gives σ for an estimate of A's spectral radius. Empty if no power contracts. */
    static Optional<MatrixPowers> of(double[][] step, double[][] entry, DoubleUnaryOperator rateAbove) {
        List<double[][]> scaled = new ArrayList<>();
        DoubleList logScales = new DoubleList();
        double[][] power = Arrays.stream(step).map(double[]::clone).toArray(double[][]::new);
        double logScale = 0;
        for (int level = 0; level <= MOST_SQUARINGS && Matrices.isFinite(power); level++) {
            double growth = Perron.of(absolute(power)).bound();
            // The growth from the power before to this one is free of the constant in front of both.
            double radius = level == 0 ? growth : Math.exp(Math.scalb(logScale + 2 * Math.log(growth), -level));
            logScale += Math.log(growth);
            for (double[] row : power) {
                for (int j = 0; j < row.length; j++) row[j] = Math.abs(row[j]) < NEGLIGIBLE ? 0 : row[j] / growth;
            }
            scaled.add(power);
            logScales.add(logScale);
            double rate = rateAbove.applyAsDouble(radius);
            if (logScale - Math.scalb(Math.log(rate), level) < Math.log(CONTRACTION))
                return Optional.of(new MatrixPowers(scaled, logScales, entry, rate));
            power = Matrices.times(power, power);
            logScale *= 2;
        }
        return Optional.empty();
    }

    /** m, the highest power. */
    long steps() {
        return 1L << (powers.size() - 1);
    }

    /** A bound on the series for each row d, by Horner's rule. Rows go together so that a power stays in the cache.
     * If atoms of this mass move, A carries a rough row along without smoothing it. The terms are then summed one by one
     * until what the atoms carry has faded.
     */
    double[][] series(double[][] rows, double movingMass) {
        int top = powers.size() - 1;
        int exactLevels = 0;
        while (exactLevels < Math.min(top, MOST_EXACT_LEVELS) && Math.pow(movingMass / rate, 1 << exactLevels) > FADED)
            exactLevels++;
        double[][] sums = absolute(Matrices.times(rows, powers.get(top)));
        for (double[] sum : sums) Vectors.addTimes(sum, Matrices.dot(sum, restColumn), restRow);
        for (int level = top - 1; level >= 0; level--) {
            add(sums, Matrices.times(sums, absolutePowers.get(level)));
            if (level >= exactLevels) add(sums, absolute(Matrices.times(rows, powers.get(level))));
        }
        double[][] series = Matrices.times(sums, absoluteEntry);
        double[][] moved = rows;
        for (int j = 0; j < 1 << exactLevels; j++) {
            if (j > 0) moved = Matrices.times(moved, powers.get(0));
            add(series, absolute(Matrices.times(moved, entry)));
        }
        for (double[] row : series) Vectors.scale(row, 1 / rate);
        return series;
    }

    private static void add(double[][] sums, double[][] more) {
        for (int i = 0; i < sums.length; i++) Vectors.addTimes(sums[i], 1, more[i]);
    }

    /** A bound on Σⱼ |Aʲ L| v / σʲ⁺¹, for a positive column v. */
    double[] series(double[] column) {
        double[] sum = Matrices.times(absoluteEntry, column);
        for (double[][] power : absolutePowers.subList(0, powers.size() - 1))
            Vectors.addTimes(sum, 1, Matrices.times(power, sum));
        Vectors.addTimes(sum, Matrices.dot(restRow, sum), restColumn);
        return Vectors.times(1 / rate, sum);
    }

    private static double largestRatio(double[] numerators, double[] denominators) {
        return Vectors.largest(Vectors.of(numerators.length, j -> numerators[j] / denominators[j]));
    }

    private static double[][] absolute(double[][] matrix) {
        double[][] absolute = new double[matrix.length][matrix[0].length];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix[i].length; j++) absolute[i][j] = Math.abs(matrix[i][j]);
        }
        return absolute;
    }
}
