package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;

/** The Hessian of −log π at one point, in whitened coordinates, from its products with the axes. */
final class Hessian {
    private Hessian() {}

    static double[][] matrix(PooledModel density, Whitening whitening, double[] z) {
        double[][] hessian = new double[z.length][];
        columns(density, whitening, z, (column, j) -> hessian[j] = column);
        return hessian;
    }

    static double[] diagonal(PooledModel density, Whitening whitening, double[] z) {
        double[] diagonal = new double[z.length];
        columns(density, whitening, z, (column, j) -> diagonal[j] = column[j]);
        return diagonal;
    }

    static void columns(PooledModel density, Whitening whitening, double[] z, ObjIntConsumer<double[]> taker) {
        int width = Math.min(density.lanes(), z.length);
        States states = new States(z.length, width);
        for (int k = 0; k < z.length; k++) Arrays.fill(states.x[k], z[k]);
        double[][] product = new double[z.length][width];
        try (PooledModel.View view = density.view(whitening, width)) {
            for (int first = 0; first < z.length; first += width) {
                int count = Math.min(width, z.length - first);
                double[][] axes = new double[z.length][count];
                for (int i = 0; i < count; i++) axes[first + i][i] = -1;
                view.hessianTimes(count, states.x, axes, states.logDensity, states.gradient, product);
                for (int i = 0; i < count; i++) taker.accept(Lanes.column(product, i), first + i);
            }
        }
    }
}
