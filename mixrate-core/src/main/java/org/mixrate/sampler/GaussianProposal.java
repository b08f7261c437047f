package org.mixrate.sampler;

import org.mixrate.chain.States;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** A proposal N(x + drift ∇, scale² I), under the reflection-maximal coupling. */
abstract class GaussianProposal implements Proposal {
    private final double scale;
    private final double drift;
    private final double[][] gap;
    private final double[] scratch;
    private final double[] along;
    private final double[] square;

    GaussianProposal(double scale, double drift, int dimension, int lanes) {
        this.scale = scale;
        this.drift = drift;
        gap = new double[dimension][lanes / 2];
        scratch = new double[lanes];
        along = new double[lanes / 2];
        square = new double[lanes / 2];
    }

    /** Fills the proposed points alone. */
    final void land(int lanes, States from, double[][] noise, States to) {
        for (int k = 0; k < noise.length; k++) {
            if (drift == 0) Lanes.plusScaled(lanes, from.x[k], scale, noise[k], to.x[k]);
            else land(lanes, from.x[k], from.gradient[k], noise[k], to.x[k]);
        }
    }

    private void land(int lanes, double[] x, double[] gradient, double[] noise, double[] landing) {
        double spread = scale;
        double pull = drift;
        for (int i = 0; i < lanes; i++) landing[i] = Math.fma(spread, noise[i], Math.fma(pull, gradient[i], x[i]));
    }

    /**
     * With z the gap between the means over the scale, the noise ξ + z lands on the same point, and is taken with the
     * largest chance that keeps its law normal. Otherwise ξ is mirrored along z.
     */
    @Override
    public void couple(int pairs, States from, Streams streams, double[][] noise) {
        for (int k = 0; k < gap.length; k++) {
            if (drift != 0) Lanes.plusScaled(2 * pairs, from.x[k], drift, from.gradient[k], scratch);
            Lanes.gap(pairs, drift != 0 ? scratch : from.x[k], gap[k]);
        }
        Lanes.dot(pairs, gap, noise, along);
        Lanes.dot(pairs, gap, gap, square);
        streams.logUniforms(pairs, scratch);
        for (int i = 0; i < pairs; i++) {
            boolean meet = scratch[i] <= -(along[i] + square[i] / (2 * scale)) / scale;
            along[i] = meet ? 1 / scale : -2 * along[i] / square[i];
        }
        for (int k = 0; k < gap.length; k++) {
            Lanes.plusProduct(pairs, noise[k], along, gap[k], scratch);
            System.arraycopy(scratch, 0, noise[k], pairs, pairs);
        }
    }
}
