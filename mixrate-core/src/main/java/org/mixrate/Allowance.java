package org.mixrate;

import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/** The settings that every simulation takes. A budget of 0 stands for the default. */
record Allowance(long seed, Workers workers, Progress progress, long budget) {
    static Allowance standard() {
        return new Allowance(0, Workers.onEveryProcessor(), Progress.NONE, 0);
    }

    Allowance withSeed(long other) {
        return new Allowance(other, workers, progress, budget);
    }

    Allowance withThreads(int threads) {
        return new Allowance(seed, Convergence.workers(threads), progress, budget);
    }

    Allowance withProgress(Progress listener) {
        return new Allowance(seed, workers, listener, budget);
    }

    Allowance withBudget(long evaluations) {
        if (evaluations < 1) throw new InputException("the budget must be at least 1; got " + evaluations);
        return new Allowance(seed, workers, progress, evaluations);
    }

    /** For evaluations of so many operations each. */
    Effort effort(long cost) {
        return new Effort(seed, workers, progress, budget > 0 ? budget : Effort.defaultBudget(cost));
    }

    /** Refuses points of another dimension. */
    static List<double[]> checked(int dimension, double[]... points) {
        for (double[] x : points) {
            if (x.length != dimension) {
                throw new InputException(
                        "a point needs " + dimension + " numbers, one for each coordinate; got " + x.length);
            }
        }
        return List.of(points);
    }
}
