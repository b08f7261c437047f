package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.moments.GivenNoise;
import org.mixrate.coupling.pilot.MarginSearch;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.DefensiveMixture;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.SpaceRateReason;

/**
 * Checks that the simulation takes every branch of a written update. A mean over simulated steps says nothing of a
 * branch that none of them takes, and that branch may hold the chain or multiply its state by any factor. So each
 * outcome of the update's {@link Branches} must be one of these, or there is no upper end:
 *
 * <ul>
 *   <li>common in stationary steps;
 *   <li>common in steps from some other state, at which chains are then started;
 *   <li>common under the importance sampling of the pairs. That takes two draws from far out, one for the branch and one
 *       for what is drawn in it, so only one draw may need it;
 *   <li>in a finite space, where pairs start at the states that it leads to, and the diameter bounds its factor;
 *   <li>out of the reach of a {@link MarginSearch}, and so taken to be impossible.
 * </ul>
 */
final class BranchCoverage {
    /**
     * An outcome is common if the pairs' probes take it so often together with a far value of any one draw. Those values
     * span 24 normal scores, so about five fall within one score of where they matter most.
     */
    private static final double VISITS = 64;

    /** However many probes there are, no rarer outcome is common, since the short runs of the drift must take it too. */
    private static final double LEAST_CHANCE = 1.0 / 256;

    /** Chances are counted in so many steps that one at the threshold is seen this often, with an error of a quarter. */
    private static final double COUNTED = 16;

    private static final int FEWEST_POINTS = 256;

    /** A search starts from so many stationary states, and as many of those that earlier searches found. */
    private static final int STARTS = 3;

    /** The operations that the searches for outcomes may take, which is some seconds, and the same for peaks. */
    private static final long MOST_WORK = 400_000_000;

    private static final long MOST_PEAK_WORK = 20_000_000;

    /** Beyond this score a uniform draw is within 10⁻¹² of 1, and an update that fails there does so by rounding. */
    private static final double ROUNDING = 7;

    /** A peak is narrow if its log falls by this within a standard deviation, and it reaches as far as that fall. */
    private static final double PEAK_FALL = 1;

    /** States from which some branch is taken that stationary chains seldom take, or to which it leads. */
    final List<double[]> states = new ArrayList<>();

    /** Normal scores among which each outcome that was found occurs. */
    final List<double[]> noises = new ArrayList<>();

    private final Sweep sweep;
    private final Reference reference;
    private final Budget budget;
    private final GivenNoise update;
    private final MarginSearch search;
    private final int d;
    private final double common;
    private final boolean isFinite;

    /** Stationary states, each followed by scores from their own law, or from the importance sampling. */
    private final List<double[]> plain = new ArrayList<>();

    private final List<double[]> widened = new ArrayList<>();

    /** The draws that take some branch only when they are far out. */
    private final BitSet rare = new BitSet();

    /** {@code probes} is the number of steps in which the pairs seek rare factors. */
    BranchCoverage(Sweep sweep, Reference reference, boolean isFinite, long probes, Budget budget) {
        this.isFinite = isFinite;
        this.sweep = sweep;
        this.reference = reference;
        this.budget = budget;
        d = sweep.dimension();
        update = new GivenNoise(sweep);
        search = new MarginSearch(sweep.supports(), sweep.draws(), reference.moments());
        common = Math.max(LEAST_CHANCE, VISITS * sweep.draws() / (double) Math.max(1, probes));
    }

    private void drawPoints() {
        int count = (int) Math.max(FEWEST_POINTS, COUNTED / common);
        double[][] rows = Arrays.copyOf(reference.draws().pick(count), d + sweep.draws());
        double[][] noise = new double[sweep.draws()][count];
        System.arraycopy(noise, 0, rows, d, noise.length);
        Streams streams = new Streams(count);
        System.arraycopy(budget.streams(0, count), 0, streams.states, 0, count);
        streams.normals(count, noise);
        for (int i = 0; i < count; i++) plain.add(Lanes.column(rows, i));
        DefensiveMixture.widen(count, PairPopulation.PROBING, streams, noise, new double[count]);
        for (int i = 0; i < count; i++) widened.add(Lanes.column(rows, i));
    }

    /** Fills the {@link #states} and the {@link #noises}, up to the first outcome that is not covered. */
    Optional<Refusal> check() {
        Optional<Branches> listed = sweep.branches();
        if (listed.isEmpty()) return Refusal.undecided(SpaceRateReason.TOO_MANY_BRANCHES.of());
        Branches branches = listed.get();
        if (branches.outcomes().isEmpty() && branches.peaks().isEmpty()) return Optional.empty();
        drawPoints();
        int[] counts = count(branches);
        for (int j = 0; j < counts.length; j++) {
            if (counts[j] >= common * plain.size()) continue;
            budget.checkpoint();
            if (search.spent > MOST_WORK) return Refusal.undecided(SpaceRateReason.TOO_MANY_BRANCHES.of());
            Branches.Margin outcome = branches.outcomes().get(j);
            Optional<Refusal> refusal = reach(outcome).flatMap(point -> cover(outcome, outcome.line(), point));
            if (refusal.isPresent()) return refusal;
        }
        long end = search.spent + MOST_PEAK_WORK;
        return branches.peaks().stream()
                .takeWhile(peak -> search.spent < end)
                .flatMap(peak -> cover(peak).stream())
                .findFirst();
    }

    /** How often each outcome occurs in the stationary steps. */
    private int[] count(Branches branches) {
        int[] counts = new int[branches.outcomes().size()];
        for (double[] point : plain) {
            double[] margins = branches.margins().apply(point);
            boolean first = false;
            for (int j = 0; j < counts.length; j++) first |= margins[j] > 0 && counts[j]++ == 0;
            if (first) noises.add(noise(point));
        }
        return counts;
    }

    /** A point with this outcome. One that needs only other scores is preferred, since every step may then take it. */
    private Optional<double[]> reach(Branches.Margin outcome) {
        List<double[]> starts = new ArrayList<>(plain.subList(0, STARTS));
        for (double[] x : states.subList(Math.max(0, states.size() - STARTS), states.size()))
            starts.add(at(x, plain.get(0)));
        double[] nearest = widened.get(Statistics.largest(Vectors.of(widened, outcome)));
        search.spent += (long) widened.size() * outcome.cost();
        starts.add(nearest);
        for (IntPredicate free : List.<IntPredicate>of(k -> k >= d, k -> k < d, k -> true)) {
            for (double[] start : starts) {
                double[] point = search.raise(outcome, start, free, 0);
                if (outcome.applyAsDouble(point) > 0) return Optional.of(point);
            }
        }
        return Optional.empty();
    }

    /** A narrow peak among the states is a start. One among the scores is a window, and counts as an outcome. */
    private Optional<Refusal> cover(Branches.Margin peak) {
        double[] start = plain.get(0);
        double[] top = search.raise(peak, start, k -> k < d, Double.POSITIVE_INFINITY);
        if (search.isPeak(peak, top, start, PEAK_FALL)) states.add(Arrays.copyOf(top, d));
        top = search.raise(peak, start, k -> k >= d, Double.POSITIVE_INFINITY);
        if (!search.isPeak(peak, top, start, PEAK_FALL)) return Optional.empty();
        double level = Math.min(Double.MAX_VALUE, peak.applyAsDouble(top) - PEAK_FALL);
        ToDoubleFunction<double[]> near = point -> peak.applyAsDouble(point) - level;
        search.spent += (long) plain.size() * peak.cost();
        return isCommon(near, plain.stream()) ? Optional.empty() : cover(near, peak.line(), top);
    }

    /** For an outcome that is rare in stationary steps, and occurs at this point. */
    private Optional<Refusal> cover(ToDoubleFunction<double[]> outcome, int line, double[] point) {
        double[] x = Arrays.copyOf(point, d);
        // Each score that the outcome does not need goes back to a typical value.
        double[] typical = plain.get(0);
        for (int k = d; k < point.length; k++) {
            if (outcome.applyAsDouble(Lanes.with(point, k, typical[k])) > 0) point[k] = typical[k];
        }
        double[] noise = noise(point);
        double[] next = Lanes.column(update.from(x, List.of(noise)), 0);
        if (!Matrices.isFinite(next) && Arrays.stream(noise).anyMatch(score -> Math.abs(score) > ROUNDING))
            return Optional.empty();
        noises.add(noise);
        states.add(next);
        if (isFinite || isCommon(outcome, plain.stream().map(other -> at(x, other)))) {
            states.add(x);
            return Optional.empty();
        }
        for (int k = d; k < point.length; k++) {
            if (point[k] != typical[k] && isRare(outcome, point, k)) rare.set(k);
        }
        if (!isCommon(outcome, widened.stream())) return Refusal.undecided(SpaceRateReason.BRANCH_TOO_RARE.of(line));
        return rare.cardinality() > 1
                ? Refusal.undecided(SpaceRateReason.SEVERAL_RARE_BRANCHES.of(line))
                : Optional.empty();
    }

    /** Whether the outcome is rare when only this score is drawn anew. */
    private boolean isRare(ToDoubleFunction<double[]> outcome, double[] point, int k) {
        return !isCommon(outcome, plain.stream().map(other -> Lanes.with(point, k, other[k])));
    }

    private boolean isCommon(ToDoubleFunction<double[]> outcome, Stream<double[]> points) {
        long enough = (long) Math.ceil(common * plain.size());
        return points.filter(point -> outcome.applyAsDouble(point) > 0)
                        .limit(enough)
                        .count()
                == enough;
    }

    /** The point with this state, and the scores of another. */
    private static double[] at(double[] x, double[] other) {
        double[] point = other.clone();
        System.arraycopy(x, 0, point, 0, x.length);
        return point;
    }

    private double[] noise(double[] point) {
        return Arrays.copyOfRange(point, d, point.length);
    }
}
