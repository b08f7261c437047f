package org.mixrate.sampler;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Mass;
import org.mixrate.math.Matrices;

/**
 * The Cholesky factor L of one chain's inverse metric L Lᵀ. With the momentum written as r = Lᵀp, the velocity is L r, the
 * force is Lᵀ∇, and the kinetic energy is |r|² / 2.
 */
public final class MetricFactor {

    private final double[] diagonal;

    /** The rows of L and of Lᵀ, if the metric is dense. */
    private final double @Nullable [][] lower;

    private final double @Nullable [][] upper;

    private MetricFactor(double[] diagonal, double @Nullable [][] lower) {
        this.diagonal = diagonal;
        this.lower = lower;
        upper = lower == null ? null : Matrices.transpose(lower);
    }

    public static MetricFactor identity(int dimension) {
        double[] ones = new double[dimension];
        Arrays.fill(ones, 1);
        return new MetricFactor(ones, null);
    }

    public static MetricFactor of(Mass.Given mass) {
        return new MetricFactor(mass.scales(), mass.denseFactor().orElse(null));
    }

    /** x += time · L r. */
    void drift(double time, double[] r, double[] x) {
        if (upper == null) {
            for (int k = 0; k < x.length; k++) x[k] += time * diagonal[k] * r[k];
        } else {
            for (int k = 0; k < x.length; k++) addScaled(time * r[k], upper[k], k, x.length, x);
        }
    }

    /** force = Lᵀ gradient. */
    void force(double[] gradient, double[] force) {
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
