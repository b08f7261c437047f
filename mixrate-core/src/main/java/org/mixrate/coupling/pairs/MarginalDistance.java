package org.mixrate.coupling.pairs;

import java.util.Arrays;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The W1 distance between the laws of one function in two sets of coupled chains. For the function f of slope 1 that
 * attains the true distance, the empirical distance is at least the mean of f(X) − f(Y) over the pairs. That mean is
 * unbiased, so its standard error gives an upper limit, although f is not known.
 */
final class MarginalDistance {
    private final double[] x;
    private final double[] y;
    private final double unit;
    private final int pairs;
    private final double meanSize;
    private final double meanGap;
    /** A bound on that standard error. */
    final double error;

    /** What one more pair, as far apart as any, would add. */
    final double missed;

    private double empirical = Double.NaN;

    /**
     * @param x and {@code y} hold the function in the pairs that are apart, whose indices are {@code live}
     * @param clusters each a number n such that pairs whose indices differ by n are not independent
     * @param farthest a gap that a pair may have, though none of these has it
     */
    MarginalDistance(double[] x, double[] y, int[] live, int pairs, int[] clusters, double unit, double farthest) {
        this.x = x;
        this.y = y;
        this.unit = unit;
        this.pairs = pairs;
        double[] gaps = Vectors.plus(x, -1, y);
        double sum = 0;
        double sizes = 0;
        double largest = farthest;
        for (double gap : gaps) {
            sum += gap;
            sizes += Math.abs(gap);
            largest = Math.max(largest, Math.abs(gap));
        }
        meanGap = sum / pairs / unit;
        meanSize = sizes / pairs / unit;
        missed = largest / pairs / unit;
        // f(X) − f(Y) is at most the gap, and f varies no more than its argument.
        double spread = Math.sqrt(Matrices.dot(gaps, gaps) / pairs);
        if (x.length == pairs)
            spread = Math.min(spread, Math.sqrt(Statistics.variance(x)) + Math.sqrt(Statistics.variance(y)));
        double largestError = spread / Math.sqrt(pairs);
        for (int count : clusters) {
            if (count == 0 || count >= pairs) continue;
            double[] means = new double[count];
            for (int i = 0; i < gaps.length; i++) means[live[i] % count] += gaps[i] * count / pairs;
            largestError = Math.max(largestError, Statistics.standardError(means));
        }
        error = largestError / unit;
    }

    /** It is too large on average. */
    double empirical() {
        if (Double.isNaN(empirical)) {
            double[] first = x.clone();
            double[] second = y.clone();
            Arrays.sort(first);
            Arrays.sort(second);
            double sum = 0;
            for (int i = 0; i < first.length; i++) sum += Math.abs(first[i] - second[i]);
            empirical = sum / pairs / unit;
        }
        return empirical;
    }

    /** A 95% limit, which allows for the relative error of the unit too. */
    double upper(double unitError) {
        return LaggedSums.upperLimit(empirical(), error, missed, unitError);
    }

    /** The same as {@code upper(unitError) <= level}. The mean gap and its mean size often decide that without a sort. */
    boolean isWithin(double level, double unitError) {
        if (Math.abs(meanGap) > level) return false;
        return LaggedSums.upperLimit(meanSize, error, missed, unitError) <= level || upper(unitError) <= level;
    }

    /** Whether more pairs might show it to be within the level. Two samples of one law differ by about 1.3 errors. */
    boolean mayBeWithin(double level) {
        double allowed = level + 3 * error;
        return meanSize <= allowed || (Math.abs(meanGap) <= allowed && empirical() <= allowed);
    }

    /** A 95% lower limit, from the difference of the means. */
    double lower(double unitError) {
        return Math.max(0, Math.abs(meanGap) - Statistics.TWO_SIDED * Math.hypot(error, meanGap * unitError));
    }
}
