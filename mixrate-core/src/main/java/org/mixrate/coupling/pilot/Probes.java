package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Chains of a written update that start where a narrow mode is likeliest, which a start far out does not find: with
 * reals at 0, and at the states that its branches single out. Too few enter any one mode to show in R-hat, so each is
 * judged by itself. The limits here are chosen by judgement.
 */
final class Probes {
    /** In standard deviations, as for the far starts. A branch beyond this is a matter for the rate alone. */
    static final double REACH = 100;

    /** The most probes of one kind. */
    private static final int MOST = 64;

    private static final int MOST_COPIES = 8;

    /** The operations that one kind of search may take. */
    private static final long MOST_WORK = 20_000_000;

    /** A point is taken for a state if so many steps from it succeed. */
    private static final int TRIAL_STEPS = 4;

    /** A probe is held if it ranges over less than this share of what the most sluggish of the pilot's chains does. */
    private static final double NARROW = 0.1;

    /** How far a probe may be from a coordinate that is constant in the draws, relative to its size. */
    private static final double ROUNDING = 1e-6;

    /**
     * @param stride that of the round in which the last probe joined the draws
     * @param held where one is that did not
     */
    record Outcome(int stride, Optional<double[]> held) {}

    private Probes() {}

    /** Their starts. With {@code keepsInts}, the ints are those of draws. */
    static List<double[]> starts(SpaceKernel kernel, Reference pilot, boolean keepsInts, Budget budget) {
        SingleSteps steps = new SingleSteps(kernel, budget);
        IntPredicate free = k -> k < kernel.dimension() && !(keepsInts && kernel.isInteger(k));
        Branches branches = steps.sweep.branches().orElse(Branches.NONE);
        List<double[]> narrow = atZero(kernel, pilot, keepsInts);
        narrow.addAll(stepped(onPeaks(kernel, branches, pilot, free), steps, pilot));
        List<double[]> starts = new ArrayList<>(states(narrow, steps));
        starts.removeIf(x -> isOnNewBound(kernel, x, pilot));
        starts.addAll(NeckDrift.returns(kernel, pilot.draws(), steps));
        starts.addAll(states(stepped(inBranches(kernel, branches, pilot, free, budget), steps, pilot), steps));
        return starts;
    }

    private static List<double[]> stepped(List<double[]> points, SingleSteps steps, Reference pilot) {
        return points.stream()
                .flatMap(point -> steps.step(point).stream())
                .filter(x -> isInReach(x, pilot.moments()))
                .toList();
    }

    /** Effects that are all exactly equal give a variance of exactly 0. That may hold the chain, but no draw leads there. */
    private static boolean isOnNewBound(SpaceKernel kernel, double[] x, Reference pilot) {
        List<Support> supports = kernel.sweep().orElseThrow().supports();
        return IntStream.range(0, x.length)
                .anyMatch(k -> !kernel.isInteger(k)
                        && !supports.get(k).contains(x[k])
                        && Arrays.stream(pilot.draws().x[k]).noneMatch(drawn -> drawn == x[k]));
    }

    private static boolean isInReach(double[] x, TraceMoments moments) {
        return IntStream.range(0, x.length).allMatch(k -> Math.abs(x[k] - moments.mean[k]) <= REACH * moments.sd[k]);
    }

    /** Where these points lead in a few steps, without those that are no states of the chain. */
    static List<double[]> states(List<double[]> points, SingleSteps steps) {
        return points.stream().flatMap(x -> steps.run(x, TRIAL_STEPS).stream()).toList();
    }

    /** Each real by itself, or in groups if there are many, and then all of them. A bound at 0 holds no mass. */
    private static List<double[]> atZero(SpaceKernel kernel, Reference pilot, boolean keepsInts) {
        List<Support> supports = kernel.sweep().orElseThrow().supports();
        int[] reals = IntStream.range(0, kernel.dimension())
                .filter(k -> !kernel.isInteger(k) && supports.get(k).contains(0))
                .toArray();
        if (reals.length == 0) return new ArrayList<>();
        int groups = Math.min(MOST, reals.length);
        double[][] x = Matrices.transpose(pilot.draws().pick(groups + 1));
        for (int j = 0; j < reals.length; j++) {
            x[j % groups][reals[j]] = 0;
            x[groups][reals[j]] = 0;
        }
        List<double[]> starts = new ArrayList<>(Arrays.asList(x));
        if (kernel.hasIntegers() && !keepsInts)
            Collections.addAll(starts, Starts.corner(kernel, x[groups], -1), Starts.corner(kernel, x[groups], 1));
        return starts;
    }

    /** Steps, each a state and its scores, that take a branch which the draws do not. */
    static List<double[]> inBranches(
            SpaceKernel kernel, Branches branches, Reference pilot, IntPredicate free, Budget budget) {
        Sweep sweep = kernel.sweep().orElseThrow();
        UnseenOutcomes unseen = new UnseenOutcomes(sweep, branches, pilot.draws(), budget.seed());
        MarginSearch search = new MarginSearch(sweep.supports(), sweep.draws(), pilot.moments());
        List<double[]> points = new ArrayList<>();
        for (Branches.Margin outcome : cheapestFirst(unseen.outcomes)) {
            if (points.size() == MOST || search.spent > MOST_WORK) break;
            double[] point = search.raise(outcome, unseen.points.get(points.size()), free, 0);
            if (outcome.applyAsDouble(point) > 0) points.add(withinBounds(kernel, point));
        }
        return points;
    }

    /** Steps that lie on a narrow peak of a term. */
    static List<double[]> onPeaks(SpaceKernel kernel, Branches branches, Reference pilot, IntPredicate free) {
        Sweep sweep = kernel.sweep().orElseThrow();
        MarginSearch search = new MarginSearch(sweep.supports(), sweep.draws(), pilot.moments());
        List<double[]> points = new ArrayList<>();
        double[] typical = Arrays.copyOf(Lanes.column(pilot.draws().pick(1), 0), sweep.dimension() + sweep.draws());
        for (Branches.Margin peak : cheapestFirst(branches.peaks())) {
            if (points.size() == MOST || search.spent > MOST_WORK) break;
            double[] top = search.raise(peak, typical, free, Double.POSITIVE_INFINITY);
            if (search.isPeak(peak, top, typical, 1)) points.add(withinBounds(kernel, top));
        }
        return points;
    }

    private static double[] withinBounds(SpaceKernel kernel, double[] point) {
        return Vectors.of(point.length, k -> k < kernel.dimension() ? kernel.reflect(k, point[k]) : point[k]);
    }

    /** The terms of a prior then come before the many of a likelihood. */
    private static List<Branches.Margin> cheapestFirst(List<Branches.Margin> margins) {
        return margins.stream()
                .sorted(Comparator.comparingInt(Branches.Margin::cost))
                .toList();
    }

    /** Runs them in ever longer rounds, until each has looked like one of the pilot's chains, has frozen or has escaped. */
    static Outcome follow(
            SpaceKernel kernel, List<double[]> starts, Reference pilot, Freezing freezing, Budget budget) {
        int first = pilot.settling() / Pilot.LOOKS;
        Sweep sweep = kernel.sweep().orElseThrow();
        Branches branches = starts.isEmpty() ? Branches.NONE : sweep.branches().orElse(Branches.NONE);
        List<Branches.Margin> all = Stream.concat(branches.peaks().stream(), branches.outcomes().stream())
                .toList();
        HeldMargins margins = new HeldMargins(cheapestFirst(all), sweep.draws(), pilot.draws(), NARROW);
        // A stay has an exponential length, so a single one is often far shorter than the mean.
        int copies = Math.max(1, Math.min(MOST_COPIES, MOST / Math.max(1, starts.size())));
        List<double[]> left = starts.stream()
                .flatMap(x -> Collections.nCopies(copies, x).stream())
                .toList();
        List<List<HeldMargins.Limit>> held = Collections.nCopies(left.size(), margins.limits);
        long spent = 0;
        for (int stride = first; ; stride *= 2) {
            if (left.isEmpty()) return new Outcome(stride / 2, Optional.empty());
            if (stride > 2 * first && (stride > Equilibration.LONGEST_STRIDE || spent > budget.evaluations() / 8))
                return new Outcome(stride, Optional.of(left.get(0)));
            budget.progress().report("pilot run: following " + left.size() + " chains from special states");
            Ensemble ensemble = new Ensemble(Lanes.of(left), budget.branch(stride));
            ensemble.run(kernel, Pilot.LOOKS * stride / 2);
            Snapshots trace = ensemble.trace(kernel, Pilot.LOOKS, stride);
            spent += ensemble.spent() * Math.max(1, Budget.NARROWEST / left.size());
            BitSet apart = unlike(trace, pilot);
            // Among many margins some are still by chance in each round, so only those count that have been so in all.
            List<List<HeldMargins.Limit>> still = new ArrayList<>();
            for (int chain = 0; chain < left.size(); chain++) {
                still.add(margins.among(held.get(chain), trace, chain));
                if (!still.get(chain).isEmpty()) apart.set(chain);
            }
            freezing.find(trace, pilot.draws(), stride, (chain, k) -> apart.get(chain))
                    .keySet()
                    .forEach(apart::clear);
            List<Integer> kept = apart.stream()
                    .filter(chain -> Matrices.isFinite(Lanes.column(ensemble.x, chain)))
                    .boxed()
                    .toList();
            left = kept.stream().map(chain -> Lanes.column(ensemble.x, chain)).toList();
            held = kept.stream().map(still::get).toList();
        }
    }

    /** The chains whose median is a standard deviation beyond that of every chain of the pilot, or which hardly move. */
    private static BitSet unlike(Snapshots trace, Reference pilot) {
        BitSet apart = new BitSet();
        TraceMoments moments = pilot.moments();
        for (int k = 0; k < trace.x.length; k++) {
            double slack = moments.constant[k] ? ROUNDING * Math.max(1, Math.abs(moments.mean[k])) : moments.sd[k];
            double lowest = Double.POSITIVE_INFINITY;
            double highest = Double.NEGATIVE_INFINITY;
            double narrowest = moments.constant[k] ? 0 : Double.POSITIVE_INFINITY;
            for (int chain = 0; chain < pilot.draws().chains; chain++) {
                double[] own = sorted(pilot.draws(), k, chain);
                lowest = Math.min(lowest, own[own.length / 2]);
                highest = Math.max(highest, own[own.length / 2]);
                narrowest = Math.min(narrowest, own[own.length - 1] - own[0]);
            }
            for (int chain = 0; chain < trace.chains; chain++) {
                double[] own = sorted(trace, k, chain);
                double median = own[own.length / 2];
                if (median < lowest - slack
                        || median > highest + slack
                        || own[own.length - 1] - own[0] < NARROW * narrowest) apart.set(chain);
            }
        }
        return apart;
    }

    private static double[] sorted(Snapshots trace, int coordinate, int chain) {
        double[] values = trace.path(coordinate, chain);
        Arrays.sort(values);
        return values;
    }
}
