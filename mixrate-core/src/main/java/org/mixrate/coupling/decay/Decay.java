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
import org.mixrate.result.Interval;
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
        Decay decay = new Decay(chain, care, effort);
        Optional<String> doubt = chain.reference().doubt();
        if (doubt.isPresent())
            return none(
                    doubt.get().equals(Settling.ESCAPE) ? Verdict.NOT_GEOMETRIC : Verdict.UNDECIDED,
                    doubt.get(),
                    false,
                    decay.notes);
        try {
            int lag = decay.fit();
            if (!decay.escaped) decay.measure(lag);
            return decay.escaped
                    ? none(Verdict.NOT_GEOMETRIC, Settling.ESCAPE, false, decay.notes)
                    : decay.describe(false);
        } catch (Effort.Stopped stopped) {
            return decay.known.isPresent()
                    ? decay.describe(true)
                    : none(Verdict.UNDECIDED, Effort.Stopped.REASON, true, decay.notes);
        }
    }

    /** An answer without figures. */
    public static SpaceRate none(Verdict verdict, String reason, boolean partial, List<String> notes) {
        OptionalDouble none = OptionalDouble.empty();
        return new SpaceRate(
                verdict,
                reason,
                none,
                none,
                Optional.empty(),
                Optional.empty(),
                none,
                none,
                false,
                List.of(),
                List.of(),
                partial,
                notes);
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
        // The pilot's draws are from the target, which is not quite the law of a biased chain.
        crew.run(kernel, chain.isBiased() ? 6 * lag : lag);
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
        Correlogram slowest = known.orElseThrow();
        Correlogram.Reading reading = slowest.read();
        double lower = chain.isReversible() ? slowest.lowerLimit() : 0;
        Optional<String> obstacle = obstacle(slowest, reading);
        Optional<Interval> interval = Optional.empty();
        if (slowest.hasDecayed() && reading.rate() < 1) lower = Math.max(lower, reading.rate() - reading.error());
        lower = Math.min(lower, Double.isNaN(reading.rate()) ? 1 : reading.rate());
        double upper = reading.rate() + reading.error();
        upper = Math.min(Math.max(upper + reading.slowing(), slowest.function.fittedRate), (1 + upper) / 2);
        if (obstacle.isEmpty()) {
            interval = Optional.of(new Interval(lower, upper));
            if (reading.slowing() > Math.max(reading.error(), 0.1 * (1 - reading.rate()))) {
                notes.add(
                        "The decay was still slowing at the longest lag that could be read, as it does where chains stick in a tail; the true rate may be slower.");
            }
        }
        // In a chain that forgets nearly all at every step, the fit finds noise, and what it found decays too fast.
        boolean blind = reading.rate() < slowest.function.fittedRate / 2;
        Sidelights sidelights = new Sidelights(chain, effort);
        boolean partial = interrupted;
        try {
            if (!partial) sidelights.seekResonance(slowest.function, acceptance.orElse(0), lower);
            if (!partial && care == Care.FULL && obstacle.isEmpty()) {
                sidelights.couple(reading.rate());
                sidelights.probeTails().ifPresent(notes::add);
            }
        } catch (Effort.Stopped stopped) {
            partial = true;
        }
        double rate = blind
                ? Math.max(reading.rate(), Math.min(upper, sidelights.coupledRate.orElse(upper)))
                : reading.rate();
        String reason = blind
                ? "no function keeps a clear correlation over one step; the estimate is the decay of coupled chains, within the interval"
                : "the slowest function that was found decays at this rate, on chains that it was not fitted to";
        return new SpaceRate(
                obstacle.isEmpty() ? Verdict.GEOMETRIC : Verdict.UNDECIDED,
                obstacle.orElse(reason),
                obstacle.isEmpty() ? OptionalDouble.of(rate) : OptionalDouble.empty(),
                OptionalDouble.of(lower),
                interval,
                acceptance.orElse(0) > 0 && !blind ? Optional.of(slowest.function.direction) : Optional.empty(),
                sidelights.coupledRate,
                chain.sampler().isPresent() ? acceptance : OptionalDouble.empty(),
                sidelights.resonant,
                slowest.points(),
                sidelights.coupled,
                partial,
                notes);
    }

    private Optional<String> obstacle(Correlogram slowest, Correlogram.Reading reading) {
        if (acceptance.orElse(0) == 0) return Optional.of("no move was accepted; a smaller step may be");
        if (chain.reference().tail().isPresent()) {
            return Optional.of(
                    chain.reference().tail().get() + ", and out there these samplers have no drift toward the centre");
        }
        if (!slowest.hasDecayed()) {
            return Optional.of("the chains did not forget where they began within " + chain.budget(effort));
        }
        if (!(reading.rate() + reading.error() < 1)) {
            return Optional.of("the slowest decay could not be told from none within " + chain.budget(effort)
                    + ", as when a few chains stick");
        }
        return Optional.empty();
    }
}
