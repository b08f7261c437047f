package org.mixrate.coupling.walk;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Mass;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.sampler.MetricFactor;

/** The change of coordinates x = L z, with L lower triangular or diagonal. L Lᵀ is the inverse of a mass matrix. */
public final class Whitening implements MetricFactor {
    private static final int FEW_LANES = 12;

    private final double[] diagonal;
    private final double @Nullable [][] lower;
    private final double @Nullable [][] upper;

    private Whitening(double[] diagonal, double @Nullable [][] lower) {
        this.diagonal = diagonal;
        this.lower = lower;
        upper = lower == null ? null : Matrices.transpose(lower);
    }

    public static Whitening ofScales(double[] scales) {
        return new Whitening(scales.clone(), null);
    }

    public static Whitening ofFactor(double[][] lower) {
        double[] diagonal = new double[lower.length];
        Arrays.setAll(diagonal, k -> lower[k][k]);
        return new Whitening(diagonal, lower);
    }

    public static Whitening identity(int dimension) {
        double[] ones = new double[dimension];
        Arrays.fill(ones, 1);
        return new Whitening(ones, null);
    }

    public static Whitening of(Mass.Given mass) {
        return mass.denseFactor().map(Whitening::ofFactor).orElseGet(() -> ofScales(mass.scales()));
    }

    /** The mass whose inverse is L Lᵀ; only its diagonal, if rounding has made that singular. */
    public Mass.Given mass() {
        double[] variances = new double[diagonal.length];
        if (lower != null && upper != null) {
            double[][] inverse = Matrices.times(lower, upper);
            if (Matrices.cholesky(inverse).isPresent()) return Mass.ofInverse(inverse);
            Arrays.setAll(variances, k -> inverse[k][k]);
        } else {
            Lanes.product(variances.length, 1, diagonal, diagonal, variances);
        }
        return Mass.ofInverse(variances);
    }

    boolean isIdentity() {
        return lower == null && Arrays.stream(diagonal).allMatch(scale -> scale == 1);
    }

    public boolean isDense() {
        return lower != null;
    }

    /** The largest |log| of a diagonal entry of L. */
    public double largestLogScale() {
        double largest = 0;
        for (double scale : diagonal) largest = Math.max(largest, Math.abs(Math.log(scale)));
        return largest;
    }

    /** Of L. */
    public double logDeterminant() {
        return Arrays.stream(diagonal).map(Math::log).sum();
    }

    /** x = L M z. */
    public Whitening after(Whitening inner) {
        if (lower == null && inner.lower == null) {
            double[] scales = new double[diagonal.length];
            Lanes.product(scales.length, 1, diagonal, inner.diagonal, scales);
            return new Whitening(scales, null);
        }
        int d = diagonal.length;
        double[][] factor = Matrices.identity(d);
        double[][] between = new double[d][d];
        inner.colour(d, factor, between);
        colour(d, between, factor);
        return ofFactor(factor);
    }

    /** x = L z. */
    public void colour(int lanes, double[][] z, double[][] x) {
        if (upper != null && laneByLane(lanes, z, upper, x)) return;
        for (int k = 0; k < z.length; k++) {
            if (lower == null) Lanes.scaled(lanes, diagonal[k], z[k], x[k]);
            else Lanes.combine(lanes, lower[k], z, 0, k + 1, x[k]);
        }
    }

    /**
     * Multiplies each lane by a matrix with vectors along the coordinates, if the lanes are too few for vectors along
     * them. The sums are the same, since a zero of the triangle adds nothing unless its factor is not finite.
     */
    private static boolean laneByLane(int lanes, double[][] from, double[][] rows, double[][] into) {
        if (lanes > FEW_LANES || rows.length < 6 * lanes) return false;
        double[] product = new double[rows.length];
        for (int lane = 0; lane < lanes; lane++) {
            double[] factors = Lanes.column(from, lane);
            if (!Matrices.isFinite(factors)) return false;
            Lanes.combine(rows.length, factors, rows, 0, rows.length, product);
            Lanes.setColumn(into, lane, product);
        }
        return true;
    }

    /** z = L⁻¹ x. */
    public void whiten(int lanes, double[][] x, double[][] z) {
        for (int k = 0; k < z.length; k++) {
            if (lower != null) {
                Lanes.combine(lanes, lower[k], z, 0, k, z[k]);
                Lanes.difference(lanes, x[k], z[k], z[k]);
            }
            Lanes.scaled(lanes, 1 / diagonal[k], lower == null ? x[k] : z[k], z[k]);
        }
    }

    /** Of all the lanes, in a new array. */
    public double[][] whitened(double[][] x) {
        double[][] z = new double[x.length][x[0].length];
        whiten(x[0].length, x, z);
        return z;
    }

    /** Of one point. */
    public double[] whitened(double[] x) {
        return Lanes.column(whitened(Matrices.transpose(new double[][] {x})), 0);
    }

    /** Of one point. */
    public double[] coloured(double[] z) {
        return Lanes.column(coloured(Matrices.transpose(new double[][] {z})), 0);
    }

    /** Of all the lanes, in a new array. */
    public double[][] coloured(double[][] z) {
        double[][] x = new double[z.length][z[0].length];
        colour(z[0].length, z, x);
        return x;
    }

    /** Lᵀ g, which turns a gradient in x into one in z. It may work in place only if L is diagonal. */
    public void pullBack(int lanes, double[][] byX, double[][] byZ) {
        if (lower != null && laneByLane(lanes, byX, lower, byZ)) return;
        for (int k = 0; k < byX.length; k++) {
            if (upper == null) Lanes.scaled(lanes, diagonal[k], byX[k], byZ[k]);
            else Lanes.combine(lanes, upper[k], byX, k, byX.length, byZ[k]);
        }
    }

    @Override
    public void drift(double time, double[] r, double[] x) {
        if (upper == null) {
            for (int k = 0; k < x.length; k++) x[k] += time * diagonal[k] * r[k];
        } else {
            for (int k = 0; k < x.length; k++) addScaled(time * r[k], upper[k], k, x.length, x);
        }
    }

    @Override
    public void force(double[] gradient, double[] force) {
        if (lower == null) {
            for (int k = 0; k < force.length; k++) force[k] = diagonal[k] * gradient[k];
        } else {
            Arrays.fill(force, 0);
            for (int k = 0; k < force.length; k++) addScaled(gradient[k], lower[k], 0, k + 1, force);
        }
    }

    private static void addScaled(double factor, double[] row, int from, int to, double[] sum) {
        for (int i = from; i < to; i++) sum[i] = Math.fma(factor, row[i], sum[i]);
    }
}
