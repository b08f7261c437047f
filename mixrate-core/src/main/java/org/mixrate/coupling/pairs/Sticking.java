package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Finds a place where a chain refuses every move. It is the commonest reason why pairs stay apart. */
final class Sticking {
    private static final int MOST_SUSPECTS = 8;
    private static final int COPIES = 250;

    /** The most coordinates of a point in a note. */
    private static final int MOST_SHOWN = 30;

    private Sticking() {}

    /** Runs chains from these points, and tries those that have not moved for the later half of the steps. */
    static Optional<double[]> find(SpaceKernel kernel, double[][] starts, int steps, Budget budget) {
        Ensemble ensemble = new Ensemble(starts, budget.branch(0));
        double[] idle = ensemble.idleAfter(kernel, steps);
        int[] order = Statistics.order(idle);
        for (int rank = 1; rank <= MOST_SUSPECTS && 2 * idle[order[order.length - rank]] >= steps; rank++) {
            double[] x = Lanes.column(ensemble.x, order[order.length - rank]);
            if (refusesAll(kernel, x, budget.branch(rank))) return Optional.of(x);
        }
        return Optional.empty();
    }

    /** Refusals at one point are independent, so copies side by side serve as well as one chain that waits. */
    private static boolean refusesAll(SpaceKernel kernel, double[] x, Budget budget) {
        double[][] copies = new double[x.length][COPIES];
        for (int k = 0; k < x.length; k++) Arrays.fill(copies[k], x[k]);
        Ensemble ensemble = new Ensemble(copies, budget);
        for (int refused = 0; refused < Batch.STUCK; refused += 4 * COPIES) {
            ensemble.run(kernel, 4);
            if (ensemble.acceptance() > 0) return false;
        }
        return true;
    }

    /** For pairs that stay apart. Stan's starts can be a million standard deviations from a regression on raw predictors. */
    static String remedy(SpaceChain chain) {
        if (chain.sampler().isEmpty()) {
            return "The two chains of an update share their draws, which does not bring random-walk Metropolis steps together. For those, write the density as a Stan program and name the sampler.";
        }
        double[] mean = chain.reference().moments().mean;
        String advice =
                "If the chains are still on their way in, raise the budget, centre and scale the model's predictors, or start nearer the bulk";
        if (mean.length > MOST_SHOWN) return advice + ".";
        return advice + ", whose mean is "
                + Arrays.stream(mean).mapToObj(x -> Numbers.text(x, 7)).collect(Collectors.joining(","))
                + (chain.kernel().isTransformed() ? " on the unconstrained scale." : ".");
    }

    /** As a clause that can follow "because". */
    static String reason(SpaceChain chain, double[] at) {
        boolean steep =
                chain.sampler().filter(sampler -> sampler.followsGradient()).isPresent();
        return "a chain was stuck at " + chain.describe(at) + ", where it refused " + Numbers.count(Batch.STUCK)
                + " moves in a row; "
                + (steep
                        ? "its proposals overshoot where the density is steep, so try the sampler barker, a start nearer the bulk, or a far smaller step"
                        : "a smaller step or a start nearer the bulk may free it");
    }
}
