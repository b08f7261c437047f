package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.Reason;

/** Finds a place where a chain refuses every move. It is the commonest reason why pairs stay apart. */
final class Sticking {
    private static final int MOST_SUSPECTS = 8;
    private static final int COPIES = 250;

    /** The most coordinates of a point in a note. */
    private static final int MOST_SHOWN = 30;

    /** The search for the coordinate at fault takes about so many steps of single chains. */
    private static final int TRIALS = 8192;

    /** A coordinate is at fault if it shrinks minus the log of the Metropolis ratio by the factor e to this. */
    private static final double RELIEF = 1;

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
        if (!chain.hasTarget()) return PairsReason.UPDATE_MAY_BE_SLOW.of();
        double[] mean = chain.reference().moments().mean;
        if (mean.length > MOST_SHOWN) return PairsReason.START_NEARER.of();
        // The point is written as the option for a start takes it.
        String point = Arrays.stream(mean).mapToObj(x -> Numbers.text(x, 7)).collect(Collectors.joining(","));
        return (chain.kernel().isTransformed()
                        ? PairsReason.START_NEARER_UNCONSTRAINED_MEAN
                        : PairsReason.START_NEARER_MEAN)
                .of(point);
    }

    /** For a chain that is stuck at this point. */
    static NoBurnin at(SpaceChain chain, double[] x, Budget budget) {
        PairsReason code =
                chain.traits().followsGradient() ? PairsReason.CHAIN_STUCK_ON_SLOPE : PairsReason.CHAIN_STUCK;
        String place = chain.describe(x, culprit(chain, List.of(x), budget));
        return new NoBurnin(code.of(place, Batch.STUCK), NoBurnin.Fault.SLOWNESS, Optional.of(x));
    }

    /**
     * The coordinate that keeps chains at these points. One that is far out may be on its way in. So each in turn is put
     * at its mean, to see which makes moves likeliest. If none helps much, it is the one that is farthest out.
     */
    static int culprit(SpaceChain chain, List<double[]> points, Budget budget) {
        TraceMoments moments = chain.reference().moments();
        int d = moments.mean.length;
        int copies = Math.max(1, Math.min(COPIES, TRIALS / (d + 1)));
        List<double[]> trials = new ArrayList<>();
        for (int k = 0; k <= d && chain.hasTarget(); k++) {
            for (int copy = 0; copy < copies; copy++) {
                double[] x = points.get(copy % points.size());
                trials.add(k < d ? Lanes.with(x, k, moments.mean[k]) : x);
            }
        }
        double[] barriers = trials.isEmpty() ? new double[d + 1] : barriers(chain.kernel(), trials, copies, budget);
        double[] relief = Vectors.of(d, k -> barriers[d] - barriers[k]);
        int best = Statistics.largest(relief);
        if (relief[best] > RELIEF) return best;
        return Statistics.largest(Vectors.of(
                d,
                k -> Statistics.quantile(Vectors.of(points, x -> Math.abs(x[k] - moments.mean[k])), 0.5)
                        / moments.sd[k]));
    }

    /** For each group of so many points, the mean of log(1 − log a), where a is the chance of accepting a move. */
    private static double[] barriers(SpaceKernel kernel, List<double[]> points, int copies, Budget budget) {
        double[] each = new double[points.size()];
        new Ensemble(Lanes.of(points), budget.on(Budget.Part.ARRIVALS).branch(2))
                .run(kernel, 1, 1, (look, batch, first, lanes) -> {
                    for (int i = 0; i < lanes; i++) {
                        double ratio = batch.logRatio(i);
                        each[first + i] = Math.log1p(Double.isFinite(ratio) ? Math.max(0, -ratio) : Double.MAX_VALUE);
                    }
                });
        return Vectors.of(
                each.length / copies, k -> Statistics.mean(Arrays.copyOfRange(each, k * copies, (k + 1) * copies)));
    }
}
