package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Support;
import org.mixrate.coupling.walk.DefensiveMixture;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Raises one of an update's {@link Branches.Margin margins} by the alternating variable method (Korel 1990). Each entry
 * of the point in turn takes a step, which doubles if it gains and halves if not. The margin says how far off its outcome
 * is, so a window is found in a number of steps that grows only with the log of its narrowness.
 */
public final class MarginSearch {
    /** In standard deviations. A state is moved no farther than this, which is a little beyond where the rate follows a tail. */
    private static final double FARTHEST = 1e5;

    /** The steps begin at the first of these, in standard deviations, and end at the precision of a double. */
    private static final double LONGEST = 4;

    private static final double SHORTEST = 1e-15;
    private static final int MOST_ROUNDS = 256;

    private final double[] units;
    private final double[] lowest;
    private final double[] highest;

    /** The operations that all searches have taken. */
    public long spent;

    public MarginSearch(List<Support> supports, int draws, TraceMoments moments) {
        int d = supports.size();
        units = new double[d + draws];
        lowest = new double[d + draws];
        highest = new double[d + draws];
        for (int k = 0; k < units.length; k++) {
            units[k] = k < d ? moments.sd[k] : 1;
            lowest[k] = k < d
                    ? Math.max(supports.get(k).lower(), moments.mean[k] - FARTHEST * units[k])
                    : -DefensiveMixture.REACH;
            highest[k] = k < d
                    ? Math.min(supports.get(k).upper(), moments.mean[k] + FARTHEST * units[k])
                    : DefensiveMixture.REACH;
        }
    }

    /** Moves the entries that are {@code free}, until the margin is above {@code enough} or at a local maximum. */
    public double[] raise(Branches.Margin margin, double[] start, IntPredicate free, double enough) {
        double[] point = start.clone();
        int[] entries = Arrays.stream(margin.inputs()).filter(free).toArray();
        double[] steps = Vectors.filled(entries.length, LONGEST);
        double best = margin.applyAsDouble(point);
        for (int round = 0; round < MOST_ROUNDS && !(best > enough); round++) {
            if (Arrays.stream(steps).allMatch(step -> Math.abs(step) < SHORTEST)) break;
            for (int i = 0; i < entries.length && !(best > enough); i++) {
                int k = entries[i];
                double from = point[k];
                boolean gained = false;
                for (int side = 0; side < 2 && !gained; side++) {
                    point[k] = Math.max(lowest[k], Math.min(highest[k], from + steps[i] * units[k]));
                    double value = margin.applyAsDouble(point);
                    spent += margin.cost();
                    gained = value > best;
                    if (gained) best = value;
                    else steps[i] = -steps[i];
                }
                if (!gained) point[k] = from;
                steps[i] *= gained ? 2 : 0.5;
            }
        }
        return point;
    }

    /** Whether a search ended inside the limits, and along some axis the margin falls by so much within a standard deviation. */
    public boolean isPeak(Branches.Margin margin, double[] top, double[] start, double fall) {
        double height = margin.applyAsDouble(top);
        boolean narrow = false;
        for (int k : margin.inputs()) {
            if (top[k] == start[k]) continue;
            if (top[k] == lowest[k] || top[k] == highest[k]) return false;
            narrow |= margin.applyAsDouble(Lanes.with(top, k, top[k] - units[k])) < height - fall
                    && margin.applyAsDouble(Lanes.with(top, k, top[k] + units[k])) < height - fall;
        }
        return narrow;
    }
}
