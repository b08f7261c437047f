package org.mixrate.sampler;

import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.numerics.Streams;

/**
 * The transition of a Markov chain in R^d, for a batch of chains with one in each lane. It owns its scratch space and
 * serves one thread.
 *
 * <p>A lane's step must depend only on that lane's state and on draws from that lane's stream, and not on other lanes or
 * on earlier steps. Lanes are reused for other chains, and no answer may depend on how chains are batched.
 */
@FunctionalInterface
public interface Kernel {

    /**
     * Takes one step in each of the first {@code lanes} lanes. It leaves {@code from} as it is, and fills {@code to} with
     * the new states, their log densities and, if the sampler uses them, their gradients.
     */
    void step(int lanes, States from, Streams streams, States to, StepReport report);

    /**
     * Takes one coupled step of the pairs of chains in the lanes i and pairs + i, with draws from the stream i. Each chain
     * must move as {@link #step} would move it. The sooner the two meet, the sharper the burn-in and the rate.
     *
     * <p>By default the two get the same random numbers. They come from a stream made for this step, since one chain
     * may use more of them than the other.
     */
    default void stepPairs(int pairs, States from, Streams streams, States to, StepReport report) {
        long[] next = new long[pairs];
        for (int i = 0; i < pairs; i++) {
            next[i] = Streams.key(streams.states[i], 0);
            streams.states[i] = streams.states[pairs + i] = Streams.key(streams.states[i], 1);
        }
        step(2 * pairs, from, streams, to, report);
        System.arraycopy(next, 0, streams.states, 0, pairs);
    }

    /** The proposal of a Metropolis kernel. Only a kernel that has one gets an upper end for W(x). */
    default Optional<Proposal> proposal() {
        return Optional.empty();
    }
}
