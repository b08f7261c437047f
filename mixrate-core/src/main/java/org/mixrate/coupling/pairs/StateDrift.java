package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.util.FastMath;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Tells whether the whole state of the chains from a start is still on its way. Until it has arrived, the law of a quantity
 * can be right by chance: an indicator is 0 far from the bulk, and so is its mean nearly. Each coordinate is compared with
 * that of the stationary partners. Where chains keep to different modes those differ for good, so it is compared with what
 * it was at most half as many steps ago.
 */
final class StateDrift {
    /** A mean difference within so many standard errors is chance. It is high, since there may be thousands. */
    private static final double SIGNIFICANT = 4.5;

    /** In standard deviations, by judgement. Coupled chains show a difference long after it has ceased to matter. */
    private static final double NEGLIGIBLE = 0.05;

    private final TraceMoments moments;
    private final boolean modesApart;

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
        modesApart = focus.ambiguity() > 0;
        earlier = new Kept(0, pairs);
        later = earlier;
    }

    /** To be called at every step that is looked at. */
    void note(long step, MarginalPairs pairs) {
        if (!modesApart || step < 2 * later.step) return;
        earlier = later;
        later = new Kept(step, pairs);
    }

    /** {@code count} is the number of all the pairs. Those that have met add nothing to any difference. */
    boolean hasCeased(MarginalPairs pairs, int count) {
        if (pairs.live.length == 0) return true;
        double[][] other = modesApart
                ? Matrices.pick(
                        earlier.x,
                        Arrays.stream(pairs.live)
                                .map(pair -> Arrays.binarySearch(earlier.live, pair))
                                .toArray())
                : pairs.y;
        return IntStream.range(0, other.length).noneMatch(k -> differ(k, pairs.x[k], other[k], count));
    }

    /** In the mean of a score that grows like the log far out, or in that of its size. */
    private boolean differ(int coordinate, double[] x, double[] y, int count) {
        DoubleUnaryOperator score =
                value -> FastMath.asinh((value - moments.mean[coordinate]) * moments.inverseSd(coordinate));
        double[] ours = Arrays.copyOf(Vectors.map(x, score), count);
        double[] theirs = Arrays.copyOf(Vectors.map(y, score), count);
        return differ(ours, theirs) || differ(Vectors.map(ours, Math::abs), Vectors.map(theirs, Math::abs));
    }

    private boolean differ(double[] ours, double[] theirs) {
        double[] gaps = Vectors.plus(ours, -1, theirs);
        double least = modesApart ? 0 : NEGLIGIBLE;
        return Math.abs(Statistics.mean(gaps)) > Math.max(least, SIGNIFICANT * Statistics.standardError(gaps));
    }
}
