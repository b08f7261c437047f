package org.mixrate.chain;

import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.Numbers;

/** A random walk whose move d = σξ is tilted by 2 s(d ∇), with s the logistic function. */
record Barker(double step) implements Sampler {
    @Override
    public boolean adjusted() {
        return true;
    }

    @Override
    public int gradients() {
        return 1;
    }

    @Override
    public Proposal proposal(Target.Evaluator target) {
        return new TiltedWalk(target);
    }

    @Override
    public String toString() {
        return "barker(step=" + Numbers.text(step) + ")";
    }

    private final class TiltedWalk implements Proposal {
        private final Target.Evaluator target;
        private final LaneMath math = new LaneMath(Moves.LANES);
        private final double[] landing = new double[Moves.LANES];
        private final double[] gradient = new double[Moves.LANES];
        private final double[] hessian = new double[Moves.LANES];
        private final double[] logBack = new double[Moves.LANES];
        private final double[] logBackByX = new double[Moves.LANES];
        private final double[] scratch = new double[Moves.LANES];

        TiltedWalk(Target.Evaluator target) {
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
}
