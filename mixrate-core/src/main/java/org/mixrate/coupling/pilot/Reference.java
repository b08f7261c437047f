package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.PilotRun;

/**
 * Draws from the law that a chain is meant to reach.
 *
 * @param doubt why they cannot be trusted
 * @param tail the heaviest that is slower than an exponential and holds enough mass for a run to enter it
 * @param ridges of log π, whatever their tails and however faint; none for a written update
 * @param modes every local maximum of log π that was found, however little mass it has
 * @param sideModes the true peaks among them but the main one, with their masses
 * @param peaks those of them that carry mass, and which the draws do not cover in their due share
 * @param settling the steps that chains from several modes took to agree; 0 if the first pilot run was enough
 * @param frozen the coordinates in whose tails chains of a written update freeze
 */
public record Reference(
        Snapshots draws,
        TraceMoments moments,
        Optional<Reason> doubt,
        Optional<HeavyTail> tail,
        List<Ridge> ridges,
        List<double[]> modes,
        List<OtherMode> sideModes,
        List<OtherMode> peaks,
        int settling,
        List<Reason> notes,
        List<Integer> frozen) {
    private static final List<PilotReason> APART = List.of(
            PilotReason.LABELS_DO_NOT_MIX,
            PilotReason.PILOT_CHAINS_DISAGREE,
            PilotReason.FAR_STARTS_STAYED_APART,
            PilotReason.SPECIAL_START_STAYED_APART,
            PilotReason.STARTS_NEVER_MOVED,
            PilotReason.UPDATE_HAS_INVARIANT,
            PilotReason.SCALE_MASS_NOT_REACHED,
            PilotReason.SCALE_MODE_NOT_WEIGHED,
            PilotReason.MODES_NOT_CROSSED);

    /** Draws about whose tails and modes nothing is known. */
    public static Reference of(Snapshots draws, TraceMoments moments, Optional<Reason> doubt, int settling) {
        return new Reference(
                draws,
                moments,
                doubt,
                Optional.empty(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                settling,
                List.of(),
                List.of());
    }

    /** Why the law has no moment of this order, if its tail shows that. */
    public Optional<Reason> lacksMoment(int order) {
        return tail.filter(heavy -> heavy.index() < order + HeavyTail.MARGIN)
                .map(heavy -> (heavy.drawn() ? PilotReason.TAIL_MAY_RULE_OUT_MOMENT : PilotReason.TAIL_RULES_OUT_MOMENT)
                        .of(heavy.reason(), order));
    }

    /** The spheres on which the ridges were found. Without ridges, they are centred and scaled by the draws. */
    public Spheres spheres() {
        return ridges.isEmpty()
                ? Spheres.about(draws, Whitening.ofScales(moments.sd))
                : ridges.get(0).spheres();
    }

    /** The log of the integral of π in whitened coordinates: exact for a normal law, and else rough. */
    public double logMass() {
        return logMass(draws);
    }

    static double logMass(Snapshots draws) {
        return Statistics.mean(draws.logDensity) + draws.x.length * Math.log(2 * Math.PI * Math.E) / 2;
    }

    /** Whether the density itself has shown that it cannot be integrated. */
    public boolean hasImproperTail() {
        return tail.filter(HeavyTail::isImproper).isPresent();
    }

    /** Why the density seems not to be integrable, by its tail or by chains that drift. */
    public Optional<Reason> improper() {
        return tail.filter(HeavyTail::isImproper)
                .map(HeavyTail::reason)
                .or(() -> doubt.filter(cause -> cause.is(PilotReason.PILOT_DRIFTED)));
    }

    /** Whether it is in doubt only because chains stay in different places. */
    public boolean keepsModesApart() {
        return doubt.filter(why -> APART.stream().anyMatch(why::is)).isPresent();
    }

    /** Whether its draws give the law of a quantity that was asked about, and not that of the whole state. */
    public boolean servesOneQuantity() {
        return notes.stream().anyMatch(note -> note.is(PilotReason.MODES_AGREE_ON_QUANTITY));
    }

    /** The same with other draws, which are not in doubt, and which took so many steps to settle. */
    public Reference withDraws(Snapshots other, int steps) {
        return withDraws(of(other, new TraceMoments(other), Optional.empty(), steps), Optional.empty(), steps);
    }

    public Reference withDoubt(Reason why) {
        return new Reference(
                draws, moments, Optional.of(why), tail, ridges, modes, sideModes, peaks, settling, notes, frozen);
    }

    /** The same with more notes. */
    public Reference withNotes(List<Reason> more) {
        List<Reason> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Reference(draws, moments, doubt, tail, ridges, modes, sideModes, peaks, settling, all, frozen);
    }

    Reference withFrozen(BitSet coordinates) {
        List<Integer> all = coordinates.stream().boxed().toList();
        return new Reference(draws, moments, doubt, tail, ridges, modes, sideModes, peaks, settling, notes, all);
    }

    Reference withTail(Optional<HeavyTail> heaviest) {
        return new Reference(draws, moments, doubt, heaviest, ridges, modes, sideModes, peaks, settling, notes, frozen);
    }

    Reference withRidges(List<Ridge> found) {
        return new Reference(draws, moments, doubt, tail, found, modes, sideModes, peaks, settling, notes, frozen);
    }

    /** The same with more modes that the draws do not cover. */
    Reference withPeaks(List<OtherMode> more) {
        List<OtherMode> all = Stream.concat(peaks.stream(), more.stream()).toList();
        return new Reference(draws, moments, doubt, tail, ridges, modes, sideModes, all, settling, notes, frozen);
    }

    /** What is known of the same density, with draws that cover all its modes in place of these. */
    Reference withDraws(Reference other, Optional<Reason> why, int steps) {
        return new Reference(
                other.draws, other.moments, why, tail, ridges, modes, sideModes, List.of(), steps, notes, frozen);
    }

    /** The notes for an answer at some of the draws, in a new list. */
    public List<Reason> notesOnDraws() {
        List<Reason> all = new ArrayList<>(notes);
        doubt.ifPresent(why -> all.add(PilotReason.DRAWS_MAY_MISS_TARGET.of(why)));
        return all;
    }

    /** Starts for so many chains, of which each mode gets about the share that this function gives it. */
    public double[][] starts(int chains, ToDoubleFunction<OtherMode> share) {
        double[][] x = draws.pick(chains);
        double due = 0;
        int next = 0;
        for (OtherMode peak : peaks) {
            due += chains * share.applyAsDouble(peak);
            while (next < Math.min(chains - 1, Math.round(due))) Lanes.setColumn(x, next++, peak.x());
        }
        return x;
    }

    public PilotRun summary() {
        List<List<Double>> chains = new ArrayList<>();
        for (int chain = 0; chain < draws.chains; chain++) {
            List<Double> own = new ArrayList<>();
            for (int look = 0; look < draws.looks; look += 4)
                own.add(draws.x[moments.worst][look * draws.chains + chain]);
            chains.add(List.copyOf(own));
        }
        return new PilotRun(DoubleList.boxed(moments.mean), DoubleList.boxed(moments.sd), doubt, moments.worst, chains);
    }

    /** The parameters in which a point is farthest from the mean, such as "tau = 0.015 and mu = 11". */
    public static String describe(SpaceKernel kernel, TraceMoments moments, double[] x) {
        return new Location(kernel, moments, x).words();
    }
}
