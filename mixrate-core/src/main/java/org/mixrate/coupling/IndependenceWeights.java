package org.mixrate.coupling;

import java.util.Arrays;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/**
 * Checks of an independence sampler. It sticks where the importance weight π / q is large, and its rate is 1 − inf q /
 * π (Liu 1996), however little mass lies there.
 */
public final class IndependenceWeights {
    /** The distances from the mean at which the weight is probed, in the pilot's standard deviations. */
    private static final double[] FAR = {-100, -30, -10, 10, 30, 100};

    private static final int MOST_AXES = 256;

    /** A log weight this far above that of every draw is taken to be unbounded. The margin is chosen by judgement. */
    private static final double EXCESS = 5;

    private IndependenceWeights() {}

    /** Refuses a proposal that never reaches part of the model's space. */
    static void check(Model model, Target proposal) {
        Support needed = model.onLine().map(Target::support).orElse(Support.LINE);
        if (proposal.support().lower() > needed.lower() || proposal.support().upper() < needed.upper()) {
            throw new InputException("the proposal " + proposal + " does not cover " + needed
                    + ", where each coordinate moves; choose one that does");
        }
    }

    /** The same chain, with a doubt if the weight grows far out along some axis. */
    static SpaceChain guarded(SpaceChain chain, PooledModel density, Target proposal) {
        Reference reference = chain.reference();
        if (reference.doubt().isPresent()) return chain;
        int d = density.dimension();
        double[][] far = new double[d][FAR.length * Math.min(d, MOST_AXES)];
        for (int k = 0; k < d; k++) Arrays.fill(far[k], reference.moments().mean[k]);
        // From the last coordinates back, since scales tend to be declared last.
        for (int i = 0; i < far[0].length; i++) {
            int k = d - 1 - i / FAR.length;
            far[k][i] += FAR[i % FAR.length] * reference.moments().sd[k];
        }
        double[] outside = logWeights(far, density.at(far).logDensity, proposal);
        double[] inside = logWeights(reference.draws().x, reference.draws().logDensity, proposal);
        int worst = Statistics.largest(outside);
        if (outside[worst] <= inside[Statistics.largest(inside)] + EXCESS) return chain;
        Reason doubt = PilotReason.PROPOSAL_TAILS_TOO_LIGHT.of(chain.describe(Lanes.column(far, worst)));
        return new SpaceChain(chain.kernel(), reference.withDoubt(doubt));
    }

    /** −∞ where the target's density is zero or undefined. */
    private static double[] logWeights(double[][] x, double[] logDensity, Target proposal) {
        Target.Evaluator evaluator = proposal.evaluator();
        double[] weights = logDensity.clone();
        double[] term = new double[weights.length];
        for (double[] row : x) {
            evaluator.evaluate(row.length, row, term, null, null);
            Lanes.difference(row.length, weights, term, weights);
        }
        Arrays.setAll(weights, i -> Double.isFinite(logDensity[i]) ? weights[i] : Double.NEGATIVE_INFINITY);
        return weights;
    }
}
