package org.mixrate;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.numerics.Matrices;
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
        return new Allowance(seed, workers(threads), progress, budget);
    }

    Allowance withProgress(Progress listener) {
        return new Allowance(seed, workers, listener, budget);
    }

    Allowance withBudget(long evaluations) {
        return new Allowance(seed, workers, progress, Limit.BUDGET.require((double) evaluations));
    }

    static Workers workers(int threads) {
        return new Workers((int) Limit.THREADS.require(threads));
    }

    /** For evaluations of so many operations each. */
    Effort effort(long cost) {
        return new Effort(seed, workers, progress, budget > 0 ? budget : Effort.defaultBudget(cost), new AtomicLong());
    }

    /** Refuses too many points, and any that is not finite or of another dimension. */
    static List<double[]> checked(int dimension, double[]... points) {
        Limit.SIMULATED_POINTS.require(points.length);
        for (double[] x : points) {
            if (x.length != dimension) {
                throw new InputException(
                        "a point needs " + dimension + " numbers, one for each coordinate; got " + x.length);
            }
            if (!Matrices.isFinite(x)) throw new InputException("a point must be finite; got " + Arrays.toString(x));
        }
        return List.of(points);
    }
}
