package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.util.FastMath;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Tells whether the whole state of the chains from a start is still on its way. Until it has arrived, the law of a quantity
 * can be right by chance: an indicator is 0 far from the bulk, and so is its mean nearly. Each coordinate is compared with
 * that of the stationary partners. One in which the pilot's chains keep apart would differ for good. It must lie within the range of
 * their draws, and agree with what it was at most half as many steps ago.
 */
final class StateDrift {
    /** A mean difference within so many standard errors is chance. It is high, since there may be thousands. */
    private static final double SIGNIFICANT = 4.5;

    /** In standard deviations, by judgement. Coupled chains show a difference long after it has ceased to matter. */
    private static final double NEGLIGIBLE = 0.05;

    /** Chains keep apart in a coordinate if their means have this share of its variance. Chance gives a tenth at most. */
    private static final double APART = 0.25;

    /** The draws leave out about a thousandth of the mass, and more chains than this beyond them have not arrived. */
    private static final double STRAYS = 0.01;

    private final Snapshots draws;
    private final TraceMoments moments;
    private final BitSet apart = new BitSet();

    /** For each coordinate, the standard deviations by which other weights of the modes could move its mean. */
    private final double[] allowances;

    /** The last two states that were kept, each at least twice as late as the one before. */
    private Kept earlier;

    private Kept later;

    @SuppressWarnings("ArrayRecordComponent")
    private record Kept(long step, int[] live, double[][] x) {
        Kept(long step, MarginalPairs pairs) {
            this(step, pairs.live, Matrices.blend(1, pairs.x, 0, pairs.x));
        }
    }

    StateDrift(Focus focus, MarginalPairs pairs) {
        moments = focus.chain().reference().moments();
        draws = focus.chain().reference().draws();
        allowances = new double[draws.x.length];
        for (int k = 0; k < draws.x.length && focus.ambiguity() > 0; k++) {
            double between = Statistics.variance(draws.chainMeans(draws.x[k], 0, draws.looks));
            allowances[k] = Math.sqrt(between) * moments.inverseSd(k);
            apart.set(k, allowances[k] * allowances[k] > APART);
        }
        earlier = new Kept(0, pairs);
        later = earlier;
    }

    /** To be called at every step that is looked at. */
    void note(long step, MarginalPairs pairs) {
        if (apart.isEmpty() || step < 2 * later.step) return;
        earlier = later;
        later = new Kept(step, pairs);
    }

    /** {@code count} is the number of all the pairs. Those that have met add nothing to any difference. */
    boolean hasCeased(MarginalPairs pairs, int count) {
        if (pairs.live.length == 0) return true;
        double[][] before = Matrices.pick(
                earlier.x,
                Arrays.stream(pairs.live)
                        .map(pair -> Arrays.binarySearch(earlier.live, pair))
                        .toArray());
        return IntStream.range(0, before.length)
                .noneMatch(k -> apart.get(k)
                        ? strays(k, pairs.x[k]) > STRAYS * count || differ(k, pairs.x[k], before[k], count)
                        : differ(k, pairs.x[k], pairs.y[k], count));
    }

    /** The values that are over a standard deviation beyond every draw. */
    private long strays(int coordinate, double[] x) {
        DoubleSummaryStatistics drawn = Arrays.stream(draws.x[coordinate]).summaryStatistics();
        double spare = moments.sd[coordinate];
        return Arrays.stream(x)
                .filter(value -> value < drawn.getMin() - spare || value > drawn.getMax() + spare)
                .count();
    }

    /** In the mean of a score that grows like the log far out, or in that of its size. */
    private boolean differ(int coordinate, double[] x, double[] y, int count) {
        DoubleUnaryOperator score =
                value -> FastMath.asinh((value - moments.mean[coordinate]) * moments.inverseSd(coordinate));
        double[] ours = Arrays.copyOf(Vectors.map(x, score), count);
        double[] theirs = Arrays.copyOf(Vectors.map(y, score), count);
        double least = apart.get(coordinate) ? 0 : NEGLIGIBLE + allowances[coordinate];
        return differ(ours, theirs, least)
                || differ(Vectors.map(ours, Math::abs), Vectors.map(theirs, Math::abs), least);
    }

    private static boolean differ(double[] ours, double[] theirs, double least) {
        double[] gaps = Vectors.plus(ours, -1, theirs);

        return Math.abs(Statistics.mean(gaps)) > Math.max(least, SIGNIFICANT * Statistics.standardError(gaps));
    }
}
