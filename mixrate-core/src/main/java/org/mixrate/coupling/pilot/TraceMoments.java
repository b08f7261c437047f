package org.mixrate.coupling.pilot;

import java.util.Arrays;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The means and standard deviations in a trace, and whether its chains agree on them. They agree if every coordinate,
 * its distance from the mean, and the log density pass two tests. R-hat compares the chains with each other. A paired z
 * test compares the two halves of the run, as in Geweke's diagnostic, and finds a drift that all the chains share.
 */
public final class TraceMoments {
    /**
     * The limit of R-hat is its value for chains that are each worth so many independent draws, plus a margin for
     * chance. For 128 chains of 32 draws in ten dimensions that is about 1.04.
     */
    public static final double DRAWS_A_CHAIN = 12;

    /** The limit of the z score. It is high because a large model has thousands of them. */
    private static final double DRIFT = 5.5;

    /** In ulps. A contraction by the factor ρ stalls about 1 / (1 − ρ) of them from its fixed point. */
    private static final double ROUNDING = 4096;

    /** A drift's standard error is at least this many sds, by judgement, so that rounding shows no drift. */
    private static final double LEAST_ERROR = 1e-9;

    public final double[] mean;

    /** 1 for a coordinate that never changes. */
    public final double[] sd;

    /** For each coordinate, whether its draws differ by rounding at most. */
    public final boolean[] constant;

    /** The relative standard error of each standard deviation. */
    public final double[] sdErrors;

    /** The coordinate on which the chains agree least. */
    public final int worst;

    private final boolean agree;

    public TraceMoments(Snapshots trace) {
        int d = trace.x.length;
        mean = new double[d];
        sd = new double[d];
        constant = new boolean[d];
        double[] scores = new double[d];
        double[] folded = new double[trace.draws()];
        // The largest of many variances between chains exceeds their common value by chance.
        double between = (1 + 2 * Math.sqrt(Math.log(2.0 * d + 1) / (trace.chains - 1))) / DRAWS_A_CHAIN;
        double limit = rHat(trace, between);
        sdErrors = new double[d];
        for (int k = 0; k < d; k++) {
            mean[k] = Statistics.mean(trace.x[k]);
            double[] centred = Statistics.less(trace.x[k], mean[k]);
            constant[k] = isConstant(trace.x[k]);
            double variance = constant[k] ? 0 : Statistics.variance(centred);
            sd[k] = variance == 0 ? 1 : Math.sqrt(variance);
            if (variance == 0) continue;
            fold(centred, folded);
            scores[k] = Math.max(score(trace, centred, limit), score(trace, folded, limit));
            Lanes.product(folded.length, 0.5 / variance, centred, centred, folded);
            sdErrors[k] = Statistics.standardError(trace.chainMeans(folded, 0, trace.looks));
        }

        worst = Statistics.largest(scores);
        agree = scores[worst] <= 1 && score(trace, trace.logDensity, limit) <= 1;
    }

    private static boolean isConstant(double[] values) {
        double tolerance = ROUNDING * Math.ulp(values[0]);
        return Arrays.stream(values).allMatch(value -> Math.abs(value - values[0]) <= tolerance);
    }

    private static void fold(double[] values, double[] folded) {
        for (int i = 0; i < values.length; i++) folded[i] = Math.abs(values[i]);
    }

    /** R-hat, if the variance of the chains' means is this share of the variance of all the draws. */
    private static double rHat(Snapshots trace, double between) {
        double withinSquares = trace.draws() - 1 - between * trace.looks * (trace.chains - 1);
        return Statistics.rHat(Math.max(0, withinSquares) / (trace.draws() - trace.chains), between, trace.looks);
    }

    /** Above 1 if R-hat is above its limit, or the z score above its own. */
    private static double score(Snapshots trace, double[] series, double limit) {
        double variance = Statistics.variance(series);
        if (variance == 0) return 0;
        double[] early = trace.chainMeans(series, 0, trace.looks / 2);
        double[] change = trace.chainMeans(series, trace.looks / 2, trace.looks);
        Lanes.difference(trace.chains, change, early, change);
        Lanes.plusScaled(trace.chains, early, 0.5, change, early);
        double drift = Math.abs(Statistics.mean(change))
                / (Statistics.standardError(change) + LEAST_ERROR * Math.sqrt(variance));
        double rHat = rHat(trace, Statistics.variance(early) / variance);
        // Both are put on the scale of the pooled variance's share between chains, which stays finite for stuck chains.
        double kept = 1 - 1.0 / trace.looks;
        return Math.max((1 - kept / (rHat * rHat)) / (1 - kept / (limit * limit)), drift / DRIFT);
    }

    /** The factor that standardises a coordinate; 0 for a constant one, whose rounding would pass for a slow function. */
    public double inverseSd(int coordinate) {
        return constant[coordinate] ? 0 : 1 / sd[coordinate];
    }

    public boolean agree() {
        return agree;
    }
}
