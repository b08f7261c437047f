package org.mixrate.sampler;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;

/** T = x + σξ, with ratio π(T) / π(x). */
public record RandomWalk(double step) implements LineSampler {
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
        return 0;
    }

    @Override
    public LineSampler stretched(double factor) {
        return new RandomWalk(factor * step);
    }

    @Override
    public LineProposal lineProposal(Target.Evaluator target) {
        double[] landing = new double[Moves.LANES];
        return (lanes, moves) -> {
            double[] logRatio = moves.logRatio;
            double[] logRatioByX = moves.logRatioByX;
            move(lanes, step, moves, landing);
            target.evaluate(lanes, landing, logRatio, logRatioByX, null);
            for (int i = 0; i < lanes; i++) logRatio[i] -= moves.logDensity[i];
            for (int i = 0; i < lanes; i++) logRatioByX[i] -= moves.gradient[i];
        };
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int capacity) {
        return new GaussianProposal(step, 0, dimension, capacity) {
            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                land(lanes, from, noise, to);
                model.evaluate(lanes, to.x, to.logDensity, null);
                Lanes.difference(lanes, to.logDensity, from.logDensity, logRatio);
            }
        };
    }

    @Override
    public Optional<Sampler> otherwiseCoupled(int dimension) {
        return dimension < GradientCoupledWalk.FEWEST_COORDINATES
                ? Optional.empty()
                : Optional.of(new GradientCoupledWalk(step));
    }

    static void move(int lanes, double step, Moves moves, double[] landing) {
        for (int i = 0; i < lanes; i++) moves.shift[i] = step * moves.noise[i];
        for (int i = 0; i < lanes; i++) landing[i] = moves.x[i] + moves.shift[i];
        Arrays.fill(moves.landingByX, 0, lanes, 1);
        Arrays.fill(moves.landingByNoise, 0, lanes, step);
    }

    @Override
    public String toString() {
        return "rwm(step=" + Numbers.text(step) + ")";
    }
}
