package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.SparseCholesky;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The marginal density of one coordinate at one value, by Laplace's method (Tierney and Kadane 1986). Newton's method
 * maximises over the other coordinates, since their widths may differ by many orders of magnitude.
 *
 * @param x the conditional mode
 * @param logDensity up to a constant
 * @param factor of the Hessian in these {@code units}
 * @param whole false if that Hessian was too dear to factor, and only its diagonal was used
 */
@SuppressWarnings("ArrayRecordComponent")
public record Marginal(double[] x, double logDensity, SparseCholesky factor, double[] units, boolean whole) {
    /** One standard deviation out, a normal log density has fallen by 1/2. A fall beyond this has left a curved ridge. */
    public static final double OFF_RIDGE = 2;

    /** A dense Hessian of some 500 coordinates takes so many operations to factor. */
    private static final double MOST_OPERATIONS = 4e7;

    /** So many entries take 24 MB. */
    private static final int MOST_ENTRIES = 2_000_000;

    /** The {@link #flanks} of one coordinate. */
    public static final int FLANKS = 4;

    private static final int MOST_FLANKED = 400;

    private static final int MOST_STEPS = 30;

    /** Where a step gains less than this, the density is that of the mode. */
    private static final double CLOSE = 1e-3;

    /**
     * The Hessian need not be: a product of a wide coordinate and a narrow one, as in a covariance matrix, magnifies the least
     * miss in a third. So a few more steps are taken, until one gains less than this.
     */
    private static final double POLISHED = 1e-12;

    private static final int POLISHING_STEPS = 3;

    /** Each step is tried at so many lengths, which halve. */
    private static final int LENGTHS = 16;

    /** At the value that {@code start} has in this coordinate; empty if no mode was found from there. */
    public static Optional<Marginal> at(PooledModel density, double[] start, int coordinate, double[] spreads) {
        BitSet fixed = new BitSet();
        fixed.set(coordinate);
        return at(density, start, fixed, spreads, () -> true);
    }

    /** The same of several coordinates together. It asks before each Hessian whether that is {@code affordable}. */
    static Optional<Marginal> at(
            PooledModel density, double[] start, BitSet fixed, double[] spreads, BooleanSupplier affordable) {
        double[] x = start;
        Optional<Marginal> found = Optional.empty();
        for (int round = 0, close = 0; round < MOST_STEPS && close <= POLISHING_STEPS; round++) {
            States here = density.at(Lanes.single(x));
            if (!PooledModel.isUsable(here, 0) || !affordable.getAsBoolean()) break;
            Optional<Marginal> fit = fit(density, x, here.logDensity[0], fixed, spreads);
            if (fit.isEmpty()) break;
            double[][] trials = fit.get().trials(Lanes.column(here.gradient, 0));
            double[] values = density.at(trials).logDensity;
            int best = Statistics.largestNumber(values, 0, values.length);
            double gain = values[best] - here.logDensity[0];
            if (!(gain > CLOSE)) {
                close++;
                if (Double.isFinite(fit.get().logDensity)) found = fit;
            }
            if (!(gain > (fit.get().whole ? POLISHED : CLOSE))) break;
            x = Lanes.column(trials, best);
        }
        return found;
    }

    Marginal raised(double gain) {
        return new Marginal(x, logDensity + gain, factor, units, whole);
    }

    /** The coordinates that are worth a {@link #flanks flank}: all, or those that have widened most from these spreads. */
    public int[] widened(double[] spreads) {
        return Statistics.descending(Vectors.of(x.length, k -> units[k] / factor.pivot(k) / spreads[k]))
                .limit(MOST_FLANKED)
                .toArray();
    }

    /**
     * For each coordinate, four points that lie one conditional standard deviation from the mode: to either side along its
     * conjugate direction, and along its axis. Where the ridge curves, only the axis may stay on it.
     */
    public List<double[]> flanks(int[] coordinates) {
        List<double[]> points = new ArrayList<>();
        for (int k : coordinates) {
            double[] offset = conjugate(k);
            for (int side : new int[] {-1, 1}) {
                points.add(Vectors.plus(x, side, offset));
                points.add(Lanes.with(x, k, x[k] + side * units[k]));
            }
        }
        return points;
    }

    /** Newton's step and Jacobi's, at each length. The second serves where damping has made the first tiny. */
    private double[][] trials(double[] gradient) {
        double[] scaled = inUnits(gradient);
        double[][] moves = {inUnits(factor.solve(scaled)), inUnits(scaled)};
        int count = (Double.isNaN(logDensity) ? 2 : 1) * LENGTHS;
        double[][] trials = new double[x.length][count];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < count; i++) trials[k][i] = x[k] + Math.scalb(moves[i / LENGTHS][k], -(i % LENGTHS));
        }
        return trials;
    }

    /** One standard deviation along a coordinate's conjugate direction. */
    double[] conjugate(int coordinate) {
        return inUnits(factor.conjugateDirection(coordinate));
    }

    private double[] inUnits(double[] vector) {
        return Vectors.of(x.length, k -> vector[k] * units[k]);
    }

    /** As if x were the mode. Its log density is NaN unless the Hessian is positive definite. */
    private static Optional<Marginal> fit(
            PooledModel density, double[] x, double height, BitSet fixed, double[] spreads) {
        int d = x.length;
        double[] bends = new double[d];
        int[][] rows = new int[d][0];
        double[][] values = new double[d][0];
        long[] entries = {0};
        Hessian.columns(density, Whitening.identity(d), x, (column, j) -> {
            bends[j] = column[j];
            if (fixed.get(j) || entries[0] > MOST_ENTRIES) return;
            rows[j] = IntStream.range(0, d)
                    .filter(k -> column[k] != 0 && k != j && !fixed.get(k))
                    .toArray();
            values[j] = Vectors.of(rows[j].length, i -> column[rows[j][i]]);
            entries[0] += rows[j].length;
        });
        // Scaling to a unit diagonal keeps the digits of the wide directions. At a kink the pilot's spread stands in.
        double[] units =
                Vectors.of(d, k -> fixed.get(k) ? 0 : bends[k] == 0 ? spreads[k] : 1 / Math.sqrt(Math.abs(bends[k])));
        double logDensity = height;
        for (int j = 0; j < d; j++) {
            if (!fixed.get(j)) logDensity += bends[j] < 0 ? Double.NaN : Math.log(units[j]);
            for (int i = 0; i < rows[j].length; i++) values[j][i] = values[j][i] * units[j] * units[rows[j][i]];
        }
        SparseCholesky.OffDiagonal hessian = new SparseCholesky.OffDiagonal(rows, values);
        boolean whole = entries[0] <= MOST_ENTRIES && hessian.operations() <= MOST_OPERATIONS;
        if (!whole) {
            Arrays.fill(rows, new int[0]);
            hessian = new SparseCholesky.OffDiagonal(rows, values);
        }
        // Levenberg's damping makes an indefinite Hessian give a step uphill.
        for (double damping = 0; damping < 1e12; damping = Math.max(1e-3, 10 * damping)) {
            Optional<SparseCholesky> factor = hessian.factor(1 + damping);
            if (factor.isEmpty()) continue;
            logDensity -= damping > 0 ? Double.NaN : factor.get().logDeterminant() / 2;
            return Optional.of(new Marginal(x, logDensity, factor.get(), units, whole));
        }
        return Optional.empty();
    }
}
