package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRate;

/** The autocorrelations of a {@link SlowFunction} at a ladder of lags, with errors from a jackknife over groups of chains. */
final class Correlogram {
    /** In looks. Each from the third on is twice the one two places before, or for 2 the one before. */
    private static final int[] LAGS = {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48};

    private static final int GROUPS = 32;

    /** Student's quantile for that many groups. */
    private static final double T = 2.04;

    /** The decay is first read where the correlation is still this large. */
    private static final double CLEAR = 0.15;

    final SlowFunction function;
    private final int stride;

    /** For each group: the count and the sums of both parts; and for each lag the count and the complex product. */
    private final double[][] sums = new double[GROUPS][3 + 3 * LAGS.length];

    /**
     * A decay for each step.
     *
     * @param error half the width of its 95% interval
     * @param slowing by how much it exceeds the decay at half the lag
     */
    record Reading(double rate, double error, double slowing) {}

    Correlogram(SlowFunction function, int stride) {
        this.function = function;
        this.stride = stride;
    }

    /** {@code series} is {@code [part][look · chains + chain]}. */
    void add(double[][] series, int chains) {
        double[] real = series[0];
        double[] imaginary = series.length > 1 ? series[1] : new double[real.length];
        for (int i = 0; i < real.length; i++) {
            double[] own = sums[i % chains % GROUPS];
            own[0]++;
            own[1] += real[i];
            own[2] += imaginary[i];
            for (int l = 0, j = i; l < LAGS.length && (j = i + LAGS[l] * chains) < real.length; l++) {
                own[3 + 3 * l]++;
                own[4 + 3 * l] += real[i] * real[j] + imaginary[i] * imaginary[j];
                own[5 + 3 * l] += real[i] * imaginary[j] - imaginary[i] * real[j];
            }
        }
    }

    private static double covariance(double[] total, int l) {
        double squaredMean = (total[1] * total[1] + total[2] * total[2]) / (total[0] * total[0]);
        return Math.hypot(total[4 + 3 * l] / total[3 + 3 * l] - squaredMean, total[5 + 3 * l] / total[3 + 3 * l]);
    }

    private Estimate jackknife(ToDoubleFunction<double[]> statistic) {
        double[] ones = new double[GROUPS];
        Arrays.fill(ones, 1);
        double[] total = Matrices.times(ones, sums);
        double[] rest = new double[total.length];
        double[] values = new double[GROUPS];
        for (int g = 0; g < GROUPS; g++) {
            Lanes.difference(total.length, total, sums[g], rest);
            values[g] = statistic.applyAsDouble(rest);
        }
        return new Estimate(statistic.applyAsDouble(total), T * (GROUPS - 1) * Statistics.standardError(values));
    }

    /** Its size at a rung of the ladder; NaN if the runs were too short for that lag. */
    private Estimate correlation(int rung) {
        return jackknife(total -> covariance(total, rung) / covariance(total, 0));
    }

    private Estimate decay(int from, int to) {
        return jackknife(total ->
                Math.pow(covariance(total, to) / covariance(total, from), 1.0 / (stride * (LAGS[to] - LAGS[from]))));
    }

    private static int half(int rung) {
        return rung <= 2 ? rung - 1 : rung == 3 ? 1 : rung - 2;
    }

    /** Whether the stride is so long that the function has all but forgotten the look before. */
    boolean isTooCoarse() {
        return stride > 1 && correlation(1).value() < 2 * CLEAR;
    }

    /** Whether the function has lost half its correlation at some lag. */
    boolean hasDecayed() {
        for (int rung = 1; rung < LAGS.length; rung++) {
            if (correlation(rung).value() < 0.5) return true;
        }
        return false;
    }

    /** The decay between a lag and twice it, where faster parts have died out; at a later lag if it is clearly slower there. */
    Reading read() {
        int base = 1;
        for (int rung = 2; rung < LAGS.length; rung++) {
            Estimate left = correlation(rung);
            if (!(left.value() > 2 * left.error()) && rung > 2) break;
            if (!(left.value() > 2 * left.error()) || rung == 3) continue;
            Estimate later = decay(half(rung), rung);
            if (left.value() >= CLEAR
                    || later.value() - 1.5 * later.error()
                            > decay(half(base), base).value()) base = rung;
        }
        Estimate chosen = decay(half(base), base);
        Estimate whole = decay(0, base);
        if (whole.value() > chosen.value())
            return new Reading(whole.value(), Math.max(whole.error(), whole.value() - chosen.value()), 0);
        double slowing = base == 1
                ? 0
                : chosen.value() - decay(half(half(base)), half(base)).value();
        return new Reading(chosen.value(), chosen.error(), Math.max(0, slowing));
    }

    /** The plain quotient at the longest lag that is clear of its error: for a reversible chain no rate is below it. */
    double lowerLimit() {
        double limit = 0;
        for (int rung = 1; rung < LAGS.length; rung++) {
            Estimate left = correlation(rung);
            if (left.value() > 2 * left.error())
                limit = Math.max(
                        limit, Math.pow(Math.min(1, left.value() - left.error()), 1.0 / (stride * LAGS[rung])));
        }
        return limit;
    }

    List<SpaceRate.Point> points() {
        List<SpaceRate.Point> points = new ArrayList<>();
        for (int rung = 0; rung < LAGS.length; rung++) {
            Estimate left = correlation(rung);
            if (!Double.isFinite(left.value())) break;
            points.add(new SpaceRate.Point((long) stride * LAGS[rung], left));
            if (left.value() < left.error() && rung > 1) break;
        }
        return points;
    }
}
