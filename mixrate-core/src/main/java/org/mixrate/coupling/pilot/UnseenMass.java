package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;

/**
 * Looks in the density for mass that no run may ever enter: an improper tail however faint, a narrow mode inside a wide one,
 * a much narrower or wider part about the same centre, and, about draws that are not a pilot run's, any other mode.
 */
public final class UnseenMass {
    /** So many draws climb, to show which modes they are from. */
    private static final int CLIMBING = 16;

    /** The searches take about so many gradients, and so many more for each coordinate, for the Hessians and the ridges' widths. */
    private static final long GRADIENTS = 20_000;

    private static final long GRADIENTS_OF_A_COORDINATE = 100;

    /** A close scan for spikes takes a few tenths of a second, which pays for two million points of a small model. */
    private static final double CLOSE_SCAN = 4e9;

    /** Every answer pays for the scan of a pilot run, so it gets only some 300,000 points of a small model. */
    private static final double PILOT_SCAN = 6e8;

    private UnseenMass() {}

    /** Roughly the gradients that {@link #aboutDraws} takes. */
    public static long cost(int dimension) {
        return GRADIENTS + GRADIENTS_OF_A_COORDINATE * dimension;
    }

    /** The last step of a pilot run. A doubt that its draws already have is kept, unless the density shows its cause. */
    static Reference inPilot(PooledModel density, Reference drawn, Optional<ScaleModes> scales, Budget budget) {
        if (drawn.improper().isPresent()) return drawn;
        ScaleModes profiles = scales.orElseGet(() -> new ScaleModes(density, drawn, budget));
        Reference tailed = withImproperTail(density, drawn, profiles);
        if (tailed.doubt().isPresent()) return tailed;
        return ScaledDraws.missed(density, tailed)
                .map(part ->
                        tailed.withPeaks(List.of(part)).withDoubt(PilotReason.SCALE_NOT_REACHED.of(100 * part.share())))
                .orElseGet(() -> withModes(
                        density, tailed, List.of(), () -> profiles, UnseenMass::isNarrow, PILOT_SCAN, budget));
    }

    /** A pilot run's reference, after a closer scan for spikes than its own. */
    public static Reference afterPilot(PooledModel density, Reference pilot, Budget budget) {
        if (pilot.peaks().stream().anyMatch(UnseenMass::isNarrow)) return pilot;
        return withModes(
                density,
                pilot,
                List.of(),
                () -> new ScaleModes(density, pilot, budget),
                UnseenMass::isNarrow,
                CLOSE_SCAN,
                budget);
    }

    private static boolean isNarrow(OtherMode mode) {
        return !mode.extent().normals().isEmpty();
    }

    /** A reference of bare draws, with all that can be read from the density about them. */
    public static Reference aboutDraws(PooledModel density, Reference bare, Budget budget) {
        Snapshots draws = bare.draws();
        budget.progress().report("following the tails");
        Whitening whitening = WhiteningFit.balanced(
                Matrices.centred(draws.x),
                Matrices.centred(density.at(draws.x).gradient),
                density.dimension() <= Math.min(Pilot.MOST_DENSE, draws.draws() / 2));
        Spheres spheres = Spheres.about(draws, whitening);
        Reference ridged = bare.withRidges(RidgeSearch.of(density, spheres, draws, budget.branch(-3)));
        double[][] far = ModeSearch.dispersed(density, bare.moments(), budget.branch(-2));
        ScaleModes profiles = new ScaleModes(density, ridged, budget);
        Reference tailed = withImproperTail(density, ridged, profiles);
        return withModes(
                density, tailed, List.of(Matrices.transpose(far)), () -> profiles, mode -> true, CLOSE_SCAN, budget);
    }

    private static Reference withImproperTail(PooledModel density, Reference known, ScaleModes scales) {
        return ImproperTail.find(density, known.ridges(), known.logMass())
                .or(() -> ImproperNeck.find(density, Lanes.column(known.draws().x, 0)))
                .map(tail -> known.withTail(Optional.of(tail)).withDoubt(tail.reason()))
                .orElseGet(() -> scales.checked(known));
    }

    private static Reference withModes(
            PooledModel density,
            Reference known,
            List<double[]> starts,
            Supplier<ScaleModes> scales,
            Predicate<OtherMode> wanted,
            double operations,
            Budget whole) {
        if (known.improper().isPresent()) return known;
        Budget budget = whole.on(Budget.Part.MODES);
        Spheres spheres = known.spheres();
        budget.progress().report("looking for narrow modes");
        Snapshots draws = known.draws();
        List<double[]> all = new ArrayList<>(starts);
        // The spike of a prior lies at 0, and no scan would hit one that is narrow in many coordinates.
        all.add(new double[density.dimension()]);
        all.addAll(SpikeScan.starts(density, spheres.whitening(), draws, operations, budget));
        double[][] own = draws.pick(Math.min(CLIMBING, draws.draws()));
        List<OtherMode> missed = new ModeSearch(density, spheres.whitening(), draws, own, Lanes.of(all), scales, budget)
                .besideTheChains(known.moments()).stream()
                        .filter(mode -> wanted.test(mode) && mode.isMissedBy(draws.x))
                        .toList();
        if (missed.isEmpty()) return known;
        String place = Reference.describe(
                density.states(), known.moments(), missed.get(0).x());
        return known.withPeaks(missed)
                .withDoubt(PilotReason.MODES_NOT_CROSSED.of(
                        place, 100 * missed.get(0).share()));
    }
}
