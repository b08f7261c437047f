package org.mixrate.chain;

import java.util.Arrays;
import java.util.Optional;

/** T is the proposal's quantile at Φ(ξ), with ratio w(T) / w(x) for the importance weight w = π / q. */
record Independence(Distribution distribution) implements Sampler {
    private static final int MEMO_BITS = 13;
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
    public Sampler stretched(double factor) {
        return this;
    }

    @Override
    public Proposal proposal(Target.Evaluator target) {
        Support support = distribution.density().support();
        Target.Evaluator density = distribution.density().evaluator();
        double[] landing = new double[Moves.LANES];
        double[] logThere = new double[Moves.LANES];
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
    public Flight flight(Model.Evaluator model, int dimension, int lanes) {
        throw new InputException(
                "the independence sampler is analysed on the line only, and not simulated; choose rwm, mala, ula, barker or hmc");
    }

    @Override
    public String toString() {
        return "independence(proposal=" + distribution + ")";
    }
}
