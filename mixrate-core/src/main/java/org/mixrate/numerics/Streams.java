package org.mixrate.numerics;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * One random stream for each lane. A stream is a SplitMix64 sequence whose whole state is one long, so a chain can
 * carry its stream from batch to batch, and what it draws does not depend on its neighbours. Serves one thread.
 *
 * <p>Normal draws come from Marsaglia and Tsang's ziggurat, in two loops so that the bits of a whole row are made with
 * vector instructions. A library's sampler takes one draw at a time, and was half the cost of a step on a small model.
 */
public final class Streams {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private static final int LAYERS = 1024;

    /** Where the tail begins, such that so many layers of equal area end at the top of the density. */
    private static final double TAIL = 4.038849846109505;

    /** The half width of each layer, from the bottom one, which holds the tail; and then 0. */
    private static final double[] WIDTH = widths();

    /** The density at those widths. */
    private static final double[] HEIGHT =
            Arrays.stream(WIDTH).map(Streams::density).toArray();

    /** The state of each lane's stream. */
    public final long[] states;

    private final long[] bits;
    private final double[] spare;

    public Streams(int lanes) {
        states = new long[lanes];
        bits = new long[lanes];
        spare = new double[lanes];
    }

    private static double[] widths() {
        double area = TAIL * density(TAIL) + Math.sqrt(Math.PI / 2) * Erfc.value(TAIL / Math.sqrt(2));
        double[] widths = new double[LAYERS + 1];
        widths[0] = area / density(TAIL);
        widths[1] = TAIL;
        for (int j = 2; j < LAYERS; j++)
            widths[j] = Math.sqrt(-2 * StrictMath.log(area / widths[j - 1] + density(widths[j - 1])));
        return widths;
    }

    private static double density(double x) {
        return StrictMath.exp(-x * x / 2);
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
        advance(lanes, states, bits);
        for (int i = inner(0, lanes, bits, row); i < lanes; i = inner(i + 1, lanes, bits, row))
            row[i] = normal(i, bits[i]);
    }

    private static void advance(int lanes, long[] states, long[] bits) {
        for (int i = 0; i < lanes; i++) {
            states[i] += GOLDEN_GAMMA;
            bits[i] = mix(states[i]);
        }
    }

    /** Fills draws up to the first that is not wholly under the density, one in 250, and returns its lane. */
    private static int inner(int from, int lanes, long[] bits, double[] row) {
        for (int i = from; i < lanes; i++) {
            int layer = (int) bits[i] & (LAYERS - 1);
            double x = across(bits[i]) * WIDTH[layer];
            if (Math.abs(x) >= WIDTH[layer + 1]) return i;
            row[i] = x;
        }
        return lanes;
    }

    /** On [−1, 1), from the bits that do not choose the layer. */
    private static double across(long draw) {
        // Not by conversion, whose instruction would wait for the draw before.
        return Double.longBitsToDouble(draw >>> 12 | 0x4000000000000000L) - 3;
    }

    public double normal(int lane) {
        return normal(lane, next(lane));
    }

    private double normal(int lane, long first) {
        for (long draw = first; ; draw = next(lane)) {
            int layer = (int) draw & (LAYERS - 1);
            double x = across(draw) * WIDTH[layer];
            if (Math.abs(x) < WIDTH[layer + 1]) return x;
            if (layer == 0) return Math.copySign(tail(lane), x);
            if (isUnder(layer, x, uniform(lane))) return x;
        }
    }

    /** In a layer's wedge. As |f″| ≤ 1, the density is within an eighth of the squared width of its chord. */
    private static boolean isUnder(int layer, double x, double share) {
        double rise = HEIGHT[layer + 1] - HEIGHT[layer];
        double run = WIDTH[layer] - WIDTH[layer + 1];
        double aboveChord = (share - (WIDTH[layer] - Math.abs(x)) / run) * rise;
        return Math.abs(aboveChord) > run * run / 8 ? aboveChord < 0 : HEIGHT[layer] + share * rise < density(x);
    }

    private double tail(int lane) {
        while (true) {
            double beyond = -StrictMath.log(1 - uniform(lane)) / TAIL;
            if (-2 * StrictMath.log(1 - uniform(lane)) > beyond * beyond) return TAIL + beyond;
        }
    }

    /** The log of a uniform draw in each lane, as −(ξ₁² + ξ₂²) / 2. */
    public void logUniforms(int lanes, double[] row) {
        normals(lanes, row);
        normals(lanes, spare);
        Lanes.product(lanes, 1, row, row, row);
        Lanes.plusProduct(lanes, row, spare, spare, row);
        Lanes.scaled(lanes, -0.5, row, row);
    }

    /** On [0, 1). */
    public double uniform(int lane) {
        return (double) (next(lane) >>> 11) * 0x1p-53;
    }

    private long next(int lane) {
        states[lane] += GOLDEN_GAMMA;
        return mix(states[lane]);
    }

    private static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
