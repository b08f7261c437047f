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
import org.mixrate.math.Matrices;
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
    static Optional<double[]> find(SpaceChain chain, double[][] starts, int steps, Budget budget) {
        Ensemble ensemble = new Ensemble(starts, budget.branch(0));
        double[] idle =
                chain.hasTarget() ? ensemble.idleAfter(chain.kernel(), steps) : idleAfter(chain, ensemble, steps);
        int[] order = Statistics.order(idle);
        for (int rank = 1; rank <= MOST_SUSPECTS && 2 * idle[order[order.length - rank]] >= steps; rank++) {
            double[] x = Lanes.column(ensemble.x, order[order.length - rank]);
            if (refusesAll(chain, x, budget.branch(rank))) return Optional.of(x);
        }
        return Optional.empty();
    }

    /** For a written update: all the steps for a chain that is frozen in their later half, and else 0. */
    private static double[] idleAfter(SpaceChain chain, Ensemble ensemble, int steps) {
        ensemble.run(chain.kernel(), steps / 2);
        return Vectors.times(steps, frozenFor(chain, ensemble, steps - steps / 2));
    }

    /** Runs chains of a written update. It is 1 for each that keeps its value of a coordinate that can freeze, and else 0. */
    private static double[] frozenFor(SpaceChain chain, Ensemble ensemble, int steps) {
        double[][] before = Matrices.blend(1, ensemble.x, 0, ensemble.x);
        ensemble.run(chain.kernel(), steps);
        List<Integer> frozen = chain.reference().frozen();
        return Vectors.of(
                ensemble.size(), i -> frozen.stream().anyMatch(k -> ensemble.x[k][i] == before[k][i]) ? 1 : 0);
    }

    /** Refusals at one point are independent, so copies side by side serve as well as one chain that waits. */
    private static boolean refusesAll(SpaceChain chain, double[] x, Budget budget) {
        Ensemble ensemble = new Ensemble(Lanes.repeated(x, COPIES), budget);
        if (!chain.hasTarget()) return Statistics.mean(frozenFor(chain, ensemble, Batch.STUCK / COPIES)) == 1;
        for (int refused = 0; refused < Batch.STUCK; refused += 4 * COPIES) {
            ensemble.run(chain.kernel(), 4);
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
        List<Integer> frozen = chain.reference().frozen();
        List<double[]> trials = new ArrayList<>();
        for (int k = 0; k <= d && (chain.hasTarget() || !frozen.isEmpty()); k++) {
            for (int copy = 0; copy < copies; copy++) {
                double[] x = points.get(copy % points.size());
                trials.add(k < d ? Lanes.with(x, k, moments.mean[k]) : x);
            }
        }
        double[] barriers = trials.isEmpty() ? new double[d + 1] : barriers(chain, trials, copies, budget);
        double[] relief = Vectors.of(d, k -> barriers[d] - barriers[k]);
        int best = Statistics.largest(relief);
        if (relief[best] > RELIEF) return best;
        return Statistics.largest(Vectors.of(
                d,
                k -> !frozen.isEmpty() && !frozen.contains(k)
                        ? 0
                        : Statistics.quantile(Vectors.of(points, x -> Math.abs(x[k] - moments.mean[k])), 0.5)
                                / moments.sd[k]));
    }

    /**
     * For each group of so many points, the mean of log(1 − log a), where a is the chance of accepting a move. A written
     * update shows no such chance, and its figure is such that freeing half the points is a relief.
     */
    private static double[] barriers(SpaceChain chain, List<double[]> points, int copies, Budget budget) {
        Ensemble ensemble =
                new Ensemble(Lanes.of(points), budget.on(Budget.Part.ARRIVALS).branch(2));
        double[] each = chain.hasTarget()
                ? barriers(chain.kernel(), ensemble)
                : Vectors.times(2 * RELIEF, frozenFor(chain, ensemble, Batch.STUCK / COPIES));
        return Vectors.of(
                each.length / copies, k -> Statistics.mean(Arrays.copyOfRange(each, k * copies, (k + 1) * copies)));
    }

    private static double[] barriers(SpaceKernel kernel, Ensemble ensemble) {
        double[] each = new double[ensemble.size()];
        ensemble.run(kernel, 1, 1, (look, batch, first, lanes) -> {
            for (int i = 0; i < lanes; i++) {
                double ratio = batch.logRatio(i);
                each[first + i] = Math.log1p(Double.isFinite(ratio) ? Math.max(0, -ratio) : Double.MAX_VALUE);
            }
        });
        return each;
    }
}
