package org.mixrate;

import org.mixrate.numerics.Progress;

/**
 * The options that every entry point takes. Each method gives a copy with that option set.
 *
 * @param <T> the entry point itself
 */
public abstract class Configurable<T> {
    final Options options;

    Configurable(Options options) {
        this.options = options;
    }

    /** The same with another seed than 0. It matters only for what is simulated, which includes a pilot run. */
    public T withSeed(long seed) {
        return afresh(options.withSeed(seed));
    }

    /** The same on at most this many threads, in place of one for each processor. No answer depends on it. */
    public T withThreads(int threads) {
        return with(options.withThreads(threads));
    }

    /** The same, telling a listener what it is doing. The listener can stop a simulation, and then gets a partial result. */
    public T withProgress(Progress listener) {
        return with(options.withProgress(listener));
    }

    /** A copy with options that change no answer, so that it may share a pilot run with this one. */
    abstract T with(Options other);

    /** A copy with options that change what is simulated. */
    T afresh(Options other) {
        return with(other);
    }
}
