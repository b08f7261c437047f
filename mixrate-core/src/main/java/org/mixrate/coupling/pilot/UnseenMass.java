package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;

/**
 * Looks in the density for mass that no run may ever enter: an improper tail however faint, a narrow mode inside a wide one,
 * and, about draws that are not a pilot run's, any other mode.
 */
public final class UnseenMass {
    /** So many draws climb, to show which modes they are from. */
    private static final int CLIMBING = 16;

    /** The searches take about so many gradients, and so many more for each coordinate, for the Hessians and the ridges' widths. */
    private static final long GRADIENTS = 20_000;

    private static final long GRADIENTS_OF_A_COORDINATE = 100;

    private UnseenMass() {}

    /** Roughly the gradients that {@link #aboutDraws} takes. */
    public static long cost(int dimension) {
        return GRADIENTS + GRADIENTS_OF_A_COORDINATE * dimension;
    }

    /** A pilot run's reference, with what the pilot run does not look for. */
    public static Reference afterPilot(PooledModel density, Reference pilot, Budget budget) {
        return search(
                density, pilot, List.of(), mode -> !mode.extent().normals().isEmpty(), budget);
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
        return search(density, ridged, List.of(Matrices.transpose(far)), mode -> true, budget);
    }

    private static Reference search(
            PooledModel density, Reference known, List<double[]> starts, Predicate<OtherMode> wanted, Budget whole) {
        if (known.improper().isPresent()) return known;
        Budget budget = whole.on(Budget.Part.MODES);
        Spheres spheres = known.spheres();
        Optional<HeavyTail> improper = ImproperTail.find(density, known.ridges());
        if (improper.isPresent())
            return known.withTail(improper).withDoubt(improper.get().reason());
        budget.progress().report("looking for narrow modes");
        Snapshots draws = known.draws();
        List<double[]> all = new ArrayList<>(starts);
        all.addAll(SpikeScan.starts(density, spheres.whitening(), draws, budget));
        double[][] own = draws.pick(Math.min(CLIMBING, draws.draws()));
        List<OtherMode> missed = new ModeSearch(density, spheres.whitening(), draws, own, Lanes.of(all), budget)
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
