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
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.Reason;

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
        Ensemble ensemble = new Ensemble(Lanes.repeated(x, COPIES), budget);
        for (int refused = 0; refused < Batch.STUCK; refused += 4 * COPIES) {
            ensemble.run(kernel, 4);
            if (ensemble.acceptance() > 0) return false;
        }
        return true;
    }

    /** For pairs that stay apart. Stan's starts can be a million standard deviations from a regression on raw predictors. */
    static Reason remedy(SpaceChain chain) {
        if (!chain.hasTarget()) return PairsReason.COMMON_NOISE_MAY_NOT_COUPLE.of();
        double[] mean = chain.reference().moments().mean;
        if (mean.length > MOST_SHOWN) return PairsReason.START_NEARER.of();
        // The point is written as the option for a start takes it.
        String point = Arrays.stream(mean).mapToObj(x -> Numbers.text(x, 7)).collect(Collectors.joining(","));
        return (chain.kernel().isTransformed()
                        ? PairsReason.START_NEARER_UNCONSTRAINED_MEAN
                        : PairsReason.START_NEARER_MEAN)
                .of(point);
    }

    static Reason reason(SpaceChain chain, double[] at) {
        boolean steep = chain.traits().followsGradient();
        return (steep ? PairsReason.CHAIN_STUCK_ON_SLOPE : PairsReason.CHAIN_STUCK).of(chain.describe(at), Batch.STUCK);
    }
}
