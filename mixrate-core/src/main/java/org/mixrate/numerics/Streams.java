package org.mixrate.numerics;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * One random stream for each lane. A stream is a SplitMix64 sequence whose whole state is one long, so a chain can
 * carry its stream from batch to batch, and what it draws does not depend on its neighbours. Serves one thread.
 */
public final class Streams {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    /** The state of each lane's stream. */
    public final long[] states;

    private final Source source = new Source();
    private final ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(source);
    private final ZigguratSampler.Exponential exponential = ZigguratSampler.Exponential.of(source);

    public Streams(int lanes) {
        states = new long[lanes];
    }

    /** One lane, with the stream of this key. */
    public static Streams of(long key) {
        Streams single = new Streams(1);
        single.states[0] = key;
        return single;
    }

    /** The key of a parent's stream with this index. */
    public static long key(long parent, long index) {
        return mix(mix(parent + GOLDEN_GAMMA) + index * GOLDEN_GAMMA);
    }

    /** Fills every row with standard normal draws. */
    public void normals(int lanes, double[][] rows) {
        for (double[] row : rows) normals(lanes, row);
    }

    private void normals(int lanes, double[] row) {
        for (int i = 0; i < lanes; i++) row[i] = normal(i);
    }

    public double normal(int lane) {
        source.state = states[lane];
        double draw = normal.sample();
        states[lane] = source.state;
        return draw;
    }

    /** The log of a uniform draw. */
    public double logUniform(int lane) {
        source.state = states[lane];
        double draw = exponential.sample();
        states[lane] = source.state;
        return -draw;
    }

    /** On [0, 1). */
    public double uniform(int lane) {
        states[lane] += GOLDEN_GAMMA;
        return (mix(states[lane]) >>> 11) * 0x1p-53;
    }

    private static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    private static final class Source implements UniformRandomProvider {
        long state;

        @Override
        public long nextLong() {
            state += GOLDEN_GAMMA;
            return mix(state);
        }
    }
}
