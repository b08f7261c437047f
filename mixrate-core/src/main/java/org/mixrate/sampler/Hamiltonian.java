package org.mixrate.sampler;

import java.util.Arrays;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.math.Numbers;

/** Leapfrog steps from (x, ξ), with ratio exp(−ΔH). The tangents in x and in ξ ride along. */
public record Hamiltonian(double step, int leapfrogs) implements LineSampler {
    @Override
    public boolean local() {
        return true;
    }

    @Override
    public int gradients() {
        return leapfrogs;
    }

    @Override
    public double pathLength() {
        return leapfrogs > 1 ? step * leapfrogs : 0;
    }

    @Override
    public boolean followsGradient() {
        return true;
    }

    @Override
    public LineSampler stretched(double factor) {
        return new Hamiltonian(factor * step, leapfrogs);
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        return new Trajectory(target);
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        Leapfrog integrator = new Leapfrog(model, dimension, capacity);
        double[] steps = new double[capacity];
        Arrays.fill(steps, step);
        return new Proposal() {
            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                integrator.follow(lanes, steps, leapfrogs, from, noise, to, logRatio);
            }

            @Override
            public void report(int count, States from, double[][] noise, StepReport report) {
                integrator.report(count, from, noise, report);
            }
        };
    }

    @Override
    public String toString() {
        return "hmc(step=" + Numbers.text(step) + ", leapfrogs=" + leapfrogs + ")";
    }

    private final class Trajectory implements LineProposal {
        private final Target.Evaluator target;
        private final double[] position = new double[Moves.LANES];
        private final double[] gradient = new double[Moves.LANES];
        private final double[] hessian = new double[Moves.LANES];
        private final double[] momentum = new double[Moves.LANES];
        private final double[] momentumByX = new double[Moves.LANES];
        private final double[] momentumByNoise = new double[Moves.LANES];

        Trajectory(Target.Evaluator target) {
            this.target = target;
        }

        @Override
        public int waypoints() {
            return leapfrogs - 1;
        }

        @Override
        public void propose(int lanes, Moves moves) {
            Arrays.fill(moves.shift, 0, lanes, 0);
            Arrays.fill(moves.landingByX, 0, lanes, 1);
            Arrays.fill(moves.landingByNoise, 0, lanes, 0);
            System.arraycopy(moves.noise, 0, momentum, 0, lanes);
            Arrays.fill(momentumByX, 0, lanes, 0);
            Arrays.fill(momentumByNoise, 0, lanes, 1);
            kick(lanes, moves, step / 2, moves.gradient, moves.hessian);
            for (int leap = 0; leap < leapfrogs; leap++) {
                boolean last = leap == leapfrogs - 1;
                drift(lanes, moves);
                if (!last) {
                    System.arraycopy(moves.shift, 0, moves.stopShift[leap], 0, lanes);
                    System.arraycopy(moves.landingByX, 0, moves.stopByX[leap], 0, lanes);
                    System.arraycopy(moves.landingByNoise, 0, moves.stopByNoise[leap], 0, lanes);
                }
                target.evaluate(lanes, position, last ? moves.logRatio : null, gradient, hessian);
                kick(lanes, moves, last ? step / 2 : step, gradient, hessian);
            }
            for (int i = 0; i < lanes; i++) {
                double kinetic = (momentum[i] - moves.noise[i]) * (momentum[i] + moves.noise[i]) / 2;
                moves.logRatio[i] -= moves.logDensity[i] + kinetic;
            }
            for (int i = 0; i < lanes; i++) {
                moves.logRatioByX[i] =
                        gradient[i] * moves.landingByX[i] - moves.gradient[i] - momentum[i] * momentumByX[i];
            }
        }

        private void drift(int lanes, Moves moves) {
            for (int i = 0; i < lanes; i++) moves.shift[i] += step * momentum[i];
            for (int i = 0; i < lanes; i++) moves.landingByX[i] += step * momentumByX[i];
            for (int i = 0; i < lanes; i++) moves.landingByNoise[i] += step * momentumByNoise[i];
            for (int i = 0; i < lanes; i++) position[i] = moves.x[i] + moves.shift[i];
        }

        private void kick(int lanes, Moves moves, double time, double[] force, double[] stiffness) {
            for (int i = 0; i < lanes; i++) momentum[i] += time * force[i];
            for (int i = 0; i < lanes; i++) momentumByX[i] += time * stiffness[i] * moves.landingByX[i];
            for (int i = 0; i < lanes; i++) momentumByNoise[i] += time * stiffness[i] * moves.landingByNoise[i];
        }
    }
}
