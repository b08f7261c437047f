package org.mixrate.sampler;

import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * A random walk whose pairs share the noise along each chain's own gradient until they are close (Papp and Sherlock,
 * arXiv 2211.12585). In many dimensions that part of the noise decides the Metropolis test, so the two accept together,
 * and their drifts bring them closer.
 */
record GradientCoupledWalk(double step) implements MetropolisSampler {
    /** With fewer, the maximal coupling alone is about as quick, and cheaper. */
    static final int FEWEST_COORDINATES = 16;

    /** Within so many steps of each other, the proposals of a pair meet with a chance of at least 13%. */
    private static final double CLOSE = 3;

    @Override
    public int gradients() {
        return 0;
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        Proposal reflected = new RandomWalk(step).proposal(model, dimension, capacity);
        States slopes = new States(dimension, capacity);
        double[][] leader = new double[dimension][capacity / 2];
        double[][] follower = new double[dimension][capacity / 2];
        double[][] gap = new double[dimension][capacity / 2];
        double[][] dots = new double[6][capacity / 2];
        return new Proposal() {
            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                reflected.propose(lanes, from, noise, to, logRatio);
            }

            @Override
            public void couple(int pairs, States from, Streams streams, double[][] noise) {
                reflected.couple(pairs, from, streams, noise);
                model.evaluate(2 * pairs, from.x, slopes.logDensity, slopes.gradient);
                Lanes.copy(slopes.gradient, 0, leader, 0, pairs);
                Lanes.copy(slopes.gradient, pairs, follower, 0, pairs);
                for (int k = 0; k < dimension; k++) Lanes.gap(pairs, from.x[k], gap[k]);
                Lanes.dot(pairs, gap, gap, dots[0]);
                Lanes.dot(pairs, leader, leader, dots[1]);
                Lanes.dot(pairs, follower, follower, dots[2]);
                Lanes.dot(pairs, leader, follower, dots[3]);
                Lanes.dot(pairs, leader, noise, dots[4]);
                Lanes.dot(pairs, follower, noise, dots[5]);
                for (int i = 0; i < pairs; i++) {
                    if (dots[0][i] > CLOSE * CLOSE * step * step) rotate(i, pairs, noise);
                }
            }

            /** With the unit gradients a and b, the rotation ξ − (a + b)·ξ (a + b) / (1 + a·b) + 2 (a·ξ) b takes a to b. */
            private void rotate(int i, int pairs, double[][] noise) {
                double a = 1 / Math.sqrt(dots[1][i]);
                double b = 1 / Math.sqrt(dots[2][i]);
                double cosine = dots[3][i] * a * b;
                // Opposite gradients leave the rotation to rounding, and a gradient of zero has no direction.
                if (!(cosine > -0.999)) return;
                double back = (dots[4][i] * a + dots[5][i] * b) / (1 + cosine);
                double forth = 2 * dots[4][i] * a - back;
                for (int k = 0; k < dimension; k++)
                    noise[k][pairs + i] = noise[k][i] - back * a * leader[k][i] + forth * b * follower[k][i];
            }
        };
    }
}
