package org.mixrate.lang.quantile;

import org.apache.commons.numbers.gamma.LogBeta;
import org.mixrate.math.Statistics;

/** Quantiles of counts: the least k with F(k) ≥ Φ(score). Impossible parameters give NaN. */
final class DiscreteQuantiles {
    /** With less skewness per standard deviation than its inverse, a count is normal to within a sliver of one step. */
    private static final double NEARLY_NORMAL = 1e8;
    /** A beta-binomial is summed term by term. */
    private static final double MOST_TRIALS = 1e6;

    private DiscreteQuantiles() {}

    static double binomial(double score, double n, double p) {
        if (!(n >= 0 && p >= 0 && p <= 1)) return Double.NaN;
        double variance = n * p * (1 - p);
        double guess = Math.min(n, guess(score, n * p, variance, 1 - 2 * p));
        if (variance == 0) return n * p;
        return variance > NEARLY_NORMAL ? guess : search(QuantileFamily.BINOMIAL, score, guess, n, p);
    }

    static double poisson(double score, double mean) {
        if (!(mean > 0)) return mean == 0 ? 0 : Double.NaN;
        double guess = guess(score, mean, mean, 1);
        return mean > NEARLY_NORMAL ? guess : search(QuantileFamily.POISSON, score, guess, mean, 0);
    }

    static double negativeBinomial(double score, double shape, double rate) {
        if (!(shape > 0 && rate > 0 && Double.isFinite(shape))) return Double.NaN;
        double mean = shape / rate;
        double guess = guess(score, mean, mean * (1 + 1 / rate), 1 + 2 / rate);
        return Math.min(shape, mean) > NEARLY_NORMAL
                ? guess
                : search(QuantileFamily.NEG_BINOMIAL, score, guess, shape, rate);
    }

    static double betaBinomial(double score, double n, double a, double b) {
        if (!(n >= 0 && n <= MOST_TRIALS && a > 0 && b > 0 && Double.isFinite(a + b))) return Double.NaN;
        double tail = Statistics.normalBelow(-Math.abs(score));
        return score > 0 ? n - countUpTo(tail, n, b, a) : countUpTo(tail, n, a, b);
    }

    private static double countUpTo(double tail, double n, double a, double b) {
        double logMass = LogBeta.value(a, n + b) - LogBeta.value(a, b);
        double k = 0;
        for (double sum = Math.exp(logMass); sum < tail && k < n; k++) {
            logMass += Math.log((n - k) / (k + 1) * ((k + a) / (n - k - 1 + b)));
            sum += Math.exp(logMass);
        }
        return k;
    }

    /** Cornish and Fisher's, where {@code lean} is the third cumulant over the second. */
    private static double guess(double score, double mean, double variance, double lean) {
        return Math.max(0, Math.rint(mean + Math.sqrt(variance) * score + lean * (score * score - 1) / 6));
    }

    /** Gallops away from the guess until the quantile is in (low, high], then bisects. */
    private static double search(QuantileFamily family, double score, double guess, double a, double b) {
        double tail = Math.copySign(Statistics.normalBelow(-Math.abs(score)), -score);
        double low = -1;
        double high = Double.POSITIVE_INFINITY;
        double k = guess;
        for (double stride = Math.max(1, Math.ulp(guess)); k > low && k < high; stride *= 2) {
            double margin = margin(family, k, tail, a, b);
            if (Double.isNaN(margin)) return Double.NaN;
            if (margin >= 0) high = k;
            else low = k;
            double middle = Math.floor(low + (high - low) / 2);
            k = high == k ? Math.max(k - stride, middle) : Math.min(k + stride, middle);
        }
        return Double.isFinite(k) ? high : k;
    }

    /** By how much F(k) exceeds the tail or, for a negative tail, 1 − F(k) falls short of −tail. */
    private static double margin(QuantileFamily family, double k, double tail, double a, double b) {
        boolean upper = Math.copySign(1, tail) < 0;
        double probability = switch (family) {
            case POISSON -> IncompleteFunctions.gamma(!upper, a, k + 1);
            case BINOMIAL -> k < a ? IncompleteFunctions.beta(!upper, b, k + 1, a - k) : upper ? 0 : 1;
            default ->
                b > 1
                        ? IncompleteFunctions.beta(!upper, 1 / (1 + b), k + 1, a)
                        : IncompleteFunctions.beta(upper, b / (1 + b), a, k + 1);
        };
        return upper ? -tail - probability : probability - tail;
    }
}
