package org.mixrate.tuning;

import org.mixrate.chain.Chain;
import org.mixrate.line.LineChain;
import org.mixrate.line.TuningFigures;

/** HMC whose path is near a multiple of half an orbit returns to about x or to its mirror image, and is accepted. */
final class Resonance {
    private static final double ACCEPTANCE = 0.8;
    private static final double RATE = 0.8;

    private Resonance() {}

    static boolean afflicts(LineChain chain, double acceptance) {
        if (!(chain.chain() instanceof Chain.Sampled sampled) || !(acceptance >= ACCEPTANCE)) return false;
        // A short path is slow too, but for the plain reason; half an orbit is π sds long, or 2.3 quartile spreads.
        boolean longPath =
                sampled.sampler().pathLength() > 1.5 * chain.survey().law().spread();
        return longPath && TuningFigures.bulkRate(chain) > RATE;
    }
}
