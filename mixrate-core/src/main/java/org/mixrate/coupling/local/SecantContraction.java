package org.mixrate.coupling.local;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceProfile;

/**
 * A lower limit of W for a sampler whose step has no derivative, such as NUTS, whose path doubles or not as the state
 * changes. W1 is a metric, so W1(m_x, m_y) / |x − y| is at most the largest W between x and y. A {@link
 * DistanceBracket} bounds that ratio over a short segment around the point. The chance of staying put is a lower limit too.
 *
 * <p>There is no upper end, which would have to hold for every direction and every shorter segment.
 */
final class SecantContraction {
    /** In the sampler's coordinates. Steps from a shorter segment's ends would part too seldom to be counted. */
    static final double LENGTH = 0.1;

    /** The directions that are tried: the sampler's longest axes, along which the bracket is tightest. */
    private static final int AXES = 4;

    /** With fewer draws the allowance for unseen partings is a tenth or more. */
    static final int FAIR_DRAWS = 4096;

    /** The choice of an axis takes as many steps as the final bracket, and the chance of staying one more. */
    static final int STEPS_A_DRAW = 2 * DistanceBracket.STEPS_A_DRAW + 1;

    private SecantContraction() {}

    /** Whether the kernel is a sampler's, and has no proposal to differentiate. */
    static boolean isNeededBy(SpaceKernel kernel) {
        if (kernel.target().isEmpty()) return false;
        try (PooledModel.View view = kernel.target().get().view(kernel.whitening(), 2)) {
            return kernel.proposal(view, 2).isEmpty();
        }
    }

    static SpaceProfile.Point at(SpaceKernel kernel, double[] x, int draws, Budget budget) {
        Ensemble copies =
                new Ensemble(Lanes.of(List.of(x), draws), budget.onAtMost(1).branch(0));
        double[] stays = copies.idleAfter(kernel, 1);
        double rejection = Statistics.mean(stays);
        double lower = rejection - Statistics.halfWidth(stays) - rejection * RareDraws.UNSEEN / draws;
        List<double[]> axes = Stream.of(Matrices.transpose(kernel.whitening().coloured(Matrices.identity(x.length))))
                .sorted(Comparator.comparingDouble(axis -> -Matrices.norm(axis)))
                .limit(AXES)
                .toList();
        // The axis is chosen on other draws than those that measure it.
        double[] trials = axes.stream()
                .mapToDouble(axis -> secant(kernel, x, axis, draws / AXES, budget.branch(1)))
                .toArray();
        lower = Math.max(lower, secant(kernel, x, axes.get(Statistics.largest(trials)), draws, budget.branch(2)));
        return new SpaceProfile.Point(
                DoubleList.boxed(x), OptionalDouble.of(lower), OptionalDouble.empty(), rejection, Optional.empty());
    }

    /** The lower limit of the ratio along an axis; 0 if the segment leaves the support. */
    private static double secant(SpaceKernel kernel, double[] x, double[] axis, int draws, Budget budget) {
        double[] from = new double[x.length];
        double[] to = new double[x.length];
        Lanes.plusScaled(x.length, x, -LENGTH / 2, axis, from);
        Lanes.plusScaled(x.length, x, LENGTH / 2, axis, to);
        boolean[] admitted = kernel.admits(Lanes.of(List.of(from, to)));
        if (!(admitted[0] && admitted[1])) return 0;
        try (DistanceBracket distances = new DistanceBracket(kernel, from, to, draws, budget)) {
            return distances.bracket().map(Interval::lower).orElse(0.0) / (LENGTH * Matrices.norm(axis));
        }
    }
}
