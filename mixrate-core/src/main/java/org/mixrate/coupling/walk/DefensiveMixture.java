package org.mixrate.coupling.walk;

import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Importance sampling of the normal scores of a written update (Hesterberg 1995). In a share of the lanes one score is
 * uniform over a wide range, or in half of those two, as a heavy draw behind a rare branch needs. The rest keep their law, so no weight exceeds 1 / (1 − share).
 */
public final class DefensiveMixture {
    /** The range of scores, to either side. It reaches outcomes with a chance of 10⁻³². */
    public static final double REACH = 12;

    private DefensiveMixture() {}

    /** Changes standard normal noise, and multiplies each lane's weight by the likelihood ratio. */
    public static void widen(int lanes, double share, Streams streams, double[][] noise, double[] weights) {
        if (noise.length == 0) return;
        double doubles = noise.length > 1 ? 0.5 : 0;
        for (int i = 0; i < lanes; i++) {
            if (streams.uniform(i) >= share) continue;
            int draw = (int) (noise.length * streams.uniform(i));
            noise[draw][i] = REACH * (2 * streams.uniform(i) - 1);
            if (streams.uniform(i) >= doubles) continue;
            int other = (draw + 1 + (int) ((noise.length - 1) * streams.uniform(i))) % noise.length;
            noise[other][i] = REACH * (2 * streams.uniform(i) - 1);
        }
        LaneMath math = new LaneMath(lanes);
        // The sums over all single scores, and over all pairs, of the uniform density over the normal one.
        double[] singles = new double[lanes];
        double[] pairs = new double[lanes];
        double[] term = new double[lanes];
        for (double[] scores : noise) {
            Lanes.product(lanes, 0.5, scores, scores, term);
            math.exp(lanes, term, term);
            Lanes.scaled(lanes, Math.sqrt(2 * Math.PI) / (2 * REACH), term, term);
            Lanes.plusProduct(lanes, pairs, singles, term, pairs);
            Lanes.plusScaled(lanes, singles, 1, term, singles);
        }
        double eachSingle = share * (1 - doubles) / noise.length;
        double eachPair = share * doubles * 2 / noise.length / Math.max(1, noise.length - 1);
        for (int i = 0; i < lanes; i++) weights[i] /= 1 - share + eachSingle * singles[i] + eachPair * pairs[i];
    }
}
