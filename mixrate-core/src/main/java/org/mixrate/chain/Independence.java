package org.mixrate.chain;

import java.util.Arrays;
import java.util.Optional;

/** T is the proposal's quantile at Φ(ξ), with ratio w(T) / w(x) for the importance weight w = π / q. */
record Independence(Distribution distribution) implements Sampler {
    private static final double LOG_SQRT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

    @Override
    public boolean adjusted() {
        return true;
    }

    @Override
    public int gradients() {
        return 0;
    }

    @Override
    public Optional<Target> proposalDensity() {
        return Optional.of(distribution.density());
    }

    @Override
    public Proposal proposal(Target.Evaluator target) {
        Support support = distribution.density().support();
        Target.Evaluator density = distribution.density().evaluator();
        double[] landing = new double[Moves.LANES];
        double[] logThere = new double[Moves.LANES];
        double[] logHere = new double[Moves.LANES];
        double[] slopeHere = new double[Moves.LANES];
        return (lanes, moves) -> {
            for (int i = 0; i < lanes; i++) landing[i] = distribution.atScore(moves.noise[i]);
            target.evaluate(lanes, landing, moves.logRatio, null, null);
            density.evaluate(lanes, landing, logThere, null, null);
            density.evaluate(lanes, moves.x, logHere, slopeHere, null);
            Arrays.fill(moves.landingByX, 0, lanes, 0);
            for (int i = 0; i < lanes; i++) {
                moves.shift[i] = landing[i] - moves.x[i];
                moves.landingByNoise[i] =
                        Math.exp(-moves.noise[i] * moves.noise[i] / 2 - LOG_SQRT_TWO_PI - logThere[i]);
                moves.logRatio[i] += logHere[i] - logThere[i] - moves.logDensity[i];
                moves.logRatioByX[i] = slopeHere[i] - moves.gradient[i];
                if (!support.contains(moves.x[i])) moves.logRatio[i] = Double.NEGATIVE_INFINITY;
            }
        };
    }

    @Override
    public String toString() {
        return "independence(proposal=" + distribution + ")";
    }
}
