package org.mixrate.result;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.math.OrderStatistic;
import org.mixrate.reason.QuantileReason;
import org.mixrate.reason.Reason;

/** The arithmetic of run lengths, which every method shares. */
public final class RunLengths {
    /** With fewer independent draws beyond a quantile, its estimate is far from normal and its error is not √(1 / n). */
    private static final double FEWEST_IN_TAIL = 10;

    /** The asymptotic number of draws stands if its exact error is within this factor of the goal. */
    private static final double SLACK = 1.01;

    private RunLengths() {}

    /**
     * The least n with τ / n + ends / n² ≤ 1 / draws. The second term decides for a chain that alternates sides or goes
     * round, whose τ is near 0.
     *
     * @param ends what the two ends of a run add to the variance of its sum, in units of Var f
     * @param draws the independent draws that the run is to be worth
     */
    public static double steps(double time, double ends, double draws) {
        double half = time * draws / 2;
        return Math.max(1, Math.ceil(half + Math.hypot(half, Math.sqrt(ends * draws))));
    }

    /** n independent draws give a quantile the error of this over √n. The sparsity is 1 over the density there. */
    public static double quantileSpread(double probability, double sparsity) {
        return sparsity * Math.sqrt(probability * (1 - probability));
    }

    /**
     * The independent draws that give a quantile this standard error. The density gives the asymptotic number. Beside a
     * valley or a pole the quantile function bends, and the exact error of the {@link OrderStatistic} asks for more.
     *
     * @param resolution the least change of probability over which the quantile function has a reliable slope
     */
    public static double quantileDraws(
            double probability, double sparsity, double error, DoubleUnaryOperator quantiles, double resolution) {
        double draws = quantileDraws(probability, Math.pow(quantileSpread(probability, sparsity) / error, 2));
        return new OrderStatistic(probability, quantiles, resolution).drawsFor(SLACK * error, draws);
    }

    /** The independent draws that were asked for, or more if too few of them would lie beyond the quantile. */
    public static double quantileDraws(double probability, double asked) {
        return Math.max(asked, Math.rint(FEWEST_IN_TAIL / Math.min(probability, 1 - probability)));
    }

    /** The note for an effective size that {@link #quantileDraws(double, double)} raises, or none. */
    public static List<Reason> notesOnSize(double probability, double asked) {
        double draws = quantileDraws(probability, asked);
        if (draws == asked) return List.of();
        return List.of(QuantileReason.QUANTILE_SIZE_RAISED.of(asked, draws, FEWEST_IN_TAIL));
    }
}
