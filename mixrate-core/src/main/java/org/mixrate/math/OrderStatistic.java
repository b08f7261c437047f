package org.mixrate.math;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The error of a sample quantile, without the normal approximation. Of n independent draws, the one of rank r is Q(U),
 * where Q is the quantile function and U has the law Beta(r, n + 1 − r). The rank is 1 + (n − 1) p, as in
 * {@link Statistics#quantile}, R and NumPy.
 *
 * @param resolution the least change of probability over which Q has a reliable slope; nearer than that, Q is a line
 */
public record OrderStatistic(double probability, DoubleUnaryOperator quantiles, double resolution) {

    /** The trapezoidal rule covers so many standard deviations of logit U to either side. */
    private static final int REACH = 6;

    /** Nodes for each standard deviation. The coarse rule is enough where Q is smooth, and shows whether the fine one is needed. */
    private static final int COARSE = 2;

    private static final int FINE = 8;

    /** Beyond this many draws U − p is lost in rounding, and the error is scaled by 1 / √n. */
    private static final double MOST_DRAWS = 1e15;

    /**
     * The root mean square of Q(U) − Q(p), as a function of the draws from {@code least} to twice as many. Q may be
     * costly, so it is evaluated once, and only the weights change.
     */
    DoubleUnaryOperator errorFrom(double least, int nodes) {
        double n = Math.min(least, MOST_DRAWS);
        double centre = rank(n) / (n + 1);
        double spacing = 1 / Math.sqrt(rank(n) * (1 - centre)) / nodes;
        double middle = quantiles.applyAsDouble(probability);
        double[] shifts = IntStream.rangeClosed(-REACH * nodes, REACH * nodes)
                .mapToDouble(node -> node * spacing)
                .toArray();
        double[] misses = Vectors.map(shifts, shift -> {
            double change = centre * Math.exp(shift) / (1 + centre * Math.expm1(shift)) - probability;
            double reach = Math.copySign(Math.max(Math.abs(change), resolution), change);
            return (quantiles.applyAsDouble(probability + reach) - middle) * change / reach;
        });
        return draws -> {
            double m = Math.min(draws, MOST_DRAWS);
            double mass = 0;
            double squares = 0;
            for (int i = 0; i < shifts.length; i++) {
                double weight = Math.exp(rank(m) * shifts[i] - (m + 1) * Math.log1p(centre * Math.expm1(shifts[i])));
                mass += weight;
                squares += weight * misses[i] * misses[i];
            }
            return Math.sqrt(squares / mass * m / draws);
        };
    }

    private double rank(double draws) {
        return 1 + (draws - 1) * probability;
    }

    /** The draws, from {@code least} on, that bring the error down to a goal, to within a thousandth. */
    public double drawsFor(double goal, double least) {
        if (!(errorFrom(least, COARSE).applyAsDouble(least) > goal)) return least;
        DoubleUnaryOperator error = errorFrom(least, FINE);
        double low = least;
        double high = 2 * least;
        if (error.applyAsDouble(high) > goal) return drawsFor(goal, high);
        while (high > 1.001 * low) {
            double middle = (low + high) / 2;
            if (error.applyAsDouble(middle) > goal) low = middle;
            else high = middle;
        }
        return high;
    }
}
