package org.mixrate.math;

import java.util.Arrays;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;

/**
 * How heavy the tails of some draws are: the shape ξ of a generalised Pareto law that is fitted to the farthest. Moments
 * of order 1 / ξ and above do not exist, and an exponential tail has ξ = 0.
 */
public final class TailShape {
    /** One draw in so many belongs to the tail. */
    private static final int RARITY = 32;

    private static final int FEWEST = 32;

    /** Thousands of draws from a heavy tail reach beyond so many standard deviations. If none does, no fit is made. */
    private static final double OUTLYING = 6;

    /** The standard errors by which a fit to fewer, farther draws must be lighter to prevail. */
    private static final double REFUTING = 4;

    private TailShape() {}

    /** Whether the shape is within two standard errors of ½ or above it, where the variance is infinite. */
    public static boolean mayLackVariance(double[] draws) {
        return upperLimit(draws, 2) > 0.5;
    }

    /**
     * The estimate plus so many standard errors. A rare wide component of a mixture looks like a power from below, so
     * draws ever farther out may lower it.
     */
    public static double upperLimit(double[] draws, double errors) {
        double[] centred = Statistics.less(draws, Statistics.mean(draws));
        double reach = OUTLYING * Math.sqrt(Statistics.variance(centred));
        if (Arrays.stream(centred).allMatch(x -> Math.abs(x) <= reach)) return 0;
        double[] sizes = Statistics.folded(draws);
        Arrays.sort(sizes);
        double limit = Double.POSITIVE_INFINITY;
        for (int count = sizes.length / RARITY; count >= FEWEST; count /= 4) {
            double threshold = sizes[sizes.length - 1 - count];
            double[] excess = Arrays.stream(sizes, sizes.length - count, sizes.length)
                    .map(size -> size - threshold)
                    .filter(over -> over > 0)
                    .toArray();
            if (excess.length < FEWEST) break;
            double shape = fit(excess);
            double error = (1 + shape) / Math.sqrt(excess.length);
            limit = Math.min(limit, shape + (Double.isInfinite(limit) ? errors : REFUTING) * error);
        }
        return Double.isInfinite(limit) ? 0 : limit;
    }

    /** For θ = ξ / scale the likeliest ξ is the mean of log(1 + θy), which leaves a search in θ (Grimshaw 1993). */
    private static double fit(double[] ascending) {
        double median = Statistics.quantileOfSorted(ascending, 0.5);
        UnivariateObjectiveFunction loss = new UnivariateObjectiveFunction(logTheta -> {
            double shape = shapeAt(Math.exp(logTheta) / median, ascending);
            return Math.log(shape) - logTheta + shape;
        });
        double best = new BrentOptimizer(1e-6, 1e-3)
                .optimize(MaxEval.unlimited(), loss, GoalType.MINIMIZE, new SearchInterval(-7, 5))
                .getPoint();
        return shapeAt(Math.exp(best) / median, ascending);
    }

    private static double shapeAt(double theta, double[] excess) {
        double sum = 0;
        for (double y : excess) sum += Math.log1p(theta * y);
        return sum / excess.length;
    }
}
