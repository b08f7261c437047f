package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.coupling.decay.BulkDecay;
import org.mixrate.coupling.decay.DecayAnalysis;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.math.Numbers;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/**
 * Brackets the true rate of a chain in R^d. The lower end is the largest of the {@link BulkDecay}, the
 * {@link Rejection} at any state, and the {@link TailDrift} in an exponential tail. The upper end is the largest of the
 * last two and the {@link PerronRoot} of a coupling, and without that root there is none.
 */
public final class SpaceRateAnalysis {
    /** In radii of the bulk. The least chance of a move beyond it is compared with that within it… */
    private static final double FAR = 25;

    /** …and has not settled if it is below this share of it. A chance that falls like r^(−1/10) is caught. */
    private static final double SETTLED = 0.7;

    /** Without detailed balance, correlations contradict the pairs only if they decay at less than this share of their speed. */
    private static final double TRANSIENT = 0.8;

    private final SpaceChain chain;
    private final BulkDecay bulk;
    private final Mahalanobis scale;
    private final Budget budget;
    private double lower;
    private double upper;

    /** A chance with which some state near the bulk holds the chain. */
    private double held;

    /** What sets the upper end, as a clause that can follow "because". */
    private String limit = "";

    private final List<double[]> sticky = new ArrayList<>();
    private Optional<PerronRoot.Result> root = Optional.empty();

    /** Why there is no rate. */
    private record Refusal(Verdict verdict, String reason) {}

    private SpaceRateAnalysis(SpaceChain chain, BulkDecay bulk, Budget budget) {
        this.chain = chain;
        this.bulk = bulk;
        this.budget = budget.on(Budget.Part.RATE).branch(-1);
        scale = new Mahalanobis(chain);
        lower = bulk.lowerLimit().orElse(0);
    }

    public static SpaceRate of(SpaceChain given, Budget budget) {
        List<String> notes = Reason.texts(given.reference().notes());
        try {
            SpaceChain chain = given.stationary(budget);
            BulkDecay bulk = DecayAnalysis.of(chain, Precision.FULL, budget);
            if (bulk.acceptance().isPresent()) return new SpaceRateAnalysis(chain, bulk, budget).run();
            boolean diverges = bulk.obstacle().orElseThrow().is(PilotReason.CHAINS_ESCAPED)
                    && (chain.sampler().isPresent()
                            || Escape.fromTheStart(
                                    chain.kernel(), 4 * chain.reference().settling(), budget.on(Budget.Part.RATE)));
            return SpaceRate.none(
                    diverges ? Verdict.NOT_GEOMETRIC : Verdict.UNDECIDED,
                    bulk.obstacle().orElseThrow().toString(),
                    false,
                    notes);
        } catch (Budget.Stopped stopped) {
            return SpaceRate.none(Verdict.UNDECIDED, Budget.Stopped.REASON, true, notes);
        }
    }

    private SpaceRate run() {
        try {
            if (bulk.interrupted()) throw new Budget.Stopped();
            return describe(heavyTail().or(this::bracket), false);
        } catch (Budget.Stopped stopped) {
            return describe(undecided(Budget.Stopped.REASON), true);
        } catch (InputException noState) {
            // The chain itself has run without a fault, so only a probe can have caused this one.
            return describe(
                    undecided("the program fails at a point that was probed, and that its declared bounds allow: "
                            + String.valueOf(noState.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse("")),
                    false);
        }
    }

    private static Optional<Refusal> undecided(String reason) {
        return Optional.of(new Refusal(Verdict.UNDECIDED, reason));
    }

    private static Optional<Refusal> notGeometric(String reason) {
        return Optional.of(new Refusal(Verdict.NOT_GEOMETRIC, reason));
    }

    /** A sampler with local moves needs exponential tails (Jarner and Hansen 2000; Livingstone and others 2019). */
    private Optional<Refusal> heavyTail() {
        Reference reference = chain.reference();
        if (chain.sampler()
                .filter(sampler -> sampler.proposalDensity().isEmpty())
                .isEmpty())
            return reference.lacksMoment(1).map(Reason::toString).flatMap(SpaceRateAnalysis::undecided);
        Optional<String> faint = reference.ridges().stream()
                .filter(Ridge::isSubexponential)
                .findFirst()
                .map(ridge -> "toward " + chain.describe(ridge.end().x())
                        + " the density falls off more slowly than an exponential");
        return reference
                .tail()
                .map(tail -> tail.reason().toString())
                .or(() -> faint)
                .flatMap(tail -> notGeometric(tail + ", and out there the sampler has no drift toward the centre"));
    }

    private Optional<Refusal> bracket() {
        budget.progress().report("probing the tails");
        List<TailPath> paths = TailPath.of(chain, scale, budget.branch(0));
        Rejection rejection = new Rejection(chain, scale, budget.branch(1));
        if (chain.isMetropolis()) {
            return rejection
                    .tendsToOne(paths)
                    .flatMap(x -> notGeometric(
                            "far out, as at " + chain.describe(x) + ", the chance that a move is accepted tends to 0"))
                    .or(() -> power(paths))
                    .or(() -> rejection(rejection, paths))
                    .or(() -> upperEnd(paths));
        }
        Escape escape = Escape.of(chain, scale, paths, budget.branch(1));
        if (escape.from().isPresent())
            return notGeometric(
                    "from " + chain.describe(escape.from().get()) + " the chain is thrown ever farther out");
        // An update may hold a Metropolis test of its own. Its law may have atoms, so staying put gives no lower limit.
        if (chain.sampler().isEmpty() && rejection.occurs()) {
            Rejection.Place place = rejection.highest(rejection.inTheBulk(), FAR * scale.bulk);
            sticky.add(place.x());
            if (rejection.holdsWhole(place.x())) {
                if (!(place.chance().upper() < 1))
                    return undecided("at " + chain.describe(place.x()) + " the chain hardly ever moves");
                raise(
                        place.chance().upper(),
                        "the chain is slowest at " + chain.describe(place.x()) + ", where it seldom moves");
            }
        }
        return power(paths).or(() -> upperEnd(escape.paths()));
    }

    private Optional<Refusal> power(List<TailPath> paths) {
        Optional<Sampler> local =
                chain.sampler().filter(sampler -> sampler.proposalDensity().isEmpty());
        if (local.isEmpty() || !(chain.kernel() instanceof SampledKernel kernel)) return Optional.empty();
        for (TailPath path : paths) {
            String toward = "toward " + chain.describe(path.end());
            if (TailPower.exceeds(kernel.density(), scale, path, 1, -1))
                return undecided(
                        toward
                                + " the density still falls off a little more slowly than an exponential, so the drift may die away");
            if (local.get().followsGradient() && TailPower.exceeds(kernel.density(), scale, path, 2, 1))
                return undecided(toward
                        + " the gradient still grows faster than linearly, so farther out the moves may overshoot");
        }
        return Optional.empty();
    }

    private Optional<Refusal> rejection(Rejection rejection, List<TailPath> paths) {
        List<double[]> inner = new ArrayList<>(rejection.inTheBulk());
        List<double[]> outer = new ArrayList<>();
        for (double[] x : rejection.inTheTails(paths)) (scale.radius(x) < FAR * scale.bulk ? inner : outer).add(x);
        Rejection.Place near = rejection.highest(inner, FAR * scale.bulk);
        Rejection.Place far = outer.isEmpty() ? near : rejection.highest(outer, Double.POSITIVE_INFINITY);
        for (Rejection.Place place : List.of(near, far)) {
            lower = Math.max(lower, place.chance().lower());
            raise(
                    place.chance().upper(),
                    "the chain is slowest at " + chain.describe(place.x()) + ", where it refuses most moves");
            // A state that is left far faster than the bulk forgets is of no further interest.
            if (place.chance().upper() > Math.exp(-3 * bulkGap())) sticky.add(place.x());
        }
        if (!(near.chance().upper() < 1))
            return undecided("at " + chain.describe(near.x()) + " the chain refuses nearly every move");

        if (!near.settled())
            return undecided(
                    "the search for the state that refuses most was still gaining at " + chain.describe(near.x()));
        held = near.chance().lower();
        double moving = 1 - far.chance().lower();
        if (!(far.chance().upper() < 1) || moving < SETTLED * (1 - near.chance().upper())) {
            return undecided("the chance that a move is accepted keeps falling far out, to " + Numbers.text(moving, 2)
                    + " or less at " + chain.describe(far.x()));
        }
        return Optional.empty();
    }

    private Optional<Refusal> upperEnd(List<TailPath> paths) {
        if (bulk.rate().isEmpty() && chain.sampler().isPresent())
            return undecided(bulk.obstacle().orElseThrow().toString());
        Optional<JumpTails> jumps = chain.kernel() instanceof SweptKernel swept
                ? Optional.of(new JumpTails(swept.sweep(), chain.reference()))
                : Optional.empty();
        OptionalInt meanless = jumps.map(JumpTails::withoutMean).orElse(OptionalInt.empty());
        if (meanless.isPresent())
            return undecided("a rare draw makes " + chain.kernel().coordinates().get(meanless.getAsInt())
                    + " jump with so heavy a tail that it may have no mean");
        PairStarts starts = new PairStarts(chain, scale, sticky, budget.branch(3));
        Optional<Refusal> uncoupled = couple(starts);
        double coupled =
                -Math.log(uncoupled.isEmpty() ? root.orElseThrow().estimate().orElseThrow() : 0);
        // A coupling that is far slower than the chain is known to be says little of how slow a tail can be.
        double gap = Math.min(bulkGap(), Math.max(coupled, Math.min(bulkGap(), -Math.log(lower)) / 2));
        TailDrift drift = new TailDrift(chain, scale, jumps, 1 / gap, budget.branch(2));
        List<double[]> others = new ArrayList<>(chain.reference().modes());
        others.addAll(sticky);
        others.addAll(starts.remote);
        for (TailDrift.Region region : drift.slowest(paths, others, Math.max(lower, Math.exp(-gap)))) {
            String place = chain.describe(region.x());
            lower = Math.max(lower, region.lower());
            raise(region.upper(), "the chain is slowest on its way back from " + place);
            if (region.weakening())
                return undecided("the drift back from " + place + " is weaker than from nearer in, and may die away");
            if (region.upper() < 1 || (uncoupled.isPresent() && !drift.complete)) continue;
            return undecided("chains that start at " + place + " were not seen to drift back"
                    + (drift.complete ? "" : " within " + chain.limit(budget)));
        }
        return uncoupled;
    }

    /** Minus the log of the bulk rate, and at most 1. It sets the length of the later runs. */
    private double bulkGap() {
        return -Math.log(
                Math.max(Math.exp(-1), bulk.rate().orElse(bulk.lowerLimit().orElse(0))));
    }

    private void raise(double rate, String cause) {
        if (rate < upper) return;
        upper = rate;
        limit = cause;
    }

    private Optional<Refusal> couple(PairStarts starts) {
        double gap = Math.min(bulkGap(), -Math.log(held));
        PerronRoot.Result found = PerronRoot.of(size -> starts.population(size, true), chain.kernel(), gap, budget);
        // A mixture of draws need not be a state at all, as where the coordinates must add up to 1.
        if (found.lost() && chain.sampler().isEmpty())
            found = PerronRoot.of(size -> starts.population(size, false), chain.kernel(), gap, budget);
        root = Optional.of(found);
        if (found.interval().isEmpty()) {
            if (found.lost()) return undecided("coupled chains left the state space after a rare draw");
            return undecided(
                    found.estimate().isEmpty()
                            ? "coupled chains could not be followed for long enough within " + chain.limit(budget)
                            : "coupled chains were not seen to close in at a steady rate, and nothing else bounds it from above");
        }
        Interval interval = found.interval().get();
        if (bulk.lowerLimit().orElse(0) > Math.pow(interval.upper(), chain.isReversible() ? 1 : TRANSIENT))
            return undecided("coupled chains seemed to close in faster than the slowest function decays");
        // Without detailed balance, correlations can decay more slowly than the rate for any finite time.
        if (!chain.isReversible()) lower = Math.max(found.sharp(), Math.min(lower, interval.lower()));
        raise(interval.upper(), "coupled chains close in at least this fast, and no tail was found to be slower");
        return Optional.empty();
    }

    private SpaceRate describe(Optional<Refusal> refusal, boolean partial) {
        Verdict verdict = refusal.map(Refusal::verdict).orElse(Verdict.GEOMETRIC);
        boolean holds = refusal.isEmpty();
        // Where the fit has found only noise, the true rate is the better limit.
        double most = holds && bulk.direction().isEmpty() ? upper : 1;
        return new SpaceRate(
                verdict,
                refusal.map(Refusal::reason).orElse(limit),
                holds ? OptionalDouble.of(upper) : OptionalDouble.empty(),
                OptionalDouble.of(verdict == Verdict.NOT_GEOMETRIC ? 1 : lower),
                holds ? Optional.of(new Interval(lower, upper)) : Optional.empty(),
                bulk.rate().stream().map(rate -> Math.min(rate, most)).findAny(),
                bulk.interval().map(ends -> new Interval(Math.min(ends.lower(), most), Math.min(ends.upper(), most))),
                bulk.direction(),
                root.map(PerronRoot.Result::estimate).orElse(OptionalDouble.empty()),
                chain.sampler().isPresent() ? bulk.acceptance() : OptionalDouble.empty(),
                bulk.resonant(),
                bulk.correlations(),
                root.map(PerronRoot.Result::curve).orElse(List.of()),
                partial,
                Reason.texts(chain.reference().notes()));
    }
}
