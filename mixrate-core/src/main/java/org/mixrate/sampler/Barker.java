package org.mixrate.sampler;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** A random walk whose move d = σξ is tilted by 2 s(d ∇), with s the logistic function. */
public record Barker(double step) implements LineSampler {
    @Override
    public boolean local() {
        return true;
    }

    @Override
    public OptionalDouble normalStep() {
        return OptionalDouble.of(step);
    }

    @Override
    public int gradients() {
        return 1;
    }

    @Override
    public LineSampler stretched(double factor) {
        return new Barker(factor * step);
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        return new TiltedLineProposal(target);
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int lanes) {
        return new TiltedProposal(model, lanes);
    }

    @Override
    public Optional<Sampler> otherwiseCoupled(int dimension) {
        return dimension < GradientCoupledWalk.FEWEST_COORDINATES
                ? Optional.empty()
                : Optional.of(new SmoothlyCoupledBarker(step));
    }

    @Override
    public String toString() {
        return "barker(step=" + Numbers.text(step) + ")";
    }

    private final class TiltedLineProposal implements LineProposal {
        private final Target.Evaluator target;
        private final LaneMath math = new LaneMath(Moves.LANES);
        private final double[] landing = new double[Moves.LANES];
        private final double[] gradient = new double[Moves.LANES];
        private final double[] hessian = new double[Moves.LANES];
        private final double[] logBack = new double[Moves.LANES];
        private final double[] logBackByX = new double[Moves.LANES];
        private final double[] scratch = new double[Moves.LANES];

        TiltedLineProposal(Target.Evaluator target) {
            this.target = target;
        }

        @Override
        public boolean tilts() {
            return true;
        }

        @Override
        public void propose(int lanes, Moves moves) {
            RandomWalk.move(lanes, step, moves, landing);
            target.evaluate(lanes, landing, moves.logRatio, gradient, hessian);
            tilt(lanes, 1, moves.shift, moves.gradient, moves.hessian, moves.logTilt, moves.logTiltByX);
            tilt(lanes, -1, moves.shift, gradient, hessian, logBack, logBackByX);
            for (int i = 0; i < lanes; i++) moves.logRatio[i] += logBack[i] - moves.logTilt[i] - moves.logDensity[i];
            for (int i = 0; i < lanes; i++) {
                moves.logRatioByX[i] = gradient[i] - moves.gradient[i] + logBackByX[i] - moves.logTiltByX[i];
            }
        }

        /** log 2 s(u) and its derivative s(−u) ∂u, for u = sign · shift · slope. */
        private void tilt(
                int lanes, int sign, double[] shift, double[] slope, double[] bend, double[] log, double[] logByX) {
            for (int i = 0; i < lanes; i++) scratch[i] = -Math.abs(shift[i] * slope[i]);
            math.exp(lanes, scratch, scratch);
            math.log1p(lanes, scratch, log);
            for (int i = 0; i < lanes; i++) {
                double u = sign * shift[i] * slope[i];
                log[i] = Math.log(2) + Math.min(u, 0) - log[i];
                logByX[i] = (u > 0 ? scratch[i] : 1) / (1 + scratch[i]) * sign * shift[i] * bend[i];
            }
        }
    }

    /** In R^d each coordinate is tilted by its own part of the gradient. */
    private final class TiltedProposal implements Proposal {
        private final Model.Evaluator model;
        private final LaneMath math;
        private final double[] push;
        private final double[] scratch;

        TiltedProposal(Model.Evaluator model, int lanes) {
            this.model = model;
            math = new LaneMath(lanes);
            push = new double[lanes];
            scratch = new double[lanes];
        }

        @Override
        public void draw(int lanes, States from, Streams streams, double[][] noise) {
            streams.normals(lanes, noise);
            for (int k = 0; k < noise.length; k++) {
                double[] row = noise[k];
                Lanes.product(lanes, -step, row, from.gradient[k], push);
                math.exp(lanes, push, push);
                for (int i = 0; i < lanes; i++)
                    row[i] = Math.copySign(1, 1 - streams.uniform(i) * (1 + push[i])) * row[i];
            }
        }

        @Override
        public void couple(int pairs, States from, Streams streams, double[][] noise) {
            for (int k = 0; k < noise.length; k++) {
                double[] x = from.x[k];
                double[] gradient = from.gradient[k];
                for (int i = 0; i < pairs; i++) {
                    double gap = (x[i] - x[pairs + i]) / step;
                    noise[k][pairs + i] = TiltedCoupling.partner(
                            noise[k][i], gap, step * gradient[i], step * gradient[pairs + i], streams, i);
                }
            }
        }

        @Override
        public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
            for (int k = 0; k < noise.length; k++) Lanes.plusScaled(lanes, from.x[k], step, noise[k], to.x[k]);
            model.evaluate(lanes, to.x, to.logDensity, to.gradient);
            Lanes.difference(lanes, to.logDensity, from.logDensity, logRatio);
            addTilt(lanes, -step, noise, to, 1, logRatio);
            addTilt(lanes, step, noise, from, -1, logRatio);
        }

        @Override
        public void addLogTilt(int lanes, States from, double[][] noise, double[] sum) {
            addTilt(lanes, step, noise, from, 1, sum);
        }

        /** Adds sign · Σ log s(stride ξ ∇). */
        private void addTilt(int lanes, double stride, double[][] noise, States at, double sign, double[] sum) {
            for (int k = 0; k < noise.length; k++) {
                Lanes.product(lanes, stride, noise[k], at.gradient[k], push);
                for (int i = 0; i < lanes; i++) scratch[i] = -Math.abs(push[i]);
                math.exp(lanes, scratch, scratch);
                math.log1p(lanes, scratch, scratch);
                for (int i = 0; i < lanes; i++) sum[i] += sign * (Math.min(push[i], 0) - scratch[i]);
            }
        }
    }
}
