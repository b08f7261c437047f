package org.mixrate.chain;

import java.util.Arrays;
import org.mixrate.numerics.Numbers;

/** T = x + σξ, with ratio π(T) / π(x). */
record RandomWalk(double step) implements Sampler {
    @Override
    public boolean adjusted() {
        return true;
    }

    @Override
    public int gradients() {
        return 0;
    }

    @Override
    public Proposal proposal(Target.Evaluator target) {
        double[] landing = new double[Moves.LANES];
        return (lanes, moves) -> {
            double[] shift = moves.shift;
            double[] logRatio = moves.logRatio;
            double[] logRatioByX = moves.logRatioByX;
            for (int i = 0; i < lanes; i++) shift[i] = step * moves.noise[i];
            for (int i = 0; i < lanes; i++) landing[i] = moves.x[i] + shift[i];
            Arrays.fill(moves.landingByX, 0, lanes, 1);
            Arrays.fill(moves.landingByNoise, 0, lanes, step);
            target.evaluate(lanes, landing, logRatio, logRatioByX, null);
            for (int i = 0; i < lanes; i++) logRatio[i] -= moves.logDensity[i];
            for (int i = 0; i < lanes; i++) logRatioByX[i] -= moves.gradient[i];
        };
    }

    @Override
    public String toString() {
        return "rwm(step=" + Numbers.text(step) + ")";
    }
}
