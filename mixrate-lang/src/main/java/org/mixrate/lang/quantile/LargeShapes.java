package org.mixrate.lang.quantile;

/**
 * The saddlepoint expansion of a logit beta's quantile about its mode log(a / b), for shapes at which the incomplete
 * functions are slow and their differences noisy. A log gamma is the case b = ∞.
 */
final class LargeShapes {
    /** From here on the error is below 1e-11 out to a score of 37. */
    private static final double LEAST = 1e8;

    private LargeShapes() {}

    static boolean covers(double shape) {
        return shape > LEAST;
    }

    static double offset(double score, double a, double b) {
        double variance = 1 / a + 1 / b;
        double skew = (1 / a - 1 / b) / variance;
        double w = Math.sqrt(variance) * score - skew * variance / 3;
        return w * (1 - w * (skew / 6 - w * (3 + skew * skew) / 144));
    }

    /** As {@link LogConcave#slope}. */
    static double slope(int k, double score, double a, double b) {
        double step = LogConcave.STEP * (k == 0 ? 1 : k == 1 ? a : b);
        double sum = 0;
        for (int i = 0; i < LogConcave.DIFFERENCE.length; i++) {
            double shift = (i + 1) * step;
            sum += LogConcave.DIFFERENCE[i] * (shifted(k, shift, score, a, b) - shifted(k, -shift, score, a, b));
        }
        return sum / step + (k == 0 ? 0 : k == 1 ? 1 / a : -1 / b);
    }

    private static double shifted(int k, double shift, double score, double a, double b) {
        return offset(k == 0 ? score + shift : score, k == 1 ? a + shift : a, k == 2 ? b + shift : b);
    }
}
