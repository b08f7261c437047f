package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/**
 * The pilot run on a model: many chains of HMC adapt, then run in ever longer rounds until they agree. It looks for other
 * modes, gathers its chains in the heaviest, and then tries whether they can cross to the others.
 */
public final class Pilot {
    /** The most coordinates for which a dense mass is the default. */
    public static final int MOST_DENSE = 200;

    /** The draws that each chain keeps in one round. The stride is the number of steps between them. */
    public static final int LOOKS = 32;

    /** The first scales come from the gradients at so many starts. */
    private static final int SCALING_STARTS = 256;

    private static final int MOST_WINDOWS = 40;
    private static final int MOST_LEAPFROGS = 256;
    private static final int LONGEST_STRIDE = 256;

    /** Chains that still move between modes too seldom at this stride are not going to agree soon. */
    private static final int STRIDE_FOR_MODES = 16;

    /** Chains that disagree with a spread beyond this are running away. */
    private static final double BOUNDLESS = 1e13;

    /** Below this cost of a gradient, more chains and starts cost next to nothing. */
    public static final long CHEAP = 5_000;

    /** Above this cost of a gradient, the chains are shared among threads. */
    private static final long EXPENSIVE = 500_000;

    /** A parameter this large is taken to have been stopped by overflow, by judgement. */
    private static final double NEAR_OVERFLOW = 1e300;

    private final PooledModel density;
    private final Budget budget;
    private final Adaptation adaptation;
    private final Reference reference;
    private Optional<ModeSearch> modes = Optional.empty();

    /** The profiles of the log scales, while the chains are near where they were read. */
    private Optional<ScaleModes> scales = Optional.empty();

    private int stride;

    public Pilot(PooledModel density, Start start, boolean dense, Budget whole) {
        this.density = density;
        // Halving so few lanes saves nothing, and teaches the JIT that the model's loops are too short to vectorise.
        boolean shared = density.cost() > EXPENSIVE;
        budget = (shared ? whole : whole.onAtMost(density.model().parts())).on(Budget.Part.PILOT);
        double[][] starts =
                Starts.draw(density.states(), start, budget.branch(-1).streams(0, SCALING_STARTS));
        adaptation = new Adaptation(
                density, starts, chainsFor(density.cost()), dense || density.dimension() <= MOST_DENSE, budget);
        learn();
        Reference home = withRivals(settle());
        SpaceKernel kernel = settings().kernel(density, whitening(), new VariedHmc.Mishaps());
        Reference drawn = home.peaks().isEmpty()
                ? home
                : Equilibration.after(home, kernel, 4 * STRIDE_FOR_MODES, budget.withBudget(budget.evaluations() / 4));
        reference = UnseenMass.inPilot(density, drawn, scales, budget.branch(-4));
    }

    /**
     * Roughly the gradients up to the end of its first round, where NUTS takes so many leapfrogs for a draw. That is some
     * twenty windows of 8 steps and 36 steps more, with paths of at most 32 leapfrogs.
     */
    public static double leastCost(PooledModel density, double leapfrogs) {
        return 200.0 * chainsFor(density.cost()) * Math.min(32, leapfrogs);
    }

    static int chainsFor(long cost) {
        return cost <= CHEAP ? 128 : 64;
    }

    private void learn() {
        for (int window = 0; window < MOST_WINDOWS; window++) {
            budget.progress().report("pilot run: finding the mass, window " + (window + 1));
            if (adaptation.learn(Math.min(32, 4 + window / 4 * 4))) return;
        }
    }

    private Reference settle() {
        List<String> names = density.model().labels();
        boolean moved = false;
        for (stride = 1; ; stride *= 2) {
            budget.progress()
                    .report("pilot run: " + LOOKS * stride + " steps of " + adaptation.ensemble.size() + " chains");
            int leapfrogs = Math.min(MOST_LEAPFROGS, 16 * stride);
            long before = adaptation.ensemble.spent();
            adaptation.adaptSteps(leapfrogs, 4 * stride);
            Snapshots trace = adaptation.measure(leapfrogs, LOOKS, stride);
            long spent = adaptation.ensemble.spent();
            TraceMoments moments = new TraceMoments(trace);
            // The first round shows an improper density, and the last has the best centre and whitening.
            Optional<Reference> first =
                    stride == 1 || moved ? Optional.of(withTails(trace, moments)) : Optional.empty();
            if (first.isPresent() && first.get().doubt().isPresent()) {
                // From a funnel's neck, a peak on a far larger scale looks like a density that never falls off.
                if (moved || !search(trace, moments)) return first.get();
                moved = true;
                learn();
                continue;
            }
            moved = false;
            int widest = Statistics.largest(moments.sd);
            int farthest = Statistics.largest(
                    DoubleStream.of(moments.mean).map(Math::abs).toArray());
            boolean overflows = overflows(moments.mean);
            if (overflows || (!moments.agree() && !(moments.sd[widest] < BOUNDLESS))) {
                return first.orElseGet(() -> withTails(trace, moments))
                        .withDoubt(PilotReason.PILOT_DRIFTED.of(names.get(overflows ? farthest : widest)));
            }
            if ((stride == 1 || (stride == 4 && !moments.agree())) && search(trace, moments)) {
                learn();
                continue;
            }
            boolean agreed = !adaptation.reactToDivergences((long) trace.draws() * stride) && moments.agree();
            List<OtherMode> peaks =
                    modes.map(found -> found.others(moments, whitening())).orElse(List.of());
            boolean hopeless = !peaks.isEmpty() && stride >= STRIDE_FOR_MODES;
            if (!agreed
                    && !hopeless
                    && stride < LONGEST_STRIDE
                    && spent + 2 * (spent - before) < budget.evaluations() / 2) continue;
            Reference last = first.orElseGet(() -> withTails(trace, moments));
            return last.doubt().isPresent() ? last : withModes(last, peaks, agreed, LOOKS * stride);
        }
    }

    /** The reference after the runs from its scales' other modes. If one of those has all the mass, the pilot run goes on there. */
    private Reference withRivals(Reference home) {
        if (home.improper().isPresent()) return home;
        Budget own = budget.on(Budget.Part.MODES).branch(-1);
        scales = scales.or(() -> Optional.of(new ScaleModes(density, home, own)));
        Optional<RivalRun> rival =
                RivalRun.find(density, scales.orElseThrow().untraced(home.draws()), home, whitening(), own);
        if (rival.isEmpty()) return home;
        if (!rival.get().prevails())
            return home.keepsModesApart() ? home : rival.get().against(density, home);
        adaptation.restart(rival.get().draws().pick(rival.get().draws().chains));
        adaptation.strays.clear();
        modes = Optional.empty();
        scales = Optional.empty();
        learn();
        return settle();
    }

    /** Adds the modes to the draws of the last round, and a doubt if the chains missed one or did not agree. */
    private Reference withModes(Reference last, List<OtherMode> peaks, boolean agreed, int steps) {
        TraceMoments moments = last.moments();
        Function<double[], String> place = x -> Reference.describe(density.states(), moments, x);
        Optional<Reason> doubt = Optional.empty();
        if (!peaks.isEmpty()) {
            OtherMode heaviest = peaks.get(0);
            doubt = Optional.of(PilotReason.MODES_NOT_CROSSED.of(place.apply(heaviest.x()), 100 * heaviest.share()));
        } else if (!agreed) {
            Reason apart =
                    PilotReason.PILOT_HMC_DISAGREES.of(density.model().labels().get(moments.worst), steps);
            doubt = Optional.of(settings().rough() ? PilotReason.PILOT_HMC_DIVERGED.of(apart) : apart);
        }
        List<Reason> notes =
                modes
                        .flatMap(found -> found.minorMode(moments))
                        .map(place)
                        .map(PilotReason.MINOR_LOCAL_MODE::of)
                        .stream()
                        .toList();
        List<double[]> places = modes.map(ModeSearch::places).orElse(List.of());
        List<OtherMode> all =
                modes.map(found -> found.all(moments, whitening())).orElse(List.of());
        return new Reference(
                last.draws(), moments, doubt, last.tail(), last.ridges(), places, all, peaks, 0, notes, List.of());
    }

    /** Whether a parameter is near the largest double. Only its overflow has then stopped the chains, which may well agree. */
    private boolean overflows(double[] x) {
        Set<String> parameters = Set.copyOf(density.model().parameters());
        List<String> outputs = density.model().outputs();
        double[] values = density.outputs(x);
        return IntStream.range(0, values.length)
                .anyMatch(j -> Math.abs(values[j]) > NEAR_OVERFLOW && parameters.contains(outputs.get(j)));
    }

    /** The draws with the density's ridges and its heaviest tail. They are in doubt if that is improper. */
    private Reference withTails(Snapshots trace, TraceMoments moments) {
        Spheres spheres = Spheres.about(trace, whitening());
        List<Ridge> ridges = RidgeSearch.of(density, spheres, trace, budget.branch(-3));
        Optional<HeavyTail> tail = HeavyTail.find(density, spheres, ridges, Reference.logMass(trace));
        Optional<Reason> doubt = tail.filter(HeavyTail::isImproper).map(HeavyTail::reason);
        return new Reference(
                trace, moments, doubt, tail, ridges, List.of(), List.of(), List.of(), 0, List.of(), List.of());
    }

    /** Looks for other modes, of the density and of its scales. Returns whether it moved the chains to the heaviest. */
    private boolean search(Snapshots trace, TraceMoments moments) {
        budget.progress().report("looking for other modes");
        Budget own = budget.on(Budget.Part.MODES).branch(adaptation.ensemble.spent());
        List<double[]> others = new ArrayList<>(adaptation.strays);
        modes.ifPresent(earlier -> others.addAll(earlier.places()));
        Collections.addAll(others, Matrices.transpose(ModeSearch.dispersed(density, moments, own)));
        double[][] chains = trace.pick(moments.agree() ? 16 : trace.chains);
        ScaleModes profiles =
                new ScaleModes(density, Spheres.about(trace, whitening()).centre(), moments.sd, own);
        ModeSearch found = new ModeSearch(density, whitening(), trace, chains, Lanes.of(others), () -> profiles, own);
        modes = Optional.of(found);
        Optional<double[][]> gathered =
                profiles.heaviestMissed(trace).map(Lanes::single).or(() -> found.gather(chains, moments.agree()));
        gathered.ifPresent(adaptation::restart);
        scales = Optional.of(profiles).filter(kept -> gathered.isEmpty());
        return gathered.isPresent();
    }

    public Reference reference() {
        return reference;
    }

    /** The whitening under which {@link #settings} were found. */
    public Whitening whitening() {
        return adaptation.whitening();
    }

    public VariedHmc settings() {
        return adaptation.settings(MOST_LEAPFROGS);
    }

    /** The steps between the draws of its last round. */
    public int stride() {
        return stride;
    }

    /** The gradients that its chains have taken. */
    public long spent() {
        return adaptation.ensemble.spent();
    }

    /** Whether any path of its last round diverged. */
    public boolean hasDiverged() {
        return adaptation.hasDiverged();
    }

    /** The covariance or the variances of the draws, as the inverse of a mass. */
    public Mass.Given mass(boolean dense) {
        if (!dense) return Whitening.ofScales(reference.moments().sd).mass();
        Snapshots draws = reference.draws();
        Whitening fit = whitening();
        return fit.after(WhiteningFit.covariance(Matrices.centred(fit.whitened(draws.x)), draws.chains))
                .mass();
    }

    /** The standard deviation of the draws along their widest direction, under a whitening. */
    public double widestUnder(Whitening other) {
        return WhiteningFit.widest(Matrices.centred(other.whitened(reference.draws().x)));
    }

    /** The settings of HMC under another whitening, from a short run at the pilot's draws. */
    public VariedHmc settingsUnder(Whitening other, Budget whole) {
        Ensemble ensemble = new Ensemble(
                reference.draws().pick(adaptation.ensemble.size()),
                whole.on(Budget.Part.PILOT).branch(-2));
        double[] steps = Vectors.filled(ensemble.size(), 0.5);
        double path = adaptation.pathThrough(Matrices.centred(other.whitened(reference.draws().x)));
        VariedHmc.Mishaps ignored = new VariedHmc.Mishaps();
        ensemble.run(new VariedHmc(1, 2, false).kernel(density, other, ignored, steps, 2), 24);
        ensemble.run(Adaptation.fitting(steps, path, false, 32).kernel(density, other, ignored, steps, 0.5), 12);
        return Adaptation.fitting(steps, path, settings().rough(), Samplers.MOST_LEAPFROGS);
    }
}
