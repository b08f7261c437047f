package org.mixrate.coupling.pilot;

import java.util.Arrays;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** The means and standard deviations in a trace, and whether its chains agree on them. */
public final class TraceMoments {
    /** Chains agree if each is worth about this many independent draws of every coordinate and of its spread. */
    private static final double DRAWS_A_CHAIN = 12;

    /** So many standard errors between the halves of a run are a drift. */
    private static final double DRIFT = 5.5;

    /** In ulps. A contraction by the factor ρ stalls about 1 / (1 − ρ) of them from its fixed point. */
    private static final double ROUNDING = 4096;

    public final double[] mean;

    /** 1 for a coordinate that never changes. */
    public final double[] sd;

    /** For each coordinate, whether its draws differ by rounding at most. */
    public final boolean[] constant;

    /** The standard error of each mean. */
    public final double[] meanError;

    /** The largest relative standard error of a standard deviation. */
    public final double sdError;

    /** The coordinate on which the chains agree least. */
    public final int worst;

    /** Above 1 the chains do not agree, or still drift. */
    public final double discord;

    public TraceMoments(Snapshots trace) {
        int d = trace.x.length;
        mean = new double[d];
        sd = new double[d];
        constant = new boolean[d];
        meanError = new double[d];
        double[] discords = new double[d];
        double[] folded = new double[trace.draws()];
        // The largest of many variances between chains exceeds their common value by chance.
        double allowed = (1 + 2 * Math.sqrt(Math.log(2.0 * d + 1) / (trace.chains - 1))) / DRAWS_A_CHAIN;
        double largestError = 0;
        for (int k = 0; k < d; k++) {
            mean[k] = Statistics.mean(trace.x[k]);
            double[] centred = Statistics.less(trace.x[k], mean[k]);
            constant[k] = isConstant(trace.x[k]);
            double variance = constant[k] ? 0 : Statistics.variance(centred);
            sd[k] = variance == 0 ? 1 : Math.sqrt(variance);
            if (variance == 0) continue;
            meanError[k] = Statistics.standardError(trace.chainMeans(centred, 0, trace.looks));
            fold(centred, folded);
            discords[k] = Math.max(discord(trace, centred, allowed), discord(trace, folded, allowed));
            Lanes.product(folded.length, 0.5 / variance, centred, centred, folded);
            largestError = Math.max(largestError, Statistics.standardError(trace.chainMeans(folded, 0, trace.looks)));
        }
        sdError = largestError;
        worst = Statistics.largest(discords);
        discord = Math.max(discords[worst], discord(trace, trace.logDensity, allowed));
    }

    private static boolean isConstant(double[] values) {
        double tolerance = ROUNDING * Math.ulp(values[0]);
        return Arrays.stream(values).allMatch(value -> Math.abs(value - values[0]) <= tolerance);
    }

    private static void fold(double[] values, double[] folded) {
        for (int i = 0; i < values.length; i++) folded[i] = Math.abs(values[i]);
    }

    private static double discord(Snapshots trace, double[] series, double allowed) {
        double variance = Statistics.variance(series);
        if (variance == 0) return 0;
        double[] early = trace.chainMeans(series, 0, trace.looks / 2);
        double[] change = trace.chainMeans(series, trace.looks / 2, trace.looks);
        Lanes.difference(trace.chains, change, early, change);
        Lanes.plusScaled(trace.chains, early, 0.5, change, early);
        double drift =
                Math.abs(Statistics.mean(change)) / (Statistics.standardError(change) + 1e-9 * Math.sqrt(variance));
        return Math.max(Statistics.variance(early) / variance / allowed, drift / DRIFT);
    }

    /** The factor that standardises a coordinate; 0 for a constant one, whose rounding would pass for a slow function. */
    public double inverseSd(int coordinate) {
        return constant[coordinate] ? 0 : 1 / sd[coordinate];
    }

    public boolean agree() {
        return discord <= 1;
    }
}
