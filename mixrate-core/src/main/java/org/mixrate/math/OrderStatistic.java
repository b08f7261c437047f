package org.mixrate.math;

import java.util.function.DoubleUnaryOperator;

/**
 * The error of a sample quantile, without the normal approximation. Of n independent draws, the one of rank r is Q(U),
 * where Q is the quantile function and U has the law Beta(r, n + 1 − r). The rank is 1 + (n − 1) p, as in
 * {@link Statistics#quantile}, R and NumPy.
 *
 * @param resolution the least change of probability over which Q has a reliable slope; nearer than that, Q is a line
 */
record OrderStatistic(double probability, DoubleUnaryOperator quantiles, double resolution) {

    /** The trapezoidal rule covers so many standard deviations of logit U to either side. */
    private static final int REACH = 6;

    private static final int NODES_PER_SD = 8;

    /** Beyond this many draws U − p is lost in rounding, and the error is scaled by 1 / √n. */
    private static final double MOST_DRAWS = 1e15;

    /** The root mean square of Q(U) − Q(p). */
    double error(double draws) {
        double n = Math.min(draws, MOST_DRAWS);
        double rank = 1 + (n - 1) * probability;
        double mean = rank / (n + 1);
        double spacing = 1 / Math.sqrt(rank * (1 - mean)) / NODES_PER_SD;
        double middle = quantiles.applyAsDouble(probability);
        double mass = 0;
        double squares = 0;
        for (int node = -REACH * NODES_PER_SD; node <= REACH * NODES_PER_SD; node++) {
            double shift = node * spacing;
            double growth = mean * Math.expm1(shift);
            double weight = Math.exp(rank * shift - (n + 1) * Math.log1p(growth));
            double change = mean * Math.exp(shift) / (1 + growth) - probability;
            double reach = Math.copySign(Math.max(Math.abs(change), resolution), change);
            double miss = (quantiles.applyAsDouble(probability + reach) - middle) * change / reach;
            mass += weight;
            squares += weight * miss * miss;
        }
        return Math.sqrt(squares / mass * n / draws);
    }

    /** The draws, from {@code least} on, that bring the error down to a goal, to within a thousandth. */
    double drawsFor(double goal, double least) {
        double high = least;
        while (error(high) > goal) high *= 2;
        double low = Math.max(least, high / 2);
        while (high > 1.001 * low) {
            double middle = (low + high) / 2;
            if (error(middle) > goal) low = middle;
            else high = middle;
        }
        return high;
    }
}
