package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;

/**
 * Finds the modes of a density by L-BFGS, from the pilot's chains and from dispersed starts, and estimates their masses
 * by Laplace's method.
 */
final class ModeSearch {
    /** The distances of the dispersed starts from the mean, in standard deviations. */
    private static final double[] RADII = {1, 3, 10, 30, 100};

    /**
     * A mode counts if its share of the mass times its distance, in standard deviations, is above this: a hundredth of
     * the default tolerance, which leaves room for the error of Laplace's method.
     */
    static final double NEGLIGIBLE = 1e-3;

    private static final int MOST_STEPS = 120;
    private static final int MOST_MODES = 32;

    /** A dip in log π of less than this does not part two peaks. */
    private static final double DIP = 0.5;

    /** Maxima that are closer than this, in whitened coordinates, are the same without a search for a dip. */
    private static final double SAME = 0.02;

    private final PooledModel density;
    private final Whitening whitening;
    private final Budget budget;
    private final PeakPaths paths;

    /** The heaviest first. */
    private final List<Mode> found = new ArrayList<>();

    /** The mode that the pilot's chains should sample. It is null if most of the mass has no mode, as in a funnel. */
    private @Nullable Mode main;

    /** A local maximum, with the chains from which L-BFGS reached it. */
    private static final class Mode {
        final List<Integer> chains = new ArrayList<>();

        /** Where the climbs that belong to it ended. On a curved ridge they may be far apart. */
        final List<double[]> ends = new ArrayList<>();

        final double[] z;
        final double height;
        final boolean level;
        LaplaceFit fit;
        double logMass;
        double share = 1;

        Mode(Lbfgs climb) {
            z = climb.top();
            height = climb.height();
            level = climb.isLevel();
            fit = LaplaceFit.standard(z);
        }
    }

    /** {@code chains} and {@code others} are points to climb from. The {@code scales} are asked for if modes must be weighed. */
    ModeSearch(
            PooledModel density,
            Whitening whitening,
            Snapshots trace,
            double[][] chains,
            double[][] others,
            Supplier<ScaleModes> scales,
            Budget budget) {
        this.density = density;
        this.whitening = whitening;
        this.budget = budget;
        paths = new PeakPaths(density, whitening);
        List<Lbfgs> own = climbsFrom(chains);
        List<Lbfgs> all = new ArrayList<>(own);
        all.addAll(climbsFrom(others));
        budget.split(
                all.size(),
                density.lanes(),
                density.model().parts(),
                (first, lanes, team) -> climb(all.subList(first, first + lanes), team));
        double[] depths = Vectors.of(all.size(), i -> -all.get(i).height());
        for (int i : Statistics.order(depths)) {
            if (all.get(i).isAtPeak()) join(all.get(i), i < own.size() ? i : -1);
        }
        if (found.size() == 1 && !found.get(0).chains.isEmpty()) main = found.get(0);
        else if (!found.isEmpty()) weigh(trace, scales.get());
    }

    /** As many dispersed starts as suit the model's cost. */
    static double[][] dispersed(PooledModel density, TraceMoments moments, Budget budget) {
        return dispersed(moments, density.cost() <= Pilot.CHEAP ? 32 : 8, budget);
    }

    /** So many points at each of the radii from the mean, in random directions. */
    static double[][] dispersed(TraceMoments moments, int each, Budget budget) {
        Streams streams = Streams.of(budget.seed());
        double[][] x = new double[moments.mean.length][each * RADII.length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < x[k].length; i++) {
                // In opposite pairs, so that no side is left out.
                if (i % 2 == 1) x[k][i] = 2 * moments.mean[k] - x[k][i - 1];
                else x[k][i] = moments.mean[k] + RADII[i / 2 % RADII.length] * moments.sd[k] * streams.normal(0);
            }
        }
        return x;
    }

    private List<Lbfgs> climbsFrom(double[][] x) {
        List<Lbfgs> climbs = new ArrayList<>();
        for (double[] start : Matrices.transpose(whitening.whitened(x))) climbs.add(new Lbfgs(start));
        return climbs;
    }

    private void climb(List<Lbfgs> climbs, Workers team) {
        List<Lbfgs> active = new ArrayList<>(climbs);
        States states = new States(density.dimension(), active.size());
        try (PooledModel.View view = density.view(whitening, active.size(), team)) {
            for (int step = 0; step < MOST_STEPS && !active.isEmpty(); step++) {
                budget.checkpoint();
                for (int i = 0; i < active.size(); i++)
                    Lanes.setColumn(states.x, i, active.get(i).trial());
                view.evaluate(active.size(), states.x, states.logDensity, states.gradient);
                for (int i = 0; i < active.size(); i++)
                    active.get(i).tell(states.logDensity[i], Lanes.column(states.gradient, i));
                active.removeIf(Lbfgs::isDone);
            }
        }
    }

    private void join(Lbfgs climb, int chain) {
        budget.checkpoint();
        // The climbs come highest first, so this one is the lower end of any path.
        double floor = climb.height() - DIP;
        Mode home = found.stream()
                .filter(mode -> distance(mode.z, climb) < SAME || paths.isStraight(mode.z, climb.top(), floor))
                .findFirst()
                .or(() -> found.stream()
                        .min(Comparator.comparingDouble(mode -> distance(nearestEnd(mode, climb), climb)))
                        .filter(mode -> paths.exists(nearestEnd(mode, climb), climb.top(), floor)))
                .orElse(null);
        if (home == null) {
            if (found.size() == MOST_MODES) return;
            home = new Mode(climb);
            found.add(home);
        }
        home.ends.add(climb.top());
        if (chain >= 0) home.chains.add(chain);
    }

    private static double[] nearestEnd(Mode mode, Lbfgs climb) {
        return Collections.min(mode.ends, Comparator.comparingDouble(end -> distance(end, climb)));
    }

    private static double distance(double[] z, Lbfgs climb) {
        return Matrices.norm(Vectors.plus(climb.top(), -1, z));
    }

    private void weigh(Snapshots trace, ScaleModes scales) {
        // A climb into a funnel's neck stalls on its way to an infinite density.
        found.removeIf(mode -> !mode.level && scales.isInTail(whitening.coloured(mode.z), trace));
        if (found.isEmpty()) return;
        boolean noChainAtAMode = true;
        for (Mode mode : found) {
            budget.checkpoint();
            mode.fit = LaplaceFit.at(density, whitening, mode.z);
            mode.logMass = mode.height + mode.fit.logVolume();
            noChainAtAMode &= mode.chains.isEmpty();
        }
        // Chains in a funnel climb to no peak. Their mass is then that of a normal law with their typical density.
        double bulk = noChainAtAMode
                ? Statistics.mean(trace.logDensity) + density.dimension() / 2.0
                : Double.NEGATIVE_INFINITY;
        List<double[]> places = new ArrayList<>(places());
        if (noChainAtAMode) places.add(Spheres.about(trace, whitening).centre());
        double[] rough = DoubleStream.concat(found.stream().mapToDouble(mode -> mode.logMass), DoubleStream.of(bulk))
                .limit(places.size())
                .toArray();
        double[] logMasses = scales.reweighed(places, rough, trace);
        for (int i = 0; i < found.size(); i++) found.get(i).logMass = logMasses[i];
        if (noChainAtAMode) bulk = logMasses[found.size()];
        found.sort(Comparator.comparingDouble(mode -> -mode.logMass));
        double largest = Math.max(bulk, found.get(0).logMass);
        if (largest > bulk) main = found.get(0);
        double total = Math.exp(bulk - largest);
        for (Mode mode : found) total += Math.exp(mode.logMass - largest);
        for (Mode mode : found) mode.share = Math.exp(mode.logMass - largest) / total;
    }

    List<double[]> places() {
        return found.stream().map(mode -> whitening.coloured(mode.z)).toList();
    }

    /** Where the chains should go on from, so that all are in the main mode; empty if they may stay where they are. */
    Optional<double[][]> gather(double[][] chains, boolean agreeing) {
        if (main == null) return Optional.empty();
        boolean scattered = found.stream().anyMatch(mode -> mode != main && !mode.chains.isEmpty());
        if (!main.chains.isEmpty() && (agreeing || !scattered)) return Optional.empty();
        List<double[]> homes = main.chains.isEmpty()
                ? List.of(whitening.coloured(main.z))
                : main.chains.stream().map(chain -> Lanes.column(chains, chain)).toList();
        return Optional.of(Lanes.of(homes));
    }

    private double[] home(TraceMoments moments) {
        return main == null ? moments.mean : whitening.coloured(main.z);
    }

    private boolean carriesMass(Mode mode, TraceMoments moments) {
        double[] gap = whitening.coloured(mode.z);
        double[] home = home(moments);
        Arrays.setAll(gap, k -> (gap[k] - home[k]) / moments.sd[k]);
        return mode.share * Math.max(1, Matrices.norm(gap)) > NEGLIGIBLE;
    }

    /** The modes other than the main one that carry mass. The moments and the whitening are the main mode's. */
    List<OtherMode> others(TraceMoments moments, Whitening own) {
        return peaks(mode -> carriesMass(mode, moments), moments, own);
    }

    /** The same for chains that stay where they are, whose main mode is then the one that most of them climb to. */
    List<OtherMode> besideTheChains(TraceMoments moments) {
        main = found.stream()
                .filter(mode -> !mode.chains.isEmpty())
                .max(Comparator.comparingInt(mode -> mode.chains.size()))
                .orElse(null);
        return others(moments, whitening);
    }

    /** As {@link #others}, and also the modes without mass at which the gradient vanishes. */
    List<OtherMode> all(TraceMoments moments, Whitening own) {
        return peaks(mode -> mode.level || carriesMass(mode, moments), moments, own);
    }

    private List<OtherMode> peaks(Predicate<Mode> wanted, TraceMoments moments, Whitening own) {
        List<OtherMode> others = new ArrayList<>();
        LaplaceFit home = main == null ? LaplaceFit.standard(whitening.whitened(moments.mean)) : main.fit;
        for (Mode mode : found) {
            if (mode == main || !wanted.test(mode)) continue;
            others.add(new OtherMode(
                    whitening.coloured(mode.z),
                    mode.share,
                    home(moments),
                    own,
                    mode.fit.within(home, whitening),
                    home.within(mode.fit, whitening)));
        }
        return others;
    }

    /** The heaviest mode that carries no mass, but at which the gradient vanishes. */
    Optional<double[]> minorMode(TraceMoments moments) {
        for (Mode mode : found) {
            if (mode != main && mode.level && !carriesMass(mode, moments))
                return Optional.of(whitening.coloured(mode.z));
        }
        return Optional.empty();
    }
}
