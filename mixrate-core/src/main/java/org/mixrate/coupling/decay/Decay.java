package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.mixrate.coupling.pilot.Moments;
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

/** The slowest decay of stationary chains: one set of them gives the slowest function, and another its decay. */
public final class Decay {
    /** A function that keeps more than this over the lag that it was fitted at is fitted again at a longer one. */
    private static final double SLOW = 0.7;

    private static final int FIT_LOOKS = 16;
    private static final int LOOKS = 96;

    /** Up to this dimension a careful fit holds every quadratic: 78 of them. */
    private static final int CROSSED_AXES = 12;

    /** A rough fit has too few draws for so many. */
    private static final int ROUGHLY_CROSSED_AXES = 4;

    private final SpaceChain chain;
    private final Kernel kernel;
    private final Care care;
    private final Effort effort;

    private final List<SlowFunction> candidates = new ArrayList<>();
    private Optional<Correlogram> known = Optional.empty();
    private OptionalDouble acceptance = OptionalDouble.empty();
    private PrincipalAxes axes = PrincipalAxes.NONE;
    private long spent;
    private boolean escaped;

    private Decay(SpaceChain chain, Care care, Effort effort) {
        this.chain = chain;
        this.care = care;
        this.effort = effort.on(Effort.Part.RATE);
        kernel = chain.kernel();
    }

    /** The chain must have draws of its own law; see {@link SpaceChain#stationary}. */
    public static BulkDecay of(SpaceChain chain, Care care, Effort effort) {
        return chain.reference().doubt().map(BulkDecay::none).orElseGet(() -> new Decay(chain, care, effort).run());
    }

    private BulkDecay run() {
        try {
            int lag = fit();
            if (!escaped) measure(lag);
            return escaped ? BulkDecay.none(Settling.ESCAPE) : describe(false);
        } catch (Effort.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** Raises the lag until the slowest function loses about half its correlation over it, and returns that lag. */
    private int fit() {
        int d = kernel.dimension();
        Crew crew = chain.crew(d > 31 || (d > 8 && care != Care.ROUGH) ? 256 : 128, effort.branch(0));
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
            SlowFunction closer = fit(crew, Math.min(looks, Math.max(64, d)), fast ? 1 : lag);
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
        if (escaped) return null;
        Moments moments = chain.reference().moments();
        if (lag == 1) axes = PrincipalAxes.of(moments, trace, effort);
        int crossed = looks > FIT_LOOKS ? CROSSED_AXES : ROUGHLY_CROSSED_AXES;
        return new SlowFunction(chain, new Features(moments, axes.axes(), crossed, trace), trace, lag);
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

    private BulkDecay describe(boolean interrupted) {
        Correlogram slowest = known.orElseThrow();
        Correlogram.Reading reading = slowest.read();
        double accepted = acceptance.orElse(0);
        double least = slowest.hasDecayed() && reading.rate() < 1 ? Math.max(0, reading.rate() - reading.error()) : 0;
        if (chain.isReversible()) least = Math.max(least, slowest.lowerLimit());
        Optional<String> obstacle = obstacle(slowest, reading);
        // In a chain that forgets nearly all at every step, the fit finds noise.
        boolean directed = accepted > 0 && !(reading.rate() < slowest.function.fittedRate / 2);
        double upper = reading.rate() + reading.error();
        Interval interval = new Interval(
                Math.min(least, reading.rate()),
                Math.min(Math.max(upper + reading.slowing(), slowest.function.fittedRate), (1 + upper) / 2));
        return new BulkDecay(
                obstacle.isEmpty() ? OptionalDouble.of(reading.rate()) : OptionalDouble.empty(),
                obstacle.isEmpty() ? Optional.of(interval) : Optional.empty(),
                obstacle.orElse(""),
                OptionalDouble.of(chain.isReversible() ? slowest.rayleighLimit() : slowest.extrapolatedLimit()),
                directed ? Optional.of(slowest.function.direction) : Optional.empty(),
                acceptance,
                !interrupted
                        && PathResonance.afflicts(chain, axes, slowest.function, accepted, least, effort.branch(2)),
                slowest.points(),
                interrupted);
    }

    private Optional<String> obstacle(Correlogram slowest, Correlogram.Reading reading) {
        if (acceptance.orElse(0) == 0) return Optional.of("no move was accepted; a smaller step may be");
        if (!slowest.hasDecayed())
            return Optional.of("the chains did not forget where they began within " + chain.budget(effort));
        if (!(reading.rate() + reading.error() < 1)) {
            return Optional.of("the slowest decay could not be told from none within " + chain.budget(effort)
                    + ", as when a few chains stick");
        }
        // A sampler moves little in one step, but an update can draw an outlier that makes the whole correlation.
        return chain.sampler().isPresent()
                ? Optional.empty()
                : chain.reference().lacksMoment(2);
    }
}
