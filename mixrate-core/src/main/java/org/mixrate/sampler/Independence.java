package org.mixrate.sampler;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.WrappedDensity;
import org.mixrate.numerics.Lanes;

/**
 * T is the proposal's quantile at Φ(ξ), with ratio w(T) / w(x) for the importance weight w = π / q.
 *
 * @param landings q, the density of where a proposal lands; on the circle, that of the distribution wrapped round it
 */
public record Independence(Distribution distribution, Target landings) implements LineSampler {
    private static final int MEMO_BITS = 13;
    private static final double LOG_SQRT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

    @Override
    public int gradients() {
        return 0;
    }

    @Override
    public Optional<Target> proposalDensity() {
        return Optional.of(landings);
    }

    @Override
    public Sampler onCircle() {
        if (landings.support().circular()) return this;
        return new Independence(
                distribution, distribution.circularDensity().orElseGet(() -> WrappedDensity.of(distribution)));
    }

    @Override
    public LineSampler stretched(double factor) {
        return this;
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        Support support = landings.support();
        Target.Evaluator density = landings.unrolledEvaluator();
        Target.Evaluator unwrapped = distribution.density().evaluator();
        double[] landing = new double[Moves.LANES];
        double[] logThere = new double[Moves.LANES];
        double[] logDrawn = support.circular() ? new double[Moves.LANES] : logThere;
        double[] logHere = new double[Moves.LANES];
        double[] slopeHere = new double[Moves.LANES];
        double[] knownScore = new double[1 << MEMO_BITS];
        double[] knownQuantile = new double[1 << MEMO_BITS];
        Arrays.fill(knownScore, Double.NaN);
        return (lanes, moves) -> {
            for (int i = 0; i < lanes; i++) {
                // The same few scores come back for every x, and a quantile is dear.
                int slot = (Double.hashCode(moves.noise[i]) * 0x9E3779B9) >>> (32 - MEMO_BITS);
                if (knownScore[slot] != moves.noise[i]) {
                    knownScore[slot] = moves.noise[i];
                    knownQuantile[slot] = distribution.atScore(moves.noise[i]);
                }
                landing[i] = knownQuantile[slot];
            }
            target.evaluate(lanes, landing, moves.logRatio, null, null);
            density.evaluate(lanes, landing, logThere, null, null);
            density.evaluate(lanes, moves.x, logHere, slopeHere, null);
            if (support.circular()) unwrapped.evaluate(lanes, landing, logDrawn, null, null);
            Arrays.fill(moves.landingByX, 0, lanes, 0);
            for (int i = 0; i < lanes; i++) {
                moves.shift[i] = landing[i] - moves.x[i];
                moves.landingByNoise[i] =
                        Math.exp(-moves.noise[i] * moves.noise[i] / 2 - LOG_SQRT_TWO_PI - logDrawn[i]);
                moves.logRatio[i] += logHere[i] - logThere[i] - moves.logDensity[i];
                moves.logRatioByX[i] = slopeHere[i] - moves.gradient[i];
                if (!support.circular() && !support.contains(moves.x[i])) moves.logRatio[i] = Double.NEGATIVE_INFINITY;
            }
        };
    }

    /** Two chains with common noise get the same proposal, and meet as soon as both take it. */
    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        Target.Evaluator density = landings.unrolledEvaluator();
        Distribution.Quantiles quantiles = distribution.quantiles();
        double[] logDensity = new double[capacity];
        return (lanes, from, noise, to, logRatio) -> {
            for (int k = 0; k < dimension; k++) quantiles.evaluate(lanes, noise[k], to.x[k]);
            model.evaluate(lanes, to.x, to.logDensity, null);
            Lanes.difference(lanes, to.logDensity, from.logDensity, logRatio);
            for (int k = 0; k < dimension; k++) {
                density.evaluate(lanes, from.x[k], logDensity, null, null);
                Lanes.plusScaled(lanes, logRatio, 1, logDensity, logRatio);
                density.evaluate(lanes, to.x[k], logDensity, null, null);
                Lanes.difference(lanes, logRatio, logDensity, logRatio);
            }
        };
    }

    @Override
    public String toString() {
        return "independence(proposal=" + distribution + ")";
    }
}
