package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.DefensiveMixture;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Steps of one chain of a written update, at scores that the caller chooses. It serves one thread. */
final class SingleSteps {
    final Sweep sweep;
    private final Sweep.Evaluator evaluator;
    private final Streams streams;
    private final Budget budget;

    SingleSteps(SpaceKernel kernel, Budget budget) {
        this.budget = budget;
        sweep = kernel.sweep().orElseThrow();
        evaluator = sweep.evaluator(1);
        streams = Streams.of(budget.seed());
    }

    /** Empty if the step fails. No chain need ever take it, so that is no fault of the program. */
    Optional<double[]> step(double[] x, double[] scores) {
        budget.checkpoint();
        double[][] next = new double[x.length][1];
        try {
            evaluator.step(1, Lanes.single(x), Lanes.single(scores), next);
        } catch (InputException noState) {
            return Optional.empty();
        }
        return Optional.of(Lanes.column(next, 0)).filter(Matrices::isFinite);
    }

    /** From a point, which is a state followed by its scores. */
    Optional<double[]> step(double[] point) {
        int d = sweep.dimension();
        return step(Arrays.copyOf(point, d), Arrays.copyOfRange(point, d, point.length));
    }

    /** So many ordinary steps. */
    Optional<double[]> run(double[] x, int steps) {
        Optional<double[]> state = Optional.of(x);
        for (int i = 0; i < steps; i++) state = state.flatMap(from -> step(from, scores()));
        return state;
    }

    /** The score that moves coordinate k most in a step from x, by bisection. */
    int strongestScore(double[] x, int k) {
        int from = 0;
        int to = sweep.draws();
        while (to - from > 1) {
            int middle = (from + to) / 2;
            if (Math.abs(response(x, k, from, middle)) > Math.abs(response(x, k, middle, to))) to = middle;
            else from = middle;
        }
        return from;
    }

    /** The change in coordinate k as these scores go from −1 to 1 while the others are 0. It is 0 if a step fails. */
    double response(double[] x, int k, int from, int to) {
        double[] scores = Vectors.of(sweep.draws(), j -> j >= from && j < to ? 1 : 0);
        return step(x, scores)
                .flatMap(up -> step(x, Vectors.times(-1, scores)).map(down -> up[k] - down[k]))
                .orElse(0.0);
    }

    double[] scores() {
        return Vectors.of(sweep.draws(), j -> streams.normal(0));
    }

    /** Half of these are drawn far too wide, so that rare outcomes are common and a Metropolis test often passes any move. */
    double[] wideScores() {
        return Vectors.map(scores(), z -> streams.uniform(0) < 0.5 ? z : DefensiveMixture.REACH * z);
    }
}
