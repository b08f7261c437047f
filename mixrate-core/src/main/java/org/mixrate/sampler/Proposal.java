package org.mixrate.sampler;

import org.mixrate.chain.States;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The map from a state x in R^d and noise ξ to a proposed state T(x, ξ), on a batch of lanes. It makes no Metropolis test.
 * It owns its scratch space and serves one thread.
 */
@FunctionalInterface
public interface Proposal {
    /** Fills {@code to} with T, log π there and, if the sampler uses it, the gradient; and the log Metropolis ratio. */
    void propose(int lanes, States from, double[][] noise, States to, double[] logRatio);

    /** Draws ξ, which is standard normal unless it is tilted. */
    default void draw(int lanes, States from, Streams streams, double[][] noise) {
        streams.normals(lanes, noise);
    }

    /** Adds the log of the factor by which the state tilts the law of ξ, up to a constant. */
    default void addLogTilt(int lanes, States from, double[][] noise, double[] sum) {}

    /**
     * With ξ drawn in each lane i below {@code pairs}, fills the lane pairs + i with noise of the right law for the
     * state there, so that the two tend to come together. It may draw from the first lane's stream.
     */
    default void couple(int pairs, States from, Streams streams, double[][] noise) {
        share(pairs, noise);
    }

    /** Adds what it knows of the last moves to a report that already says which were refused. */
    default void report(int lanes, States from, double[][] noise, StepReport report) {}

    /** Common noise. */
    static void share(int pairs, double[][] noise) {
        Lanes.copy(noise, 0, noise, pairs, pairs);
    }
}
