package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Streams;

/** Offsets that put every coordinate far out at once, in standard deviations. */
final class FarOffsets {
    /** The pairs take these distances in turn. A branch with a chance of 10⁻¹⁵ is taken at the first. */
    private static final double[] DISTANCES = {8, 4, 16, 2};

    private FarOffsets() {}

    /**
     * So many opposite pairs, so that each pair reaches both tails of every coordinate. In the first pairs the signs follow a bit of each
     * coordinate's number, so that any two coordinates soon meet with all four signs. Later signs are random.
     */
    static List<double[]> of(int dimension, int pairs, long seed) {
        Streams streams = Streams.of(seed);
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, dimension - 1));
        List<double[]> offsets = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            int pattern = pair % (bits + 1);
            int round = pair / (bits + 1);
            double[] offset = new double[dimension];
            for (int k = 0; k < dimension; k++) {
                boolean down = (round > 0 && dimension > 2) ? streams.normal(0) < 0 : (((2 * k) >> pattern) & 1) == 1;
                // The jitter keeps a point off any set without mass, such as a = b.
                offset[k] = (down ? -1 : 1) * DISTANCES[round % DISTANCES.length] * (1 + streams.normal(0) / 16);
            }
            offsets.add(offset);
            offsets.add(Vectors.map(offset, t -> -t));
        }
        return offsets;
    }
}
