package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.decay.BulkDecay;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.reason.Reason;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.result.Interval;

/**
 * Brackets the true rate of a chain in R^d. The lower end is the largest of the {@link BulkDecay}, the
 * {@link Rejection} at any state, and the {@link TailDrift} in an exponential tail. The upper end is the largest of the
 * last two and the {@link PerronRoot} of a coupling, and without that root there is none. The thresholds here are
 * margins chosen by judgement.
 */
final class RateBracket {
    /** In radii of the bulk. The least chance of a move beyond this radius is compared with that within it. */
    private static final double FAR = 25;

    /** The outer chance is still falling if it is below this share of the inner one. A fall like r^(−1/10) is caught. */
    private static final double SETTLED = 0.7;

    /** Without detailed balance, correlations contradict the pairs only if they decay at less than this share of their speed. */
    private static final double TRANSIENT = 0.8;

    /** A coupling says little of the chain if it closes in so many times more slowly than anything else shows. */
    private static final double UNEXPLAINED = 10;

    double lower;
    double upper;

    /** What sets the upper end. */
    Optional<Reason> limit = Optional.empty();

    PerronRoot.Result root = PerronRoot.Result.none(false, List.of());

    /** Two couplings are compared on so many pairs, over so many relaxation times. */
    private static final int TRIAL_PAIRS = 256;

    private static final int TRIAL_TIMES = 3;

    private SpaceChain chain;
    private final BulkDecay bulk;
    private final Mahalanobis scale;
    private final Budget budget;

    /** A chance with which some state near the bulk holds the chain. */
    private double held;

    /** States from which the chain seldom moves. */
    private final List<double[]> sticky = new ArrayList<>();

    RateBracket(SpaceChain chain, BulkDecay bulk, Budget budget) {
        this.chain = chain;
        this.bulk = bulk;
        this.budget = budget;
        scale = new Mahalanobis(chain);
        lower = bulk.lowerLimit().orElse(0);
    }

    /** Sets both ends. After a refusal or an interruption only the lower one holds. */
    Optional<Refusal> find() {
        if (!chain.hasTarget()) chain.kernel().otherCoupling().ifPresent(this::chooseCoupling);
        if (scale.isFinite) return withoutTails();
        budget.progress().report("probing the tails");
        List<TailPath> paths = TailPath.of(chain, scale, budget.branch(0));
        Rejection rejection = new Rejection(chain, scale, budget.branch(1));
        if (chain.keepsTarget()) {
            return rejection
                    .tendsToOne(paths)
                    .flatMap(x ->
                            Refusal.notGeometric(SpaceRateReason.ACCEPTANCE_VANISHES_FAR_OUT.of(chain.describe(x))))
                    .or(() -> TailConditions.power(chain, scale, paths))
                    .or(() -> rejection(rejection, paths))
                    .or(() -> upperEnd(paths));
        }
        Escape escape = Escape.of(chain, scale, paths, budget.branch(1));
        return escape.from()
                .flatMap(x -> Refusal.notGeometric(SpaceRateReason.DIVERGES_FROM_TAIL.of(chain.describe(x))))
                .or(() -> !chain.traits().biased() ? holding(rejection) : Optional.empty())
                .or(() -> TailConditions.power(chain, scale, paths))
                .or(() -> chain.hasTarget() ? upperEnd(escape.paths()) : upperEndOfUpdate(escape.paths()));
    }

    private Optional<Refusal> upperEndOfUpdate(List<TailPath> paths) {
        List<TailPath> all =
                new ArrayList<>(TailPath.settled(paths, chain.kernel(), scale, 1 / bulkGap(), budget.branch(8)));
        all.addAll(paths);
        return new FadingDrift(chain, scale, budget.branch(7))
                .find(all)
                .flatMap(x -> Refusal.undecided(SpaceRateReason.DRIFT_WEAKENS_OUTWARD.of(chain.describe(x))))
                .or(() -> upperEnd(all));
    }

    /** Keeps the coupling of a written update that leaves pairs of draws closer. */
    private void chooseCoupling(SpaceKernel other) {
        SpaceChain recoupled = new SpaceChain(other, chain.reference());
        if (keptDistance(recoupled) < keptDistance(chain)) chain = recoupled;
    }

    private double keptDistance(SpaceChain coupled) {
        double[][] draws = chain.reference().draws().pick(TRIAL_PAIRS + 1);
        double[][] leaders =
                Matrices.pick(draws, IntStream.range(0, TRIAL_PAIRS).toArray());
        double[][] followers =
                Matrices.pick(draws, IntStream.rangeClosed(1, TRIAL_PAIRS).toArray());
        int steps = (int) Math.max(1, Math.min(TRIAL_TIMES / bulkGap(), budget.evaluations() / 64.0 / TRIAL_PAIRS));
        return new PairPopulation(coupled, scale, leaders, followers, budget.branch(6))
                .advance(steps, 1)
                .mean()
                .value();
    }

    /** With finitely many states, pairs can start anywhere, and their root is the whole of the upper end. */
    private Optional<Refusal> withoutTails() {
        BranchCoverage coverage = coverage(chain.kernel().sweep().orElseThrow());
        Optional<Refusal> uncovered = coverage.check();
        if (uncovered.isPresent()) return uncovered;
        return couple(new PairStarts(chain, scale, sticky, coverage.states, budget.branch(3)), coverage.states);
    }

    private BranchCoverage coverage(Sweep sweep) {
        return new BranchCoverage(
                sweep, chain.reference(), scale.isFinite, PerronRoot.probes(chain.kernel(), budget), budget.branch(4));
    }

    /** An update may hold a Metropolis test of its own. Its law may have atoms, so staying put gives no lower limit. */
    private Optional<Refusal> holding(Rejection rejection) {
        if (!rejection.occurs()) return Optional.empty();
        Rejection.Place place = rejection.highest(rejection.inTheBulk(), FAR * scale.bulk);
        sticky.add(place.x());
        if (!rejection.holdsWhole(place.x())) return Optional.empty();
        if (!(place.chance().upper() < 1))
            return Refusal.undecided(SpaceRateReason.STATE_HOLDS_UPDATE.of(chain.describe(place.x())));
        raise(place.chance().upper(), SpaceRateReason.BOUNDED_BY_HOLDING.of(chain.describe(place.x())));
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
            raise(place.chance().upper(), SpaceRateReason.BOUNDED_BY_REJECTION.of(chain.describe(place.x())));
            if (place.chance().upper() > Math.exp(-TailDrift.IRRELEVANT * bulkGap())) sticky.add(place.x());
        }
        if (!(near.chance().upper() < 1))
            return Refusal.undecided(SpaceRateReason.STATE_REJECTS_NEARLY_ALL.of(chain.describe(near.x())));
        if (!near.settled())
            return Refusal.undecided(SpaceRateReason.REJECTION_SEARCH_UNSETTLED.of(chain.describe(near.x())));
        held = near.chance().lower();
        double moving = 1 - far.chance().lower();
        if (!(far.chance().upper() < 1) || moving < SETTLED * (1 - near.chance().upper()))
            return Refusal.undecided(SpaceRateReason.ACCEPTANCE_KEEPS_FALLING.of(moving, chain.describe(far.x())));
        return Optional.empty();
    }

    private Optional<Refusal> upperEnd(List<TailPath> paths) {
        if (bulk.rate().isEmpty() && chain.hasTarget())
            return Refusal.undecided(bulk.obstacle().orElseThrow());
        Optional<JumpTails> jumps = Optional.empty();
        Optional<Refusal> uncovered = Optional.empty();
        List<double[]> branching = List.of();
        if (chain.kernel().sweep().isPresent()) {
            Sweep sweep = chain.kernel().sweep().get();
            BranchCoverage coverage = coverage(sweep);
            uncovered = coverage.check();
            branching = coverage.states;
            jumps = Optional.of(new JumpTails(sweep, chain.reference(), coverage.noises));
        }
        OptionalInt meanless = jumps.map(JumpTails::withoutMean).orElse(OptionalInt.empty());
        if (meanless.isPresent())
            return Refusal.undecided(SpaceRateReason.JUMP_WITHOUT_MEAN.of(
                    chain.kernel().coordinates().get(meanless.getAsInt())));
        PairStarts starts = new PairStarts(chain, scale, sticky, branching, budget.branch(3));
        Optional<Refusal> uncoupled = couple(starts, branching);
        if (uncovered.isPresent()) {
            // The pairs have served the lower end, but their own figure would be no bound.
            root = PerronRoot.Result.none(false, List.of());
            return uncovered;
        }
        double coupled = -Math.log(uncoupled.isEmpty() ? root.estimate().orElseThrow() : 0);
        // A coupling that is far slower than the chain is known to be says little of how slow a tail can be.
        double gap = Math.min(bulkGap(), Math.max(coupled, Math.min(bulkGap(), -Math.log(lower)) / 2));
        TailDrift drift = new TailDrift(chain, scale, jumps, 1 / gap, budget.branch(2));
        List<double[]> others = new ArrayList<>(chain.reference().modes());
        others.addAll(sticky);
        others.addAll(starts.remote);
        List<DriftRuns.Region> regions = drift.slowest(paths, others, Math.max(lower, Math.exp(-gap)));
        for (DriftRuns.Region region : regions) {
            var place = chain.describe(region.x());
            lower = Math.max(lower, region.lower());
            raise(region.upper(), SpaceRateReason.BOUNDED_BY_DRIFT.of(place));
            if (region.weakening()) return Refusal.undecided(SpaceRateReason.DRIFT_WEAKENS_OUTWARD.of(place));
            if (region.upper() < 1 || (uncoupled.isPresent() && !drift.complete)) continue;
            return Refusal.undecided(
                    drift.complete
                            ? SpaceRateReason.NO_DRIFT_SEEN.of(place)
                            : SpaceRateReason.NO_DRIFT_WITHIN_BUDGET.of(place, chain.limit(budget)));
        }
        return uncoupled.or(() -> chain.hasTarget() ? Optional.empty() : coupleWithin(regions, starts));
    }

    /**
     * Where a region holds an update longer than the pairs showed, they have not been in it. The short windows of the
     * drift miss the few chains that stay longest, and those set the rate. Splitting keeps them, so pairs start there.
     */
    private Optional<Refusal> coupleWithin(List<DriftRuns.Region> regions, PairStarts starts) {
        double coupled = root.interval().orElseThrow().upper();
        Optional<DriftRuns.Region> slowest = regions.stream()
                .filter(region -> region.rate() > coupled && scale.radius(region.x()) < DriftRuns.LIMIT)
                .max(Comparator.comparingDouble(DriftRuns.Region::rate));
        if (slowest.isEmpty()) return Optional.empty();
        double[] x = slowest.get().x();
        PerronRoot.Result within = PerronRoot.of(
                size -> starts.populationAt(x, size),
                chain.kernel(),
                -Math.log(slowest.get().rate()),
                budget);
        if (within.interval().isEmpty()) return Refusal.undecided(SpaceRateReason.COUPLING_RATE_UNSETTLED.of());
        raise(within.interval().get().upper(), SpaceRateReason.BOUNDED_BY_DRIFT.of(chain.describe(x)));
        return Optional.empty();
    }

    private Optional<Refusal> couple(PairStarts starts, List<double[]> branching) {
        double gap = Math.min(bulkGap(), -Math.log(held));
        PerronRoot.Result found = PerronRoot.of(size -> starts.population(size, true), chain.kernel(), gap, budget);
        // A mixture of draws need not be a state at all, as where the coordinates must add up to 1.
        if (found.lost() && !chain.hasTarget())
            found = PerronRoot.of(size -> starts.population(size, false), chain.kernel(), gap, budget);
        root = found;
        if (root.lost()) return Refusal.undecided(SpaceRateReason.COUPLING_LEFT_STATE_SPACE.of());
        if (root.estimate().isEmpty())
            return Refusal.undecided(SpaceRateReason.COUPLING_EXCEEDS_BUDGET.of(chain.limit(budget)));
        if (root.interval().isEmpty()) return Refusal.undecided(SpaceRateReason.COUPLING_RATE_UNSETTLED.of());
        Interval interval = root.interval().get();
        if (bulk.lowerLimit().orElse(0)
                > Math.pow(interval.upper(), chain.traits().reversible() ? 1 : TRANSIENT))
            return Refusal.undecided(SpaceRateReason.COUPLING_CONTRADICTS_CORRELATIONS.of());
        // Without detailed balance, correlations can decay more slowly than the rate for any finite time.
        if (!chain.traits().reversible()) lower = Math.max(root.lower(), Math.min(lower, interval.lower()));
        if (isUnexplained(root.estimate().getAsDouble(), branching))
            return Refusal.undecided(SpaceRateReason.COMMON_DRAWS_DO_NOT_CONTRACT.of());
        raise(interval.upper(), SpaceRateReason.BOUNDED_BY_COUPLING.of());
        return Optional.empty();
    }

    /**
     * Common draws make a smooth step contract, and a maximal coupling makes chains meet. Without either, pairs may
     * close in only by chance, and their mean distance need not decay geometrically at all. A finite population still
     * shows a rate just below 1, because it loses its rare far pairs. So that rate counts only if a lower limit, or a
     * state that holds the chain, is about as slow. With finitely many states any decay is geometric.
     */
    private boolean isUnexplained(double coupled, List<double[]> branching) {
        if (chain.traits().metropolis() || scale.isFinite || PairPopulation.isSmooth(chain.kernel())) return false;
        double least = Math.pow(coupled, UNEXPLAINED);
        if (Math.max(Math.max(lower, upper), Math.exp(-bulkGap())) >= least) return false;
        if (branching.isEmpty()) return true;
        Rejection rejection = new Rejection(chain, scale, budget.branch(5));
        return rejection.highest(branching, FAR * scale.bulk).chance().lower() < least;
    }

    /** Minus the log of the bulk rate, and at most 1. It sets the length of the later runs. */
    private double bulkGap() {
        return -Math.log(
                Math.max(Math.exp(-1), bulk.rate().orElse(bulk.lowerLimit().orElse(0))));
    }

    private void raise(double rate, Reason cause) {
        if (rate < upper) return;
        upper = rate;
        limit = Optional.of(cause);
    }
}
