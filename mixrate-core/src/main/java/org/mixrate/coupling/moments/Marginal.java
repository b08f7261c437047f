package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.coupling.pilot.Hessian;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The marginal density of one coordinate at one value, by Laplace's method (Tierney and Kadane 1986). Newton's method
 * maximises over the other coordinates, since their widths may differ by many orders of magnitude.
 *
 * @param x the conditional mode
 * @param logDensity up to a constant
 * @param factor the Cholesky factor of the Hessian in these {@code units}; it has no rows if only the diagonal was used
 */
@SuppressWarnings("ArrayRecordComponent")
record Marginal(double[] x, double logDensity, double[][] factor, double[] units) {
    /** Above so many coordinates only the diagonal of the Hessian is used. */
    private static final int MOST_DENSE = 400;

    private static final int MOST_STEPS = 30;

    /** Newton's method stops where a step gains less than this. */
    private static final double CONVERGED = 1e-3;

    /** Each step is tried at so many lengths, which halve. */
    private static final int LENGTHS = 16;

    /** A Newton step, with the log determinant of the Hessian, which is NaN unless that is positive definite. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Step(double[] move, double logDeterminant, double[][] factor, double[] units) {}

    /** At the value that {@code start} has in this coordinate; empty if no mode was found from there. */
    static Optional<Marginal> at(PooledModel density, double[] start, int coordinate, double[] spreads) {
        double[] x = start;
        for (int round = 0; round < MOST_STEPS; round++) {
            States here = density.at(Lanes.single(x));
            if (!PooledModel.isUsable(here, 0)) break;
            Step step = step(density, x, Lanes.column(here.gradient, 0), coordinate, spreads);
            double[][] trials = new double[x.length][LENGTHS];
            for (int k = 0; k < x.length; k++) {
                for (int i = 0; i < LENGTHS; i++) trials[k][i] = x[k] + Math.scalb(step.move[k], -i);
            }
            double[] values = density.at(trials).logDensity;
            int best = Statistics.largestNumber(values, 0, LENGTHS);
            if (!(values[best] > here.logDensity[0] + CONVERGED)) {
                return Optional.of(
                                new Marginal(x, here.logDensity[0] - step.logDeterminant / 2, step.factor, step.units))
                        .filter(found -> Double.isFinite(found.logDensity));
            }
            x = Lanes.column(trials, best);
        }
        return Optional.empty();
    }

    /** The points one conditional standard deviation to either side of the mode, along conjugate directions. */
    List<double[]> flanks() {
        List<double[]> points = new ArrayList<>();
        for (int k = 0; k < factor.length; k++) {
            double[] offset = backSolve(factor, Lanes.with(new double[x.length], k, 1));
            Lanes.product(x.length, 1, offset, units, offset);
            points.add(Vectors.plus(x, 1, offset));
            points.add(Vectors.plus(x, -1, offset));
        }
        return points;
    }

    private static Step step(PooledModel density, double[] x, double[] gradient, int fixed, double[] spreads) {
        int d = x.length;
        Whitening plain = Whitening.identity(d);
        double[][] hessian = d <= MOST_DENSE ? Hessian.matrix(density, plain, x) : new double[0][];
        double[] bends = d <= MOST_DENSE ? new double[d] : Hessian.diagonal(density, plain, x);
        for (int k = 0; k < hessian.length; k++) bends[k] = hessian[k][k];
        // Scaling to a unit diagonal keeps the digits of the wide directions. At a kink the pilot's spread stands in.
        double[] units =
                Vectors.of(d, k -> k == fixed ? 0 : bends[k] == 0 ? spreads[k] : 1 / Math.sqrt(Math.abs(bends[k])));
        double logDeterminant = 0;
        for (int k = 0; k < d; k++) {
            if (k != fixed) logDeterminant += bends[k] < 0 ? Double.NaN : -2 * Math.log(units[k]);
        }
        double[] move = new double[d];
        Lanes.product(d, 1, gradient, units, move);
        for (int k = 0; k < hessian.length; k++) Lanes.product(d, units[k], hessian[k], units, hessian[k]);
        double[][] lower = new double[0][];
        // Levenberg's damping makes an indefinite Hessian give a step uphill.
        for (double damping = 0; hessian.length > 0 && damping < 1e6; damping = Math.max(1e-3, 10 * damping)) {
            for (int k = 0; k < d; k++) hessian[k][k] = 1 + damping;
            Optional<double[][]> factor = Matrices.cholesky(hessian);
            if (factor.isEmpty()) continue;
            lower = factor.get();
            move = solve(lower, move);
            for (int k = 0; k < d; k++) logDeterminant += damping > 0 ? Double.NaN : 2 * Math.log(lower[k][k]);
            break;
        }
        Lanes.product(d, 1, move, units, move);
        return new Step(move, logDeterminant, lower, units);
    }

    /** (L Lᵀ)⁻¹ b. */
    private static double[] solve(double[][] lower, double[] b) {
        return backSolve(lower, Whitening.ofFactor(lower).whitened(b));
    }

    /** L⁻ᵀ y, in place. */
    private static double[] backSolve(double[][] lower, double[] y) {
        for (int k = y.length - 1; k >= 0; k--) {
            y[k] /= lower[k][k];
            Lanes.plusScaled(k, y, -y[k], lower[k], y);
        }
        return y;
    }
}
