package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRate;

/**
 * The autocorrelations of a {@link SlowFunction} at geometrically spaced lags, with errors from a jackknife over groups
 * of chains.
 */
final class Correlogram {
    /** In multiples of the stride. Methods take an index into this list. */
    private static final int[] LAGS = {0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48};

    private static final int GROUPS = 32;

    /** Student's quantile for that many groups. */
    private static final double T = 2.04;

    /** Student's one-sided quantile at 2.5% / 20, since a lower limit is the largest of up to 20 (Bonferroni). */
    private static final double SIMULTANEOUS = 3.3;

    /**
     * The decay is read where the correlation is still this large, so that noise is a small part of it. Chosen by
     * judgement.
     */
    private static final double CLEAR = 0.15;

    /** A covariance below this share of the squared mean is the rounding of sums of up to 10⁷ terms. */
    private static final double ROUNDING = 1e-9;

    final SlowFunction function;
    private final int stride;

    /** For each group: the count and the sums of both parts; and for each lag the count and the complex product. */
    private final double[][] sums = new double[GROUPS][3 + 3 * LAGS.length];

    /**
     * A decay for each step.
     *
     * @param error half the width of its 95% interval
     * @param slowing by how much it exceeds the decay at half the lag; negative if the decay quickens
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
        double size =
                Math.hypot(total[4 + 3 * l] / total[3 + 3 * l] - squaredMean, total[5 + 3 * l] / total[3 + 3 * l]);
        return size <= ROUNDING * squaredMean ? 0 : size;
    }

    private Estimate jackknife(ToDoubleFunction<double[]> statistic) {
        double[] total = total();
        double[] values = Vectors.of(GROUPS, g -> statistic.applyAsDouble(Vectors.plus(total, -1, sums[g])));
        return new Estimate(statistic.applyAsDouble(total), T * (GROUPS - 1) * Statistics.standardError(values));
    }

    /**
     * The modulus of the autocorrelation; NaN if the runs were too short for that lag. Its error is at least Bartlett's standard error for
     * independent draws. The jackknife shows none where rare values have never coincided.
     */
    private Estimate correlation(int index) {
        Estimate found = jackknife(total -> covariance(total, index) / covariance(total, 0));
        double least = index == 0 ? 0 : 1 / Math.sqrt(total()[3 + 3 * index]);
        return new Estimate(found.value(), Math.max(found.error(), least));
    }

    private double[] total() {
        return Matrices.times(Vectors.filled(GROUPS, 1), sums);
    }

    /** Whether the function has changed at all. In a chain that seldom leaves one state, it may not. */
    boolean varies() {
        return covariance(total(), 0) > 0;
    }

    /** Whether the looks are so far apart that the decay between them is only known to be too fast to see. */
    boolean missesTheDecay() {
        return stride > 1 && !isSignificant(correlation(1));
    }

    private Estimate decay(int from, int to) {
        return jackknife(total ->
                Math.pow(covariance(total, to) / covariance(total, from), 1.0 / (stride * (LAGS[to] - LAGS[from]))));
    }

    /** The index of half the lag, rounded down. */
    private static int half(int index) {
        return index <= 2 ? index - 1 : index == 3 ? 1 : index - 2;
    }

    /** Whether the stride is so long that the function has all but forgotten the look before. */
    boolean isTooCoarse() {
        return stride > 1 && correlation(1).value() < 2 * CLEAR;
    }

    /** Whether the function has lost half its correlation at some lag. */
    boolean hasDecayed() {
        return IntStream.range(1, LAGS.length)
                .anyMatch(index -> correlation(index).value() < 0.5);
    }

    /** Whether the correlation clearly rises again at some lag. A ratio of two of its values is then no rate of decay. */
    boolean oscillates() {
        return IntStream.range(2, LAGS.length).anyMatch(index -> {
            Estimate before = correlation(index - 1);
            Estimate after = correlation(index);
            return after.value() - before.value() > before.error() + after.error();
        });
    }

    /** The last even lag at which the correlation is still clear; failing that, the first lag. */
    private int lastClear() {
        int last = 1;
        for (int index = 2; index < LAGS.length; index++) {
            Estimate remaining = correlation(index);
            if (remaining.value() > CLEAR && isSignificant(remaining) && LAGS[index] % 2 == 0) last = index;
        }
        return last;
    }

    /**
     * The decay between a lag and twice it, where faster parts have died out. At later lags rare states would decide
     * it, which a typical run does not see.
     */
    Reading read() {
        int base = lastClear();
        Estimate chosen = decay(half(base), base);
        Estimate whole = decay(0, base);
        double slowing = base == 1
                ? 0
                : chosen.value() - decay(half(half(base)), half(base)).value();
        if (whole.value() > chosen.value())
            return new Reading(
                    whole.value(), Math.max(whole.error(), whole.value() - chosen.value()), Math.min(0, slowing));
        return new Reading(chosen.value(), chosen.error(), slowing);
    }

    private static boolean isSignificant(Estimate correlation) {
        return correlation.value() > 2 * correlation.error();
    }

    /** The correlations at positive lags that are well above their errors. */
    Stream<SpaceRate.Point> significant() {
        return IntStream.range(1, LAGS.length)
                .filter(index -> isSignificant(correlation(index)))
                .mapToObj(this::point);
    }

    private SpaceRate.Point point(int index) {
        return new SpaceRate.Point((long) stride * LAGS[index], correlation(index));
    }

    /** A 95% lower limit of the chain's rate. */
    double lowerLimit(boolean reversible) {
        return reversible ? rayleighLimit() : extrapolatedLimit();
    }

    /**
     * A 95% lower limit of a reversible chain's rate. For an even k, C(2k) / C(k) is a Rayleigh quotient of Pᵏ, as
     * C(k) / C(0) is for any k. The largest of several is taken, so each is lowered by more than a single one would be.
     */
    private double rayleighLimit() {
        double limit = 0;
        for (int index = 1; index < LAGS.length; index++) {
            if (!isSignificant(correlation(index))) continue;
            limit = Math.max(limit, lowered(decay(0, index)));
            if (stride * LAGS[half(index)] % 2 == 0) limit = Math.max(limit, lowered(decay(half(index), index)));
        }
        return Math.min(1, limit);
    }

    /**
     * A 95% lower limit of the decay at long lags, without detailed balance. A factor kᵖ in C(k), as of a Jordan block,
     * makes the decay at any finite lag too slow. It shows as a decay that quickens, and then there is no limit but 0.
     */
    private double extrapolatedLimit() {
        int index = Math.max(2, lastClear());
        if (!isSignificant(correlation(index))) return 0;
        Estimate late = decay(half(index), index);
        double quickening = decay(half(half(index)), half(index)).value() - late.value();
        if (quickening > late.error()) return 0;
        return function.normality * Math.max(0, Math.min(1, lowered(late) - 2 * Math.max(0, quickening)));
    }

    private static double lowered(Estimate decay) {
        return decay.value() - SIMULTANEOUS / T * decay.error();
    }

    List<SpaceRate.Point> points() {
        List<SpaceRate.Point> points = new ArrayList<>();
        for (int index = 0; index < LAGS.length; index++) {
            Estimate remaining = correlation(index);
            if (!Double.isFinite(remaining.value())) break;
            points.add(point(index));
            if (remaining.value() < remaining.error() && index > 1) break;
        }
        return points;
    }
}
