package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** The slowest decay of stationary chains: one set of them gives the slowest function, and another its decay. */
public final class Decay {
    /** A function that keeps more than this over the lag that it was fitted at is fitted again at a longer one. */
    private static final double SLOW = 0.7;

    private static final int FIT_LOOKS = 16;
    private static final int LOOKS = 96;

    private final SpaceChain chain;
    private final Kernel kernel;
    private final Care care;
    private final Effort effort;
    private final List<String> notes;
    private final List<SlowFunction> candidates = new ArrayList<>();
    private Optional<Correlogram> known = Optional.empty();
    private OptionalDouble acceptance = OptionalDouble.empty();
    private long spent;
    private boolean escaped;

    private Decay(SpaceChain chain, Care care, Effort effort) {
        this.chain = chain;
        this.care = care;
        this.effort = effort.on(Effort.Part.RATE);
        kernel = chain.kernel();
        notes = new ArrayList<>(chain.reference().notes());
    }

    public static SpaceRate of(SpaceChain chain, Care care, Effort effort) {
        try {
            return new Decay(chain.stationary(effort), care, effort).run();
        } catch (Effort.Stopped stopped) {
            return DecayVerdict.none(
                    Verdict.UNDECIDED,
                    Effort.Stopped.REASON,
                    true,
                    chain.reference().notes());
        }
    }

    private SpaceRate run() {
        Optional<String> doubt = chain.reference().doubt();
        if (doubt.isPresent())
            return DecayVerdict.none(
                    doubt.get().equals(Settling.ESCAPE) ? Verdict.NOT_GEOMETRIC : Verdict.UNDECIDED,
                    doubt.get(),
                    false,
                    notes);
        try {
            int lag = fit();
            if (!escaped) measure(lag);
            return escaped ? DecayVerdict.none(Verdict.NOT_GEOMETRIC, Settling.ESCAPE, false, notes) : describe(false);
        } catch (Effort.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** Raises the lag until the slowest function loses about half its correlation over it, and returns that lag. */
    private int fit() {
        int features = Features.count(kernel.dimension());
        Crew crew = chain.crew(features > 64 ? 256 : 128, effort.branch(0));
        int lag = 1;
        while (true) {
            SlowFunction function = fit(crew, FIT_LOOKS, lag);
            if (function == null) return lag;
            candidates.add(function);
            if (candidates.size() > 2) candidates.remove(0);
            // Decays of both signs can cancel over one step, and not over two.
            if (function.persistence <= SLOW && lag > 1) break;
            double factor = Math.log(0.5) / Math.log(Math.min(function.persistence, 0.95));
            long next = 2 * (long) Math.max(1, Math.ceil(lag * factor / 2));
            if (spent + 3 * next * FIT_LOOKS * crew.size() * kernel.work() > effort.budget() && lag > 1) break;
            lag = (int) Math.min(next, 1 << 20);
            if (next > lag) break;
        }
        int looks = (int) Math.min(
                Math.min(128, (6L << 20) / kernel.dimension() / crew.size()),
                effort.budget() / 10 / lag / crew.size() / kernel.work());
        if (care != Care.ROUGH && looks > FIT_LOOKS) {
            // A fast chain shows best over one step.
            boolean fast = lag == 2 && candidates.get(0).persistence < 0.45;
            SlowFunction closer = fit(crew, Math.min(looks, Math.max(64, features / 2)), fast ? 1 : lag);
            if (closer != null) candidates.set(fast ? 0 : 1, closer);
            if (fast) Collections.reverse(candidates);
        }
        return lag;
    }

    private @Nullable SlowFunction fit(Crew crew, int looks, int lag) {
        effort.progress().report("seeking the slowest direction at the lag " + Numbers.count(lag));
        Trace trace = crew.trace(kernel, looks, lag);
        spent = crew.spent();
        escaped = crew.hasEscaped() || !(Matrices.norm(Lanes.column(crew.x, 0)) < 1e50);
        return escaped ? null : new SlowFunction(chain, trace, lag, effort);
    }

    private void measure(int lag) {
        boolean cheap = kernel.cost() * kernel.work() * lag < 200_000 && care != Care.ROUGH;
        Crew crew = chain.crew(cheap ? 512 : care == Care.ROUGH ? 64 : 128, effort.branch(1));
        crew.run(kernel, lag);
        long before = spent;
        List<Correlogram> rivals = new ArrayList<>();
        int stride = Math.max(1, lag / 4);
        while (true) {
            effort.progress().report("measuring the decay, after " + Numbers.count(spent) + " " + chain.evaluations());
            if (rivals.isEmpty()) {
                for (SlowFunction function : candidates) rivals.add(new Correlogram(function, stride));
            }
            follow(crew, kernel, rivals, LOOKS, stride);
            spent = before + crew.spent();
            escaped = crew.hasEscaped();
            if (escaped) return;
            acceptance = OptionalDouble.of(crew.acceptance());
            Correlogram slowest = slowest(rivals);
            if (slowest.isTooCoarse()) {
                stride = Math.max(1, stride / 4);
                rivals.clear();
                continue;
            }
            known = Optional.of(slowest);
            Correlogram.Reading reading = slowest.read();
            double doubt = reading.error() / Math.max(0, Math.min(0.25, 1 - reading.rate()));
            if (!slowest.hasDecayed()
                    || care.isEnough(
                            doubt,
                            (double) crew.spent() / kernel.work() * Math.max(0, 1 - reading.rate()),
                            crew.spent(),
                            effort.budget())) return;
        }
    }

    /** The one that was fitted last and best, unless the other is clearly slower. */
    private static Correlogram slowest(List<Correlogram> rivals) {
        Correlogram.Reading first = rivals.get(0).read();
        Correlogram.Reading last = rivals.get(rivals.size() - 1).read();
        return rivals.get(first.rate() - last.rate() > Math.hypot(first.error(), last.error()) ? 0 : rivals.size() - 1);
    }

    static void follow(Crew crew, Kernel kernel, List<Correlogram> rivals, int looks, int stride) {
        double[][][] series = new double[rivals.size()][][];
        Arrays.setAll(series, j -> new double[rivals.get(j).function.parts()][looks * crew.size()]);
        crew.run(kernel, looks, stride, (look, batch, first, lanes) -> {
            double[][] x = batch.positions(lanes);
            for (int j = 0; j < series.length; j++)
                rivals.get(j).function.read(lanes, x, batch.logDensity(), series[j], look * crew.size() + first);
        });
        for (int j = 0; j < series.length; j++) rivals.get(j).add(series[j], crew.size());
    }

    private SpaceRate describe(boolean interrupted) {
        return new DecayVerdict(chain, effort, acceptance, notes).on(known.orElseThrow(), care, interrupted);
    }
}
