package org.mixrate.coupling.nuts;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;

/**
 * Sees, before their warm-up ends, that two chains have settled in separate modes of equal density, as under label switching.
 * The rest of the run cannot mend that: neither chain has a better place to go to, and whatever the metric, a path crosses
 * a valley only with the kinetic energy that it was dealt. A chain at a lower density may yet leave, so it shows nothing.
 */
final class SeparateModes {

    /** The least gap, in standard deviations within a mode. */
    private static final double GAP = 8;

    /** The least fall of the log density between the chains: that of two normal laws so far apart. A log-concave law has none. */
    private static final double VALLEY = GAP * GAP / 8;

    /** The line between the chains is read at the ends of so many pieces. */
    private static final int PIECES = 8;

    /**
     * A chain moves freely in a coordinate if its autocorrelation is below this. A random walk along a ridge passes with a
     * chance of about 0.3%, by the law of Cramér and von Mises at 1 / {@link Stretch#LENGTH}, and both chains must pass.
     */
    private static final double FREE = 0.5;

    /** In equilibrium the log density has an autocorrelation of 0.5 or somewhat more. This margin is chosen by judgement. */
    private static final double ARRIVED = 0.8;

    private final PooledModel model;
    private Optional<Reason> found = Optional.empty();
    private long examined;

    SeparateModes(PooledModel model) {
        this.model = model;
    }

    /** What was last seen. */
    Optional<Reason> found() {
        return found;
    }

    /** Compares the latest stretch of each chain with that of the chain at the highest density. */
    boolean areShownBy(List<StanChain> chains) {
        long ended = chains.stream().mapToLong(StanChain::stretches).sum();
        if (ended == examined) return found.isPresent();
        examined = ended;
        List<Stretch> stretches =
                chains.stream().flatMap(chain -> chain.stretch().stream()).toList();
        found = stretches.stream()
                .max(Comparator.comparingDouble(Stretch::meanLogDensity))
                .flatMap(highest -> stretches.stream()
                        .flatMap(other -> between(highest, other).stream())
                        .findFirst());
        return found.isPresent();
    }

    /** Chains that creep along a ridge are farthest apart, for their spread, in a coordinate that creeps. So that one is tested. */
    Optional<Reason> between(Stretch a, Stretch b) {
        int d = a.x.length;
        int k = Statistics.largest(Vectors.of(d, j -> Math.abs(a.mean[j] - b.mean[j]) / Math.max(a.sd(j), b.sd(j))));
        boolean level = Math.abs(a.mean[d] - b.mean[d]) <= Math.min(a.sd(d), b.sd(d));
        boolean apart = Math.abs(a.mean[k] - b.mean[k]) >= GAP * Math.max(a.sd(k), b.sd(k));
        if (!(level && apart && hasSettled(a, k) && hasSettled(b, k) && hasValley(a, b))) return Optional.empty();
        return Optional.of(
                CheckReason.CHAINS_IN_SEPARATE_MODES.of(model.model().labels().get(k), a.mean[k], b.mean[k]));
    }

    private static boolean hasSettled(Stretch stretch, int k) {
        return stretch.autocorrelation(k) < FREE && stretch.autocorrelation(stretch.x.length) < ARRIVED;
    }

    private boolean hasValley(Stretch a, Stretch b) {
        double[][] line = new double[PIECES + 1][];
        double[] across = Vectors.plus(b.x, -1, a.x);
        for (int i = 0; i <= PIECES; i++) line[i] = Vectors.plus(a.x, (double) i / PIECES, across);
        double[] heights = model.at(Matrices.transpose(line)).logDensity;
        double floor = Math.min(heights[0], heights[PIECES]) - VALLEY;
        return DoubleStream.of(heights).limit(PIECES).anyMatch(height -> !(height > floor));
    }
}
