package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.Interval;

/**
 * Compares some draws with the {@link ScaleProfile}s, to find mass that they miss. Under an inverse gamma prior, the variance of
 * a hierarchy can have one mode at the prior's scale and one at the data's.
 */
final class ScaleModes {
    /** Laplace's method may misplace a peak, but not by so many units of log scale. Only mass that far beyond the draws counts. */
    private static final double MARGIN = 1;

    /** Unless a dip parts it from them, that mass must be this share, since the far tail of every law is seldom drawn. */
    private static final double LEAST_SHOULDER = 0.01;

    /** A tail that begins this far below the peak holds too little to be worth the integral. */
    private static final double FAINT = 12;

    private final PooledModel density;
    private final List<ScaleProfile> profiles;

    ScaleModes(PooledModel density, double[] centre, double[] spreads, Budget budget) {
        this.density = density;
        profiles = ScaleProfile.of(density, centre, spreads, budget);
    }

    /** The reference, in doubt if a plateau is improper or if its draws miss mass that holds none of its known peaks. */
    Reference checked(Reference known) {
        for (ScaleProfile profile : profiles) {
            if (Double.isFinite(ScalePlateau.length(density, profile))) continue;
            HeavyTail tail = new HeavyTail(label(profile), 0, false);
            return known.withTail(Optional.of(tail)).withDoubt(tail.reason());
        }
        for (ScaleProfile profile : profiles) {
            List<OtherMode> missed = missed(profile, known.draws()).stream()
                    .filter(mode -> known.peaks().stream().allMatch(peak -> mode.shareOf(Lanes.single(peak.x())) == 0))
                    .toList();
            if (missed.isEmpty()) continue;
            String place = new Location(
                            density.states(), known.moments(), missed.get(0).x())
                    .along(profile.scale.coordinate());
            return known.withPeaks(missed)
                    .withDoubt(PilotReason.SCALE_MASS_NOT_REACHED.of(
                            place, 100 * missed.get(0).share()));
        }
        return known;
    }

    /** Where the chains should go on from, if they miss most of the mass and that has a peak. */
    Optional<double[]> heaviestMissed(Snapshots draws) {
        for (ScaleProfile profile : profiles) {
            int last = profile.points.size() - 1;
            int top = profile.highest(0, last + 1);
            if (top == 0 || top == last || (top > 1 && profile.isSteadyAt(top))) continue;
            for (OtherMode mode : missed(profile, draws)) {
                if (mode.share() > 0.5) return Optional.of(mode.x());
            }
        }
        return Optional.empty();
    }

    private String label(ScaleProfile profile) {
        return density.model().labels().get(profile.scale.coordinate());
    }

    /** The heaviest first. */
    private List<OtherMode> missed(ScaleProfile profile, Snapshots draws) {
        double[] places = Vectors.map(draws.x[profile.scale.coordinate()], profile::place);
        Arrays.sort(places);
        double low = places[0] - MARGIN;
        double high = places[places.length - 1] + MARGIN;
        double plateau = ScalePlateau.length(density, profile);
        double top = profile.height(profile.highest(0, profile.points.size()));
        boolean shoulder = IntStream.range(0, profile.points.size())
                .anyMatch(i -> (profile.place(i) < low || profile.place(i) > high) && profile.height(i) > top - FAINT);
        if (profile.dips().length == 0 && plateau == 0 && !shoulder) return List.of();
        profile.refine();
        Parts parts = new Parts(profile, plateau, draws);
        int last = profile.points.size() - 1;
        int from = 0;
        for (int to : IntStream.concat(Arrays.stream(profile.dips()), IntStream.of(last))
                .toArray()) {
            double median = Statistics.quantileOfSorted(places, 0.5);
            boolean home = (from == 0 || profile.place(from) <= median) && (to == last || median < profile.place(to));
            if (home) {
                int below = from;
                int above = to;
                while (below < to && profile.place(below + 1) < low) below++;
                while (above > from && profile.place(above - 1) > high) above--;
                parts.add(from, below, LEAST_SHOULDER);
                parts.add(above, to, to == last && plateau > 0 ? ModeSearch.NEGLIGIBLE : LEAST_SHOULDER);
            } else {
                parts.add(from, to, ModeSearch.NEGLIGIBLE);
            }
            from = to;
        }
        parts.missed.sort(Comparator.comparingDouble(mode -> -mode.share()));
        return parts.missed;
    }

    /** Stretches of one profile, each as a mode whose extent is an interval of the scale. */
    private static final class Parts {
        final List<OtherMode> missed = new ArrayList<>();
        private final ScaleProfile profile;
        private final Snapshots draws;
        private final int last;
        private final int top;
        private final double beyond;
        private final double whole;

        Parts(ScaleProfile profile, double plateau, Snapshots draws) {
            this.profile = profile;
            this.draws = draws;
            last = profile.points.size() - 1;
            top = profile.highest(0, last + 1);
            beyond = Double.isFinite(plateau) ? plateau * Math.exp(profile.height(last) - profile.height(top)) : 0;
            whole = profile.mass(0, last, top) + beyond;
        }

        /** Keeps the stretch if it holds at least this share of the mass, and too few of the draws. */
        void add(int from, int to, double least) {
            double share = (profile.mass(from, to, top) + (to == last ? beyond : 0)) / whole;
            int peak = profile.highest(from, to + 1);
            if (!(share > least) || !profile.holdsItsMass(peak)) return;
            double lower = profile.place(from) - (from == 0 ? MARGIN : 0);
            double upper = profile.place(to) + (to == last ? MARGIN : 0);
            int d = draws.x.length;
            int k = profile.scale.coordinate();
            double[] axis = Lanes.with(new double[d], k, 2 / ((upper - lower) * profile.scale.unit()));
            double[] middle = Lanes.with(new double[d], k, (lower + upper) / 2 * profile.scale.unit());
            Whitening none = Whitening.identity(d);
            OtherMode.Extent extent = new OtherMode.Extent(
                    none, middle, List.of(axis), z -> z, new Interval(0, Double.POSITIVE_INFINITY));
            // No point is within the rest's extent, so the scale alone tells where a draw belongs.
            OtherMode.Extent rest = new OtherMode.Extent(none, middle, List.of(), z -> z, new Interval(0, 0));
            OtherMode mode =
                    new OtherMode(profile.points.get(peak).x(), share, Lanes.column(draws.x, 0), none, extent, rest);
            if (mode.isMissedBy(draws.x)) missed.add(mode);
        }
    }
}
