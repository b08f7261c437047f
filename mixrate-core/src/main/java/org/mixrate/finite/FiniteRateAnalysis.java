package org.mixrate.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.finite.evolution.Dispersion;
import org.mixrate.finite.metric.AllPairs;
import org.mixrate.finite.metric.EdgeLengths;
import org.mixrate.finite.metric.MetricFamily;
import org.mixrate.finite.metric.MetricSearch;
import org.mixrate.finite.structure.Spectrum;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Verdict;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteRate;

/** The rate of a finite chain: 1 − κ, and then the best metric that can be found, first on edges and then on all pairs. */
public final class FiniteRateAnalysis {
    /** A rate nearer to 1 than this cannot be told from it. */
    private static final double LEAST_GAP = 1e-12;

    /** Limits on the work of each search, in about nanoseconds: to sharpen a rate, and to find one at all. */
    private static final double TO_SHARPEN = 4e9;

    private static final double TO_FIND = 6e10;
    private static final double ON_EDGES_FIRST = 5e8;
    private static final double ON_EDGES_ALONE = 1e10;

    private static final double HUGE_CONSTANT = 1e6;
    private static final String LONG_RUN = "In the long run the distance falls at the rate of the lower bound.";

    private final CommunicatingClasses structure;
    private final FiniteChain chain;
    private final FiniteCurvature curvature;
    private final Workers workers;
    private final Progress progress;
    private final List<String> notes;

    private double rate;
    private FiniteRate.MetricKind kind = FiniteRate.MetricKind.GIVEN;
    private Metric metric;
    private int pairs;
    private boolean cutShort;

    public FiniteRateAnalysis(
            CommunicatingClasses structure, FiniteCurvature curvature, Workers workers, Progress progress) {
        this.structure = structure;
        this.curvature = curvature;
        this.workers = workers;
        this.progress = progress;
        chain = structure.chain;
        notes = new ArrayList<>(
                new LinkedHashSet<>(Stream.concat(curvature.notes().stream(), structure.notes().stream())
                        .toList()));
        // An error that is mere rounding would only turn 0.75 into 0.75000000000001.
        rate = 1 - curvature.infimum().orElse(0) + (curvature.error() > LEAST_GAP ? curvature.error() : 0);
        metric = chain.metric();
        pairs = curvature.pairs().size();
    }

    public FiniteRate run() {
        Optional<String> obstacle = structure.obstacle();
        if (obstacle.isPresent())
            return withoutRate(Verdict.NOT_GEOMETRIC, obstacle.get(), OptionalDouble.of(1), Evidence.EXACT);
        progress.report("the second eigenvalue");
        Spectrum spectrum = Spectrum.of(structure.classes);
        OptionalDouble lower = spectrum.lower();
        if (!spectrum.sharp()) notes.add(onSpectrum(lower));
        if (lower.orElse(0) > 1 - LEAST_GAP) {
            return withoutRate(
                    Verdict.UNDECIDED,
                    "it converges, but its second eigenvalue is too near 1 for the digits of a double",
                    lower,
                    Evidence.NUMERICAL);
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
        if (!isRate(rate)) {
            if (spectrum.sharp())
                notes.add(LONG_RUN + " That is no bound for any given step; the burn-in gives the true distance.");
            return withoutRate(Verdict.UNDECIDED, whyUndecided(small), lower, Evidence.NUMERICAL);
        }
        if (rate < lower.orElse(0) - LEAST_GAP) {
            return withoutRate(
                    Verdict.UNDECIDED,
                    "the contraction found and the second eigenvalue contradict each other",
                    OptionalDouble.empty(),
                    Evidence.NUMERICAL);
        }
        if (spectrum.sharp() && rate - lower.orElseThrow() > 0.01 * (1 - rate)) {
            notes.add(LONG_RUN + " "
                    + (cutShort
                            ? "The search for a metric reached its limit on work before it got there."
                            : "No metric was found in which every single step contracts that much."));
        }
        return geometric(lower);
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

    private static String onSpectrum(OptionalDouble lower) {
        return lower.isPresent()
                ? "The second eigenvalue was not pinned down, so the lower bound may be well below it."
                : "There is no lower bound: the eigenvalues of a chain that is not reversible are computed for at most "
                        + Spectrum.MOST_DENSE_STATES + " states, and need not converge.";
    }

    private String whyUndecided(boolean small) {
        return "it converges, but its curvature is not positive and no metric was found in which one step contracts"
                + (cutShort ? " within the limit on work" : "")
                + (small ? "" : "; above " + AllPairs.MOST_STATES + " states only the lengths of edges are varied");
    }

    private FiniteRate geometric(OptionalDouble lower) {
        Metric found = metric;
        double[] constants = constants();
        if (Vectors.largest(constants) > HUGE_CONSTANT * Vectors.largest(Dispersion.distancesFrom(chain.metric(), 0))) {
            notes.add(
                    "C(x) is so large for some states that the bound says little until late; the burn-in gives the true distance.");
        }
        String reason = switch (kind) {
            case GIVEN -> "its curvature is positive";
            case EDGE_LENGTHS -> "one step contracts once its edges are given other lengths";
            case ALL_PAIRS -> "one step contracts in another metric on its states";
        };
        return new FiniteRate(
                Verdict.GEOMETRIC,
                reason,
                OptionalDouble.of(Math.max(rate, lower.orElse(0))),
                lower,
                curvature,
                Optional.of(new FiniteRate.Contraction(
                        kind, pairs, DoubleList.boxed(constants), state -> Dispersion.distancesFrom(found, state))),
                kind == FiniteRate.MetricKind.GIVEN ? Evidence.EXACT : Evidence.NUMERICAL,
                notes);
    }

    /** C(x) = E d(x, Y) under the stationary law, or a bound on that. */
    private double[] constants() {
        Optional<double[]> law = structure.law().filter(found -> structure.evidenceOfLaw() == Evidence.EXACT);
        if (law.isEmpty()) {
            double[] distances = Dispersion.distancesFrom(metric, structure.recurrent[0]);
            double farthest = Vectors.largest(distances);
            return Arrays.stream(distances).map(distance -> distance + farthest).toArray();
        }
        return chain.size() <= Metric.MOST_STATES
                ? Dispersion.of(metric, law.get(), workers, progress).meanDistance()
                : Dispersion.bounded(metric, law.get()).meanDistance();
    }

    private FiniteRate withoutRate(Verdict verdict, String reason, OptionalDouble lower, Evidence evidence) {
        return new FiniteRate(
                verdict, reason, OptionalDouble.empty(), lower, curvature, Optional.empty(), evidence, notes);
    }
}
