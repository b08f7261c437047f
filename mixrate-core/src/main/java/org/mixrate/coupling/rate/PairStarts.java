package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;

/**
 * Where coupled pairs begin. Splitting finds only a slow state that some pair is in or can reach, and a difference
 * that a pair has lost does not come back. So most pairs begin at two draws, and the rest with one chain at an unusual state.
 */
final class PairStarts {
    /** The share of the pairs that begin at unusual states. */
    private static final double UNUSUAL = 0.5;

    /** In radii of the bulk. From farther out, the way in would take up the whole run of the pairs. */
    private static final double FARTHEST = 2;

    /** The same for a state that refuses most moves, since a pair then stays there anyway. */
    private static final double FARTHEST_STICKY = 4;

    private static final int OUTLYING_DRAWS = 64;

    /** So many chains of a written update look for the states to which its rare draws lead. */
    private static final int EXPLORERS = 512;

    private static final int EXPLORING_STEPS = 8;

    /** The share of those steps that take a draw from far out in its law. */
    private static final double FAR_DRAWS = 0.25;

    private static final int MOST_REMOTE = 48;

    /** A state that takes a rare branch counts so many times, so that chance does not end all its pairs at once. */
    private static final int BRANCH_COPIES = 16;

    private final SpaceChain chain;
    private final Mahalanobis scale;
    private final Budget budget;
    private final List<double[]> unusual = new ArrayList<>();

    /** The unusual states that are too far out for a pair, and are left to the drift. */
    final List<double[]> remote = new ArrayList<>();

    /** {@code branching} holds the {@link BranchCoverage#states}. */
    PairStarts(SpaceChain chain, Mahalanobis scale, List<double[]> sticky, List<double[]> branching, Budget budget) {
        this.chain = chain;
        this.scale = scale;
        this.budget = budget;
        double[][] draws = chain.reference().draws().x;
        double[] radii = scale.radii(draws);
        List<double[]> states = new ArrayList<>(chain.reference().modes());
        Statistics.descending(radii).limit(OUTLYING_DRAWS).forEach(draw -> states.add(Lanes.column(draws, draw)));
        if (!chain.hasTarget()) states.addAll(explored());
        if (scale.isFinite) states.addAll(dispersed());
        for (double[] x : states) (isNear(x) ? unusual : remote).add(x);
        for (double[] x : sticky) {
            if (scale.radius(x) < FARTHEST_STICKY * scale.bulk)
                unusual.addAll(0, Collections.nCopies(1 + unusual.size() / 4, x));
        }
        if (remote.size() > MOST_REMOTE)
            remote.subList(MOST_REMOTE, remote.size()).clear();
        for (double[] x : Escape.survivable(
                chain.kernel(),
                Representable.among(
                        chain.kernel(),
                        scale,
                        branching.stream().map(this::rounded).toList()),
                budget)) {
            if (scale.radius(x) > scale.bulk) remote.add(x);
            if (isNear(x)) unusual.addAll(Collections.nCopies(BRANCH_COPIES, x));
        }
    }

    /**
     * A walk in the log of a scale never leaves 0, and never reaches it. Such a bound is no state of the chain, and a
     * point just inside takes its place. One that rare draws do lead to is found by the explorers.
     */
    private double[] offAbsorbingBounds(double[] x) {
        List<Mahalanobis.Bound> touched = scale.bounds.stream()
                .filter(bound -> x[bound.coordinate()] == bound.end())
                .toList();
        if (touched.isEmpty()) return x;
        Ensemble ensemble = new Ensemble(Lanes.repeated(x, BRANCH_COPIES), budget.branch(-5));
        ensemble.run(chain.kernel(), EXPLORING_STEPS);
        double[] inside = x.clone();
        for (Mahalanobis.Bound bound : touched) {
            if (Arrays.stream(ensemble.x[bound.coordinate()]).allMatch(value -> value == bound.end()))
                inside[bound.coordinate()] += Math.copySign(TailPath.leastGap(bound), bound.inward());
        }
        return inside;
    }

    /** A search passes between the values of an int. */
    private double[] rounded(double[] x) {
        return Vectors.of(
                x.length, k -> chain.kernel().isInteger(k) ? chain.kernel().reflect(k, x[k]) : x[k]);
    }

    private boolean isNear(double[] x) {
        return scale.isFinite || scale.radius(x) < FARTHEST * scale.bulk;
    }

    /** In a finite space: uniform states, and those in which spins are metastable: all at one end, or all reversed. */
    private List<double[]> dispersed() {
        SpaceKernel kernel = chain.kernel();
        List<double[]> states = new ArrayList<>(Arrays.asList(Matrices.transpose(
                Starts.draw(kernel, Start.DEFAULT, budget.branch(-4).streams(0, EXPLORERS / 2)))));
        for (int side = -1; side <= 1; side += 2)
            states.addAll(Collections.nCopies(2 * BRANCH_COPIES, Starts.corner(kernel, scale.spheres.centre(), side)));
        for (double[] draw : Matrices.transpose(chain.reference().draws().pick(2 * BRANCH_COPIES)))
            states.add(Starts.opposite(kernel, draw));
        return Escape.survivable(kernel, states, budget);
    }

    /**
     * States that an update reaches by rare draws, such as a regime that is seldom entered; and those with a
     * coordinate at 0, where the spike of a prior lies, or on a bound.
     */
    private List<double[]> explored() {
        SpaceKernel kernel = chain.kernel();
        double[] centre = Lanes.column(chain.reference().draws().pick(1), 0);
        List<double[]> states = new ArrayList<>(List.of(new double[centre.length]));
        for (int k = Math.max(0, centre.length - MOST_REMOTE / 2); k < centre.length; k++)
            states.add(Lanes.with(centre, k, 0));
        for (Mahalanobis.Bound bound :
                scale.bounds.stream().limit(MOST_REMOTE / 2).toList())
            states.add(Lanes.with(centre, bound.coordinate(), bound.end()));
        if (kernel.hasIntegers()) states.add(0, Starts.opposite(kernel, centre));
        states.replaceAll(x -> offAbsorbingBounds(rounded(x)));
        int pairs = kernel.lanes() / 2;
        double[][] x = chain.reference().draws().pick(2 * pairs);
        for (int first = 0; first < EXPLORERS; first += pairs) {
            try (Batch batch = kernel.batch(first, 2 * pairs, Workers.ONE)) {
                System.arraycopy(budget.streams(first, pairs), 0, batch.streams.states, 0, pairs);
                batch.place(2 * pairs, x);
                for (int step = 0; step < EXPLORING_STEPS; step++) batch.stepPairs(pairs, FAR_DRAWS, new double[pairs]);
                // One more with a far draw in every lane, for a state that is left at once but leads to a slow one.
                batch.stepPairs(pairs, 1, new double[pairs]);
                for (int i = 0; i < Math.min(pairs, EXPLORERS - first); i++)
                    states.add(Lanes.column(batch.positions(2 * pairs), i));
            }
        }
        return Escape.survivable(kernel, Representable.among(kernel, scale, states), budget);
    }

    /** With {@code varied} false, every pair begins at two draws. */
    PairPopulation population(int size, boolean varied) {
        double[][] draws = chain.reference().draws().pick(size + 1);
        double[][] leaders = new double[draws.length][size];
        double[][] followers = new double[draws.length][size];
        Lanes.copy(draws, 0, leaders, 0, size);
        Lanes.copy(draws, 1, followers, 0, size);
        if (varied && !chain.hasTarget()) mix(draws, followers);
        int count = varied && !unusual.isEmpty() ? (int) (UNUSUAL * size) : 0;
        for (int i = 0; i < count; i++)
            Lanes.setColumn(leaders, size - 1 - i, unusual.get((int) ((long) i * unusual.size() / count)));
        return new PairPopulation(chain, scale, leaders, followers, budget.branch(-1));
    }

    /** Pairs of which one chain begins at x, and the other at a draw. */
    PairPopulation populationAt(double[] x, int size) {
        return new PairPopulation(
                chain, scale, Lanes.repeated(x, size), chain.reference().draws().pick(size), budget.branch(-3));
    }

    /**
     * An update's stationary draws may all lie on a plane that other states approach only slowly. So each coordinate of
     * a follower comes from another draw, or from a default start if it never varies.
     */
    private void mix(double[][] draws, double[][] followers) {
        Streams streams = Streams.of(budget.branch(-2).seed());
        int size = followers[0].length;
        for (int k = 0; k < draws.length; k++) {
            boolean constant = chain.reference().moments().constant[k];
            for (int i = 0; i < size; i++) {
                followers[k][i] = constant
                        ? chain.kernel().confine(k, 4 * streams.uniform(0) - 2)
                        : draws[k][(i + 1 + k % size) % (size + 1)];
            }
        }
    }
}
