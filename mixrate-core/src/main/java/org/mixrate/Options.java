package org.mixrate;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/** The options of every entry point. A budget of 0 evaluations stands for the default. */
record Options(long seed, Workers workers, Progress progress, long evaluations) {
    static Options standard() {
        return new Options(0, Workers.onEveryProcessor(), Progress.NONE, 0);
    }

    Options withSeed(long other) {
        return new Options(other, workers, progress, evaluations);
    }

    Options withThreads(int threads) {
        return new Options(seed, new Workers((int) Limit.THREADS.require(threads)), progress, evaluations);
    }

    Options withProgress(Progress listener) {
        return new Options(seed, workers, listener, evaluations);
    }

    Options withBudget(long evaluations) {
        return new Options(seed, workers, progress, Limit.BUDGET.require((double) evaluations));
    }

    /** For evaluations of so many operations each. */
    Budget budget(long cost) {
        return new Budget(
                seed, workers, progress, evaluations > 0 ? evaluations : Budget.defaultBudget(cost), new AtomicLong());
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
