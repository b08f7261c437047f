package org.mixrate.sampler;

import org.mixrate.chain.Moves;

/** The map from a state x and standard normal noise ξ to a proposed state T(x, ξ), on a batch of lanes. */
public interface LineProposal {
    /** How many points the target is read at on the way from x to T, not counting either. */
    default int waypoints() {
        return 0;
    }

    /**
     * Whether ξ and −ξ are two branches of one draw, taken with the probabilities tilt(ξ) / 2 and tilt(−ξ) / 2. If not,
     * the tilt is 1 and is not written.
     */
    default boolean tilts() {
        return false;
    }

    /** Reads the inputs of {@code moves} and fills its outputs, for the first {@code lanes} lanes. */
    void propose(int lanes, Moves moves);
}
