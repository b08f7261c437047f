package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Density;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;

/**
 * The pilot run on a model: many chains of HMC adapt, then run in ever longer rounds until they agree. Between rounds it
 * looks for other modes, moves chains into those that carry mass and out of those that do not.
 */
public final class Pilot {
    /** The most coordinates for which a dense mass is the default. */
    public static final int MOST_DENSE = Adaptation.MOST_DENSE;

    static final int LOOKS = 32;

    private static final int MOST_WINDOWS = 40;
    private static final int MOST_LEAPFROGS = 256;
    private static final int LONGEST_STRIDE = 256;

    /** Chains that still sit in different modes at this stride are not going to mix soon. */
    private static final int STRIDE_FOR_MODES = 8;

    /** Chains that disagree with a spread beyond this are running away. */
    private static final double BOUNDLESS = 1e13;

    /** Below this cost of a gradient, more chains and starts cost next to nothing. */
    private static final long CHEAP = 5_000;

    private final Density density;
    private final Effort effort;
    private final Adaptation adaptation;
    private final List<String> notes = new ArrayList<>();
    private Optional<String> split = Optional.empty();
    private int leapfrogs = 4;
    private final Reference reference;

    /** Starts where Stan does, or at {@code fallback} if the density is zero there. */
    public Pilot(Density density, Start fallback, boolean dense, Effort whole) {
        this.density = density;
        effort = whole.on(Effort.Part.PILOT);
        adaptation = new Adaptation(density, starts(fallback), dense || density.dimension() <= MOST_DENSE, effort);
        effort.progress().report("pilot run: finding the mass");
        learn();
        reference = settle();
    }

    static int chainsFor(long cost) {
        return cost <= CHEAP ? 128 : 64;
    }

    private double[][] starts(Start fallback) {
        Kernel kernel = SampledKernel.of(density, Whitening.identity(density.dimension()), Samplers.mala(1));
        long[] keys = effort.branch(-1).streams(0, chainsFor(density.cost()));
        try {
            return Starts.draw(kernel, Start.DEFAULT, keys);
        } catch (InputException none) {
            if (fallback.equals(Start.DEFAULT)) throw none;
            return Starts.draw(kernel, fallback, keys);
        }
    }

    private void learn() {
        for (int window = 0; window < MOST_WINDOWS; window++) {
            if (adaptation.learn(Math.min(32, leapfrogs + window / 4 * 4))) return;
        }
    }

    private Reference settle() {
        boolean searched = false;
        for (int stride = 1; ; stride *= 2) {
            effort.progress()
                    .report("pilot run: " + LOOKS * stride + " steps of " + adaptation.crew.size() + " chains");
            leapfrogs = Math.min(MOST_LEAPFROGS, 16 * stride);
            long before = adaptation.crew.spent();
            adaptation.pace(leapfrogs, 4 * stride);
            Trace trace = adaptation.measure(leapfrogs, LOOKS, stride);
            long spent = adaptation.crew.spent();
            Moments moments = new Moments(trace);
            boolean agreed = !adaptation.turnsRough((long) trace.draws() * stride) && moments.agree();
            Optional<Tail> tail = Tail.find(density, moments.mean, moments.sd);
            if (tail.isPresent() && tail.get().isImproper()) {
                return new Reference(trace, moments, tail.map(Tail::toString), tail, 0, notes);
            }
            int widest = Statistics.largest(moments.sd);
            if (!moments.agree() && !(moments.sd[widest] < BOUNDLESS)) {
                String doubt = "the chains of the pilot run drifted without bound in "
                        + density.model().coordinates().get(widest)
                        + ", which suggests an improper posterior or parameters that the data do not identify";
                return new Reference(trace, moments, Optional.of(doubt), Optional.empty(), 0, notes);
            }
            if (!searched || (stride == STRIDE_FOR_MODES && !agreed)) {
                searched = true;
                if (search(trace, moments)) {
                    agreed = false;
                    learn();
                }
            }
            if (agreed) return new Reference(trace, moments, Optional.empty(), tail, 0, notes);
            boolean hopeless = split.isPresent() && stride > STRIDE_FOR_MODES;
            if (hopeless || stride == LONGEST_STRIDE || spent + 2 * (spent - before) > effort.budget() / 2) {
                String doubt = split.orElse("the chains of the pilot run did not agree on "
                        + density.model().coordinates().get(moments.worst) + " after " + LOOKS * stride
                        + " steps of HMC"
                        + (settings().rough() ? ", whose paths diverged as they do in a funnel" : ""));
                return new Reference(trace, moments, Optional.of(doubt), tail, 0, notes);
            }
        }
    }

    /** Returns whether chains were moved. */
    private boolean search(Trace trace, Moments moments) {
        effort.progress().report("looking for other modes");
        Effort own = effort.on(Effort.Part.MODES).branch(adaptation.crew.spent());
        List<double[]> others = new ArrayList<>(adaptation.strays);
        Collections.addAll(others, Matrices.transpose(Modes.dispersed(moments, density.cost() <= CHEAP ? 32 : 8, own)));
        double[][] chains = trace.pick(moments.agree() ? 16 : trace.chains);
        Modes modes = new Modes(
                density,
                adaptation.whitening(),
                trace,
                chains,
                Matrices.transpose(others.toArray(new double[0][])),
                own);
        List<Modes.Mode> heavy = modes.heavy();
        List<String> names = density.model().coordinates();
        notes.clear();
        split = Optional.empty();
        if (heavy.size() > 1) {
            Modes.Mode second = heavy.get(1);
            split = Optional.of(
                    "the density has " + heavy.size() + " or more modes that the chains do not move between; one at "
                            + Reference.describe(names, moments, modes.place(second)) + " holds about "
                            + Numbers.text(100 * second.share, 2) + "% of the mass");
        }
        for (Modes.Mode mode : modes.found) {
            if (mode.carriesMass() || !mode.level || !notes.isEmpty()) continue;
            notes.add("The density also has a local mode with next to no mass, at "
                    + Reference.describe(names, moments, modes.place(mode))
                    + ". A chain that starts near it may stay there.");
        }
        return relocate(modes, heavy, chains);
    }

    private boolean relocate(Modes modes, List<Modes.Mode> heavy, double[][] chains) {
        if (heavy.isEmpty()) return false;
        int size = adaptation.crew.size();
        Modes.Mode main = heavy.get(0);
        double[] home = main.chains.isEmpty() ? modes.place(main) : Lanes.column(chains, main.chains.get(0));
        boolean deserted = main.chains.isEmpty() && main.share > 0.5;
        boolean moved = false;
        for (Modes.Mode mode : modes.found) {
            if (mode.carriesMass() || mode.chains.isEmpty()) continue;
            moved = true;
            if (deserted) for (int chain = 0; chain < size; chain++) adaptation.move(chain, home);
            else for (int chain : mode.chains) adaptation.move(chain, home);
        }
        int next = 0;
        for (Modes.Mode mode : heavy) {
            if (!mode.chains.isEmpty()) continue;
            moved = true;
            for (int i = 0; i < Math.max(1, size / 2 / heavy.size()); i++) adaptation.move(next++, modes.place(mode));
        }
        // From here on a low density is no sign of a stray: a wide mode has one.
        if (heavy.size() > 1) adaptation.keepAll();
        return moved;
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

    /** The covariance or the variances of the draws, as the inverse of a mass. */
    public Mass.Given mass(boolean dense) {
        if (!dense) return Whitening.ofScales(reference.moments().sd).mass();
        Trace draws = reference.draws();
        Whitening fit = whitening();
        return fit.after(Metric.covariance(Matrices.centred(fit.whitened(draws.x)), draws.chains))
                .mass();
    }

    /** The settings of HMC under another whitening, from a short run at the pilot's draws. */
    public VariedHmc settingsUnder(Whitening other, Effort whole) {
        Crew crew = new Crew(
                reference.draws().pick(adaptation.crew.size()),
                whole.on(Effort.Part.PILOT).branch(-2));
        double[] steps = new double[crew.size()];
        Arrays.fill(steps, 0.5);
        double path = adaptation.pathThrough(Matrices.centred(other.whitened(reference.draws().x)));
        crew.run(new VariedHmc(1, 2, false).kernel(density, other, new VariedHmc.Mishaps(), steps, 2), 24);
        crew.run(
                Adaptation.fitting(steps, path, false, 32).kernel(density, other, new VariedHmc.Mishaps(), steps, 0.5),
                12);
        return Adaptation.fitting(steps, path, settings().rough(), Samplers.MOST_LEAPFROGS);
    }
}
