package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;

/**
 * Estimates the slowest decay of autocorrelation in stationary chains. One set of chains gives the {@link
 * SlowFunction}, and an independent set measures its decay, so that overfitting cannot raise the estimate. The
 * thresholds are chosen by judgement.
 */
public final class DecayAnalysis {
    /** A function that keeps more than this over the lag that it was fitted at is fitted again at a longer one. */
    private static final double SLOW = 0.7;

    private static final int FIT_LOOKS = 16;
    private static final int LOOKS = 96;

    /** Up to this dimension a careful fit holds every quadratic: 78 of them. */
    private static final int CROSSED_AXES = 12;

    /** A rough fit has too few draws for so many. */
    private static final int ROUGHLY_CROSSED_AXES = 4;

    /**
     * A function that keeps less than this over one step is fitted at the lag 1, where it stands out most from noise.
     */
    private static final double FAST = 0.45;

    /** A state of this size counts as escaped, before the products of the fit overflow. */
    private static final double DIVERGED = 1e50;

    private static final int LONGEST_LAG = 1 << 20;

    private final Focus focus;
    private final SpaceChain chain;
    private final SpaceKernel kernel;
    private final Precision precision;
    private final Budget budget;

    private final List<SlowFunction> candidates = new ArrayList<>();

    /**
     * The slowest coordinate of a written update. An outlier can give the fit an eigenvector that is mere noise, but no
     * function decays more slowly than the slowest, so a coordinate is a floor, unless the chain rotates it.
     */
    private @Nullable SlowFunction floor;

    private Optional<Correlogram> known = Optional.empty();
    private OptionalDouble acceptance = OptionalDouble.empty();
    private PrincipalAxes axes = PrincipalAxes.NONE;
    private long spent;
    private boolean escaped;

    private DecayAnalysis(Focus focus, Precision precision, Budget budget) {
        this.focus = focus;
        chain = focus.chain();
        this.precision = precision;
        this.budget = budget.on(Budget.Part.RATE);
        kernel = chain.kernel();
    }

    /** The chain must have draws of its own law; see {@link SpaceChain#stationary}. */
    public static BulkDecay of(SpaceChain chain, Precision precision, Budget budget) {
        return of(Focus.whole(chain), precision, budget);
    }

    /** Among some functions and their products. */
    public static BulkDecay of(Focus focus, Precision precision, Budget budget) {
        return focus.chain()
                .reference()
                .doubt()
                .map(BulkDecay::none)
                .orElseGet(() -> new DecayAnalysis(focus, precision, budget).run());
    }

    private BulkDecay run() {
        try {
            int lag = fit();
            if (!escaped) measure(lag);
            return escaped ? BulkDecay.none(PilotReason.CHAINS_ESCAPED.of()) : describe(false);
        } catch (Budget.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** Raises the lag until the slowest function loses about half its correlation over it, and returns that lag. */
    private int fit() {
        int d = kernel.dimension();
        Ensemble ensemble =
                chain.ensemble(d > 31 || (d > 8 && precision != Precision.ROUGH) ? 256 : 128, budget.branch(0));
        int lag = 1;
        while (true) {
            SlowFunction function = fit(ensemble, FIT_LOOKS, lag);
            if (function == null) return lag;
            candidates.add(function);
            if (candidates.size() > 2) candidates.remove(0);
            // Decays of both signs can cancel over one step, and not over two.
            if (function.persistence <= SLOW && lag > 1) break;
            double factor = Math.log(0.5) / Math.log(Math.min(function.persistence, 0.95));
            long next = 2 * (long) Math.max(1, Math.ceil(lag * factor / 2));
            if (spent + 3 * next * FIT_LOOKS * ensemble.size() * kernel.work() > budget.evaluations() && lag > 1) break;
            lag = (int) Math.min(next, LONGEST_LAG);
            if (next > lag) break;
        }
        int looks = (int) Math.min(
                Math.min(128, (6L << 20) / kernel.dimension() / ensemble.size()),
                budget.evaluations() / 10 / lag / ensemble.size() / kernel.work());
        if (precision != Precision.ROUGH && looks > FIT_LOOKS) {
            // A fast chain shows best over one step.
            boolean fast = lag == 2 && candidates.get(0).persistence < FAST;
            SlowFunction closer = fit(ensemble, Math.min(looks, Math.max(64, d)), fast ? 1 : lag);
            if (closer != null) candidates.set(fast ? 0 : 1, closer);
            if (fast) Collections.reverse(candidates);
        }
        return lag;
    }

    private @Nullable SlowFunction fit(Ensemble ensemble, int looks, int lag) {
        budget.progress().report("seeking the slowest direction at the lag " + Numbers.count(lag));
        Snapshots trace = focus.functions().trace(ensemble, kernel, looks, lag);
        spent = ensemble.spent();
        escaped = ensemble.hasEscaped() || !Arrays.stream(ensemble.x).allMatch(row -> Matrices.norm(row) < DIVERGED);
        if (escaped) return null;
        TraceMoments moments = focus.moments();
        if (lag == 1) axes = PrincipalAxes.of(moments, trace, budget);
        int crossed = looks > FIT_LOOKS ? CROSSED_AXES : ROUGHLY_CROSSED_AXES;
        if (!chain.hasTarget()) {
            SlowFunction plain =
                    new SlowFunction(focus, new BasisFunctions(moments, new double[0][], 0, trace), trace, lag, true);
            if (floor == null || plain.fittedInterval.lower() > floor.fittedInterval.lower()) floor = plain;
        }
        return new SlowFunction(focus, new BasisFunctions(moments, axes.axes(), crossed, trace), trace, lag, false);
    }

    private void measure(int lag) {
        boolean cheap = kernel.cost() * kernel.work() * lag < 200_000 && precision != Precision.ROUGH;
        Ensemble ensemble = chain.ensemble(cheap ? 512 : precision == Precision.ROUGH ? 64 : 128, budget.branch(1));
        ensemble.run(kernel, lag);
        long before = spent;
        List<Correlogram> correlograms = new ArrayList<>();
        int stride = Math.max(1, lag / 4);
        boolean lengthened = false;
        while (true) {
            budget.progress()
                    .report("measuring the decay, after " + Numbers.count(spent) + " "
                            + chain.traits().evaluations());
            if (correlograms.isEmpty()) {
                for (SlowFunction function : candidates) correlograms.add(new Correlogram(function, stride));
                if (floor != null) correlograms.add(new Correlogram(floor, stride));
            }
            follow(ensemble, kernel, focus.functions(), correlograms, LOOKS, stride);
            spent = before + ensemble.spent();
            escaped = ensemble.hasEscaped();
            if (escaped) return;
            acceptance = OptionalDouble.of(ensemble.acceptance());
            Correlogram slowest = slowest(correlograms.subList(0, candidates.size()));
            if (floor != null) {
                Correlogram plain = correlograms.get(candidates.size());
                boolean slower = plain.read().rate() - plain.read().error()
                        > slowest.read().rate();
                if (slower && !plain.oscillates()) slowest = plain;
            }
            // A few chains in a slow region can hold the correlation up for longer than the fit expected.
            long longer = 4L * stride * LOOKS * ensemble.size() * kernel.work();
            if (!slowest.hasDecayed()
                    && slowest.varies()
                    && acceptance.getAsDouble() > 0
                    && spent + longer < budget.evaluations() / 2
                    && stride < LONGEST_LAG) {
                stride *= 4;
                lengthened = true;
                known = Optional.of(slowest);
                correlograms.clear();
                continue;
            }
            if (slowest.isTooCoarse() && !lengthened) {
                stride = Math.max(1, stride / 4);
                correlograms.clear();
                continue;
            }
            known = Optional.of(slowest);
            Correlogram.Reading reading = slowest.read();
            double relativeError = reading.error() / Math.max(0, Math.min(0.25, 1 - reading.rate()));
            if (!slowest.hasDecayed()
                    || precision.isEnough(
                            relativeError,
                            (double) ensemble.spent() / kernel.work() * Math.max(0, 1 - reading.rate()),
                            ensemble.spent(),
                            budget.evaluations())) return;
        }
    }

    /** The one that was fitted last and best, unless the other is clearly slower. */
    private static Correlogram slowest(List<Correlogram> correlograms) {
        Correlogram.Reading first = correlograms.get(0).read();
        Correlogram.Reading last = correlograms.get(correlograms.size() - 1).read();
        return correlograms.get(
                first.rate() - last.rate() > Math.hypot(first.error(), last.error()) ? 0 : correlograms.size() - 1);
    }

    static void follow(
            Ensemble ensemble,
            SpaceKernel kernel,
            Observables functions,
            List<Correlogram> correlograms,
            int looks,
            int stride) {
        double[][][] series = new double[correlograms.size()][][];
        Arrays.setAll(series, j -> new double[correlograms.get(j).function.parts()][looks * ensemble.size()]);
        ensemble.run(kernel, looks, stride, (first, lanes) -> {
            Function<Batch, double[][]> reader = functions.reader(lanes);
            double[] zeros = new double[lanes];
            return (look, batch, from, count) -> {
                double[][] x = reader.apply(batch);
                double[] logDensity = functions.areCoordinates() ? batch.logDensity() : zeros;
                for (int j = 0; j < series.length; j++)
                    correlograms.get(j).function.read(lanes, x, logDensity, series[j], look * ensemble.size() + first);
            };
        });
        for (int j = 0; j < series.length; j++) correlograms.get(j).add(series[j], ensemble.size());
    }

    private BulkDecay describe(boolean interrupted) {
        Correlogram slowest = known.orElseThrow();
        Correlogram.Reading reading = slowest.read();
        double accepted = acceptance.orElse(0);
        Optional<Reason> obstacle = obstacle(slowest, reading);
        // In a chain that forgets nearly all at every step, the fit finds noise.
        boolean directed = accepted > 0 && !(reading.rate() < slowest.function.fittedRate / 2);
        double upper = reading.rate() + reading.error();
        Interval fitted = slowest.function.fittedInterval;
        // Without detailed balance an error in the fit can slow the function too, and not only quicken it.
        double lower = reading.rate() - reading.error();
        if (!chain.traits().reversible() && !(fitted.upper() < lower)) lower = Math.min(lower, fitted.lower());
        // A factor kᵖ in C(k), as of a double root, makes the decay quicken. Its excess about halves as the lag
        // doubles.
        if (!chain.traits().reversible()) lower += 2 * Math.min(0, reading.slowing());
        Interval interval = new Interval(
                Math.max(0, Math.min(1, lower)),
                Math.min(Math.max(upper + Math.max(0, reading.slowing()), fitted.upper()), (1 + upper) / 2));
        return new BulkDecay(
                obstacle.isEmpty() ? OptionalDouble.of(reading.rate()) : OptionalDouble.empty(),
                obstacle.isEmpty() ? Optional.of(interval) : Optional.empty(),
                obstacle,
                OptionalDouble.of(slowest.lowerLimit(chain.traits().reversible())),
                directed ? Optional.of(slowest.function.direction) : Optional.empty(),
                acceptance,
                !interrupted
                        && focus.functions().areCoordinates()
                        && PathResonance.afflicts(chain, axes, slowest, accepted, budget.branch(2)),
                slowest.points(),
                interrupted);
    }

    private Optional<Reason> obstacle(Correlogram slowest, Correlogram.Reading reading) {
        if (acceptance.orElse(0) == 0) return Optional.of(AutocorrelationReason.NO_MOVE_ACCEPTED.of());
        if (!slowest.varies()) return Optional.of(AutocorrelationReason.STATE_HARDLY_VARIES.of());
        if (!slowest.hasDecayed())
            return Optional.of(AutocorrelationReason.CORRELATION_DID_NOT_DECAY.of(chain.limit(budget)));
        if (!(reading.rate() + reading.error() < 1) || slowest.missesTheDecay())
            return Optional.of(AutocorrelationReason.DECAY_NOT_SIGNIFICANT.of(chain.limit(budget)));
        // A sampler moves little in one step, but an update can draw an outlier that makes the whole correlation.
        return chain.hasTarget() ? Optional.empty() : chain.reference().lacksMoment(2);
    }
}
