package org.mixrate.sampler;

import java.util.Arrays;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** T = x + ε²∇/2 + εξ, with the Metropolis test (MALA) or without it (ULA). */
public record Langevin(double step, boolean adjusted) implements LineSampler {
    private static final int TWIN_LEAPFROGS = 8;

    @Override
    public int gradients() {
        return 1;
    }

    @Override
    public boolean local() {
        return true;
    }

    @Override
    public boolean followsGradient() {
        return true;
    }

    /** One leapfrog step is this move. Finer ones over the same time are hardly ever refused. */
    @Override
    public Sampler exactTwin() {
        return adjusted ? this : new Hamiltonian(step / TWIN_LEAPFROGS, TWIN_LEAPFROGS);
    }

    @Override
    public LineSampler stretched(double factor) {
        return new Langevin(factor * step, adjusted);
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        double[] landing = new double[Moves.LANES];
        double[] gradient = new double[Moves.LANES];
        double[] hessian = new double[Moves.LANES];
        double half = step / 2;
        return (lanes, moves) -> {
            for (int i = 0; i < lanes; i++) moves.shift[i] = step * (half * moves.gradient[i] + moves.noise[i]);
            for (int i = 0; i < lanes; i++) moves.landingByX[i] = 1 + step * half * moves.hessian[i];
            Arrays.fill(moves.landingByNoise, 0, lanes, step);
            if (!adjusted) {
                Arrays.fill(moves.logRatio, 0, lanes, 0);
                Arrays.fill(moves.logRatioByX, 0, lanes, 0);
                return;
            }
            for (int i = 0; i < lanes; i++) landing[i] = moves.x[i] + moves.shift[i];
            target.evaluate(lanes, landing, moves.logRatio, gradient, hessian);
            // The move back needs noise −(ξ + kick), so log q(T, x) − log q(x, T) = −kick (ξ + kick / 2).
            for (int i = 0; i < lanes; i++) {
                double kick = half * (moves.gradient[i] + gradient[i]);
                moves.logRatio[i] -= moves.logDensity[i] + kick * (moves.noise[i] + kick / 2);
            }
            for (int i = 0; i < lanes; i++) {
                double back = moves.noise[i] + half * (moves.gradient[i] + gradient[i]);
                double kickByX = half * (moves.hessian[i] + hessian[i] * moves.landingByX[i]);
                moves.logRatioByX[i] = gradient[i] * moves.landingByX[i] - moves.gradient[i] - back * kickByX;
            }
        };
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        return new GaussianProposal(step, step * step / 2, dimension, capacity) {
            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                land(lanes, from, noise, to);
                model.evaluate(lanes, to.x, to.logDensity, to.gradient);
                Lanes.difference(lanes, to.logDensity, from.logDensity, logRatio);
                if (!adjusted) return;
                for (int k = 0; k < dimension; k++)
                    subtractKinetic(lanes, from.gradient[k], to.gradient[k], noise[k], logRatio);
            }

            @Override
            public void couple(int pairs, States from, Streams streams, double[][] noise) {
                // With no move ever refused, common noise contracts smoothly, which reflection would only blur.
                if (adjusted) super.couple(pairs, from, streams, noise);
                else Proposal.share(pairs, noise);
            }
        };
    }

    private void subtractKinetic(int lanes, double[] before, double[] after, double[] noise, double[] logRatio) {
        double half = step / 2;
        for (int i = 0; i < lanes; i++) {
            double kick = half * (before[i] + after[i]);
            logRatio[i] -= kick * Math.fma(kick, 0.5, noise[i]);
        }
    }

    @Override
    public String toString() {
        return (adjusted ? "mala" : "ula") + "(step=" + Numbers.text(step) + ")";
    }
}
