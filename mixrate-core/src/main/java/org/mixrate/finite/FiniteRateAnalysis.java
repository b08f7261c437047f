package org.mixrate.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.finite.evolution.Dispersion;
import org.mixrate.finite.evolution.PowerBound;
import org.mixrate.finite.metric.AllPairs;
import org.mixrate.finite.metric.EdgeLengths;
import org.mixrate.finite.metric.MetricFamily;
import org.mixrate.finite.metric.MetricSearch;
import org.mixrate.finite.structure.SpectralBound;
import org.mixrate.finite.structure.Spectrum;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Verdict;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteRate;

/**
 * Bounds the convergence rate of a finite chain. Positive coarse Ricci curvature κ gives the rate 1 − κ (Ollivier,
 * 2009). A search then looks for a metric in which one step contracts more, first among path metrics and then among all
 * metrics. The second eigenvalue bounds the rate from below and, where no metric comes near it, from above.
 */
public final class FiniteRateAnalysis {
    /** A rate nearer to 1 than this counts as 1. It is a margin for rounding, chosen by judgement. */
    private static final double LEAST_GAP = 1e-12;

    /** Limits on the work of each search, in about nanoseconds: to sharpen a rate, and to find one at all. */
    private static final double TO_SHARPEN = 4e9;

    private static final double TO_FIND = 6e10;
    /**
     * The limits on the search among path metrics, where the search among all metrics follows and where it does not.
     */
    private static final double ON_EDGES_FIRST = 5e8;

    private static final double ON_EDGES_ALONE = 1e10;

    /** A constant C(x) above this multiple of the chain's own distances gets a note. It is chosen by judgement. */
    private static final double HUGE_CONSTANT = 1e6;

    /** A rate gets a note if it exceeds the second eigenvalue by this share of 1 − ρ. It is chosen by judgement. */
    private static final double NOTABLE_EXCESS = 0.01;

    /** A small chain keeps its metric's smaller constants unless that costs this share of the gap, by judgement. */
    private static final double WORTH_MANY_STEPS = 0.025;

    private final CommunicatingClasses structure;
    private final FiniteChain chain;
    private final FiniteCurvature curvature;
    private final Workers workers;
    private final Progress progress;
    private final List<Reason> notes;

    private double rate;
    private FiniteRate.MetricKind kind = FiniteRate.MetricKind.GIVEN;
    private Metric metric;
    private int pairs;
    private long steps = 1;
    private boolean cutShort;
    private Supplier<double[]> constants = this::metricConstants;

    public FiniteRateAnalysis(
            CommunicatingClasses structure, FiniteCurvature curvature, Workers workers, Progress progress) {
        this.structure = structure;
        this.curvature = curvature;
        this.workers = workers;
        this.progress = progress;
        chain = structure.chain;
        notes = new ArrayList<>(Stream.concat(curvature.caveats().stream(), structure.caveats().stream())
                .distinct()
                .toList());
        // An error that is mere rounding would only turn 0.75 into 0.75000000000001.
        rate = 1 - curvature.infimum().orElse(0) + (curvature.error() > LEAST_GAP ? curvature.error() : 0);
        metric = chain.metric();
        pairs = curvature.pairs().size();
    }

    public FiniteRate run() {
        Optional<Reason> obstacle = structure.obstacle();
        if (obstacle.isPresent())
            return withoutRate(Verdict.NOT_GEOMETRIC, obstacle.get(), OptionalDouble.of(1), Evidence.EXACT);
        progress.report("the second eigenvalue");
        Spectrum spectrum = Spectrum.of(structure.classes);
        OptionalDouble lower = spectrum.lower();
        if (!spectrum.sharp()) notes.add(onSpectrum(lower));
        if (lower.orElse(0) > 1 - LEAST_GAP) {
            return withoutRate(Verdict.UNDECIDED, FiniteReason.EIGENVALUE_NEAR_ONE.of(), lower, Evidence.NUMERICAL);
        }
        boolean small = chain.size() <= AllPairs.MOST_STATES;
        if (!MetricSearch.isSharp(rate, lower)) {
            search(
                    new EdgeLengths(chain, workers),
                    FiniteRate.MetricKind.EDGE_LENGTHS,
                    lower,
                    1,
                    small ? ON_EDGES_FIRST : ON_EDGES_ALONE);
        }
        if (small && !MetricSearch.isSharp(rate, lower))
            search(new AllPairs(chain, workers), FiniteRate.MetricKind.ALL_PAIRS, lower, 0.5, TO_FIND);
        if ((small && isRate(rate)) ? isWorthManySteps(spectrum) : isLoose(lower)) {
            progress.report("an upper bound on the second eigenvalue");
            boundInMeanSquare(lower);
            if (isLoose(lower)) boundByPowers();
        }
        if (!isRate(rate)) {
            if (spectrum.sharp()) notes.add(FiniteReason.ASYMPTOTIC_RATE_ONLY.of());
            return withoutRate(Verdict.UNDECIDED, whyUndecided(small), lower, Evidence.NUMERICAL);
        }
        if (rate < lower.orElse(0) - LEAST_GAP) {
            return withoutRate(
                    Verdict.UNDECIDED,
                    FiniteReason.EIGENVALUE_CONTRADICTS_RATE.of(),
                    OptionalDouble.empty(),
                    Evidence.NUMERICAL);
        }
        if (spectrum.sharp() && isLoose(lower))
            notes.add((cutShort ? FiniteReason.METRIC_SEARCH_CUT_SHORT : FiniteReason.METRIC_NOT_SHARP).of());
        return geometric(lower);
    }

    private boolean isLoose(OptionalDouble lower) {
        return rate - lower.orElse(0) > NOTABLE_EXCESS * (1 - rate);
    }

    /** For a small chain. Its eigenvalue is imprecise only if it is nearly defective, and powers then gain late. */
    private boolean isWorthManySteps(Spectrum spectrum) {
        double lower = spectrum.lower().orElse(0);
        return spectrum.sharp() && rate - lower > WORTH_MANY_STEPS * (1 - lower);
    }

    private static boolean isRate(double rate) {
        return rate <= 1 - LEAST_GAP;
    }

    private void search(
            MetricFamily family, FiniteRate.MetricKind familyKind, OptionalDouble lower, double power, double toFind) {
        MetricSearch.Found found = new MetricSearch(family, lower, progress)
                .run(power, best -> isRate(Math.min(rate, best)) ? Math.min(toFind, TO_SHARPEN) : toFind);
        cutShort = found.cutShort();
        // A trifling gain is not worth a larger constant.
        if (found.rate() >= rate - MetricSearch.SHARP * Math.abs(1 - rate)) return;
        rate = found.rate();
        kind = familyKind;
        metric = found.metric().orElseThrow();
        pairs = family.size();
    }

    /** A chain contracts in L²(π) by its second singular value, which is its eigenvalue if it is reversible. */
    private void boundInMeanSquare(OptionalDouble lower) {
        Optional<double[]> law =
                structure.law().filter(found -> Arrays.stream(found).allMatch(mass -> mass >= Double.MIN_NORMAL));
        if (law.isEmpty()) return;
        Optional<SpectralBound> bound = structure.matrix.isReversible()
                ? Optional.of(SpectralBound.of(structure.matrix, lower.orElse(0)))
                : SpectralBound.ofSingularValue(structure.matrix, law.get());
        bound.ifPresent(found -> offer(found.rate(), found.steps(), () -> meanSquareConstants(law.get())));
    }

    /** W1 is at most the diameter times the total variation. */
    private void boundByPowers() {
        double[] even = Vectors.filled(chain.size(), 1.0 / chain.size());
        double diameter = Dispersion.bounded(chain.metric(), even).diameter();
        PowerBound.of(chain.transitions(), isRate(rate) ? TO_SHARPEN : TO_FIND)
                .filter(found -> Double.isFinite(diameter * found.factor()))
                .ifPresent(found -> offer(
                        found.rate(), found.steps(), () -> Vectors.filled(chain.size(), diameter * found.factor())));
    }

    /** Takes a bound on the second eigenvalue, unless it gains too little to be worth its larger constants. */
    private void offer(double bound, long over, Supplier<double[]> ownConstants) {
        if (!(bound < rate - (kind == FiniteRate.MetricKind.SPECTRAL ? NOTABLE_EXCESS * (1 - bound) : 0))) return;
        rate = bound;
        steps = over;
        constants = ownConstants;
        kind = FiniteRate.MetricKind.SPECTRAL;
        pairs = 0;
        cutShort = true;
    }

    private static Reason onSpectrum(OptionalDouble lower) {
        return lower.isPresent()
                ? FiniteReason.EIGENVALUE_IMPRECISE.of()
                : FiniteReason.EIGENVALUE_NOT_COMPUTED.of(Spectrum.MOST_DENSE_STATES);
    }

    private Reason whyUndecided(boolean small) {
        return FiniteReason.NO_CONTRACTING_METRIC.of(
                cutShort ? List.of(FiniteReason.WITHIN_SEARCH_LIMIT.of()) : List.of(),
                small ? List.of() : List.of(FiniteReason.ONLY_EDGE_LENGTHS_VARIED.of(AllPairs.MOST_STATES)));
    }

    private FiniteRate geometric(OptionalDouble lower) {
        Metric found = metric;
        double[] byState = constants.get();
        if (Vectors.largest(byState) > HUGE_CONSTANT * Vectors.largest(Dispersion.distancesFrom(chain.metric(), 0))) {
            notes.add(FiniteReason.HUGE_STATE_CONSTANTS.of());
        }
        FiniteReason reason = switch (kind) {
            case GIVEN -> FiniteReason.POSITIVE_COARSE_CURVATURE;
            case EDGE_LENGTHS -> FiniteReason.CONTRACTS_WITH_EDGE_LENGTHS;
            case ALL_PAIRS -> FiniteReason.CONTRACTS_IN_OTHER_METRIC;
            case SPECTRAL -> FiniteReason.SECOND_EIGENVALUE_BOUNDED;
        };
        return new FiniteRate(
                Verdict.GEOMETRIC,
                reason.of(),
                OptionalDouble.of(Math.max(rate, lower.orElse(0))),
                lower,
                curvature,
                Optional.of(new FiniteRate.Contraction(
                        kind,
                        pairs,
                        steps,
                        DoubleList.boxed(byState),
                        state -> Dispersion.distancesFrom(found, state))),
                kind == FiniteRate.MetricKind.GIVEN ? Evidence.EXACT : Evidence.NUMERICAL,
                notes);
    }

    /** C(x) = E d(x, Y) under the stationary law, or a bound on that. */
    private double[] metricConstants() {
        Optional<double[]> law = structure.law().filter(found -> structure.evidenceOfLaw() == Evidence.EXACT);
        if (law.isEmpty()) {
            double[] distances = Dispersion.distancesFrom(metric, structure.recurrent[0]);
            double farthest = Vectors.largest(distances);
            return Vectors.map(distances, distance -> distance + farthest);
        }
        return chain.size() <= Metric.MOST_STATES
                ? Dispersion.of(metric, law.get(), workers, progress).meanDistance()
                : Dispersion.bounded(metric, law.get()).meanDistance();
    }

    /** By Cauchy–Schwarz, |Pⁿf(x) − πf| ≤ λⁿ sd(f) / √π(x), and no f of slope 1 has a larger sd than the law's own. */
    private double[] meanSquareConstants(double[] law) {
        Dispersion dispersion = chain.size() <= Metric.MOST_STATES
                ? Dispersion.of(chain.metric(), law, workers, progress)
                : Dispersion.bounded(chain.metric(), law);
        return Vectors.map(law, mass -> dispersion.sd() / Math.sqrt(mass));
    }

    private FiniteRate withoutRate(Verdict verdict, Reason reason, OptionalDouble lower, Evidence evidence) {
        return new FiniteRate(
                verdict, reason, OptionalDouble.empty(), lower, curvature, Optional.empty(), evidence, notes);
    }
}
