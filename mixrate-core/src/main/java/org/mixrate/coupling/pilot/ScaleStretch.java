package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.result.Interval;

/**
 * A part of a {@link ScaleProfile} away from some draws: another basin between dips, or a tail of their own.
 *
 * @param peak the index of its highest point
 * @param places its ends, in units of log scale
 * @param share of the whole mass
 * @param least the share from which it counts
 * @param basin whether a dip parts it from the draws
 */
record ScaleStretch(ScaleProfile profile, int peak, Interval places, double share, double least, boolean basin) {
    /** Laplace's method may misplace a peak, but not by so many units of log scale. A tail begins that far beyond the draws. */
    private static final double MARGIN = 1;

    /** A tail must hold this share, since the far tail of every law is seldom drawn. */
    private static final double LEAST_TAIL = 0.01;

    /** So many kinks, as of a lasso's prior on a slope or two, change the masses of all the stretches alike. */
    private static final int FEW_KINKS = 2;

    /** The first and the last stretch are open, and reach this far. */
    static final double OPEN = 1e4;

    static List<ScaleStretch> of(ScaleProfile profile, Snapshots draws) {
        double[] drawn = Vectors.map(draws.x[profile.scale.coordinate()], profile::place);
        Arrays.sort(drawn);
        double low = drawn[0] - MARGIN;
        double high = drawn[drawn.length - 1] + MARGIN;
        double median = Statistics.quantileOfSorted(drawn, 0.5);
        double plateau = profile.plateau();
        profile.refine();
        int last = profile.points.size() - 1;
        List<ScaleStretch> stretches = new ArrayList<>();
        int from = 0;
        for (int to : IntStream.concat(Arrays.stream(profile.dips()), IntStream.of(last))
                .toArray()) {
            if ((from == 0 || profile.place(from) <= median) && (to == last || median < profile.place(to))) {
                int below = from;
                int above = to;
                while (below < to && profile.place(below + 1) < low) below++;
                while (above > from && profile.place(above - 1) > high) above--;
                double least = to == last && plateau > 0 ? ModeSearch.NEGLIGIBLE : LEAST_TAIL;
                if (profile.place(below) < low)
                    stretches.add(between(profile, from, below, plateau, LEAST_TAIL, false));
                if (profile.place(above) > high || plateau > 0)
                    stretches.add(between(profile, above, to, plateau, least, false));
            } else {
                stretches.add(between(profile, from, to, plateau, ModeSearch.NEGLIGIBLE, true));
            }
            from = to;
        }
        return stretches;
    }

    private static ScaleStretch between(
            ScaleProfile profile, int from, int to, double plateau, double least, boolean basin) {
        int last = profile.points.size() - 1;
        int top = profile.highest(0, last + 1);
        double beyond = Double.isFinite(plateau) ? plateau * Math.exp(profile.height(last) - profile.height(top)) : 0;
        double share =
                (profile.mass(from, to, top) + (to == last ? beyond : 0)) / (profile.mass(0, last, top) + beyond);
        Interval places = new Interval(from == 0 ? -OPEN : profile.place(from), to == last ? OPEN : profile.place(to));
        return new ScaleStretch(profile, profile.highest(from, to + 1), places, share, least, basin);
    }

    boolean holds(double[] x) {
        double place = profile.place(x[profile.scale.coordinate()]);
        return place >= places.lower() && place < places.upper();
    }

    boolean isReadable() {
        return profile.kinks(peak) <= FEW_KINKS;
    }

    boolean counts() {
        return share > least && isReadable();
    }

    OtherMode asMode(Snapshots draws) {
        double unit = profile.scale.unit();
        return OtherMode.along(
                profile.scale.coordinate(),
                places.lower() * unit,
                places.upper() * unit,
                profile.points.get(peak).x(),
                share,
                draws);
    }
}
