package org.mixrate.coupling.walk;

import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Importance sampling of the normal scores of a written update (Hesterberg 1995). In a share of the lanes one score is
 * uniform over a wide range. The rest keep their law, so no weight exceeds 1 / (1 − share).
 */
final class DefensiveMixture {
    /** The range of scores, to either side. It reaches outcomes with a chance of 10⁻³². */
    private static final double REACH = 12;

    private DefensiveMixture() {}

    /** Changes standard normal noise, and multiplies each lane's weight by the likelihood ratio. */
    static void widen(int lanes, double share, Streams streams, double[][] noise, double[] weights) {
        if (noise.length == 0) return;
        for (int i = 0; i < lanes; i++) {
            if (streams.uniform(i) >= share) continue;
            noise[(int) (noise.length * streams.uniform(i))][i] = REACH * (2 * streams.uniform(i) - 1);
        }
        LaneMath math = new LaneMath(lanes);
        double[] ratios = new double[lanes];
        double[] term = new double[lanes];
        double factor = share * Math.sqrt(2 * Math.PI) / (2 * REACH * noise.length);
        for (double[] scores : noise) {
            Lanes.product(lanes, 0.5, scores, scores, term);
            math.exp(lanes, term, term);
            Lanes.plusScaled(lanes, ratios, factor, term, ratios);
        }
        for (int i = 0; i < lanes; i++) weights[i] /= 1 - share + ratios[i];
    }
}
