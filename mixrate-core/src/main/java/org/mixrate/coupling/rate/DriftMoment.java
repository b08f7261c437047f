package org.mixrate.coupling.rate;

import java.util.Arrays;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.result.Interval;

/**
 * The least value of E exp(λ ΔV) over a range of tilts λ, where ΔV is the change of a function V over a window of steps.
 * For any λ, exp(λ V) is then a drift function with that factor.
 *
 * @param rate the same for one step
 * @param limits its 95% interval
 */
record DriftMoment(double rate, Interval limits, double tilt) {

    /** The search for the best tilt ends within this of its log. */
    private static final double TILT_TOLERANCE = 0.02;

    /** A start from which fewer than this share of the windows begin outside the bulk holds no chain for long. */
    private static final double FEWEST = 1.0 / 16;

    /**
     * From the windows that begin outside the bulk. The rate is 0 if hardly any do, and infinite if a chain was lost.
     *
     * @param values of V, as {@code [look][chain]}
     * @param outside in the same form
     * @param looks in a window
     * @param stride the steps between two looks
     */
    static DriftMoment of(double[][] values, boolean[][] outside, int looks, int stride, Interval tilts) {
        int chains = values[0].length;
        DoubleList kept = new DoubleList();
        int[] owners = new int[chains * values.length];
        for (int from = 0; from + looks < values.length; from += looks) {
            for (int i = 0; i < chains; i++) {
                double change = values[from + looks][i] - values[from][i];
                if (!(values[from + looks][i] < Double.POSITIVE_INFINITY)) return exactly(Double.POSITIVE_INFINITY);
                if (!outside[from][i]) continue;
                owners[kept.size()] = i;
                kept.add(Math.max(change, -Double.MAX_VALUE));
            }
        }
        if (kept.size() < FEWEST * chains * (values.length - 1) / looks) return exactly(0);
        double[] terms = kept.toArray();
        double tilt = bestTilt(terms, tilts);
        Arrays.setAll(terms, j -> Math.exp(tilt * terms[j]));
        double mean = Statistics.mean(terms);
        double[] residuals = new double[chains];
        for (int j = 0; j < terms.length; j++) residuals[owners[j]] += terms[j] - mean;
        // Windows of a kind that was never seen may still occur.
        double error = (Statistics.TWO_SIDED * Matrices.norm(residuals) + Statistics.RULE_OF_THREE) / terms.length;
        double root = 1.0 / (looks * stride);
        Interval limits = new Interval(Math.pow(Math.max(0, mean - error), root), Math.pow(mean + error, root));
        return new DriftMoment(Math.pow(mean, root), limits, tilt);
    }

    private static DriftMoment exactly(double rate) {
        return new DriftMoment(rate, new Interval(rate, rate), 0);
    }

    /** The moment is convex in λ, so bisection on the sign of its slope finds the least. */
    private static double bestTilt(double[] changes, Interval tilts) {
        double low = Math.log(tilts.lower());
        double high = Math.log(tilts.upper());
        while (high - low > TILT_TOLERANCE) {
            double middle = (low + high) / 2;
            double tilt = Math.exp(middle);
            double slope = 0;
            for (double change : changes) slope += change * Math.exp(tilt * change);
            if (slope > 0) high = middle;
            else low = middle;
        }
        return Math.exp(low);
    }
}
