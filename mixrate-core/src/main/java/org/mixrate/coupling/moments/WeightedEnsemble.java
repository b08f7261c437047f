package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.DefensiveMixture;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The rare states of a written update, each with its mass, by the weighted ensemble method (Huber and Kim 1996). The
 * chains begin at stationary draws. After each step they are sorted into bins, by the coordinate that is farthest out
 * and by how far. Every bin is then resampled to the same number of chains, which share its mass. So rare bins are
 * followed as closely as common ones, and the masses are unbiased for any bins. Importance sampling of the scores
 * finds the states to which one rare draw leads. The sizes here are chosen by judgement, and affect only the noise.
 */
final class WeightedEnsemble {
    private static final int MOST_CHAINS = 4096;
    private static final int FEWEST_CHAINS = 128;
    private static final int MOST_STEPS = 128;
    private static final int FEWEST_STEPS = 16;

    /** The run takes about one part in so many of the budget at most. */
    private static final int BUDGET_SHARE = 32;

    /** Every run has several chains in a bin with more than this mass, so its blocks show what happens there. */
    private static final double COMMON = 1.0 / 32;

    /** The share of the steps that take a draw from far out in its law. */
    private static final double FAR_DRAWS = 0.2;

    /** Beyond so many coordinates, several share their bins. */
    private static final int MOST_KINDS = 8;

    /** A bin with less mass is dropped. No stay that can be simulated would make it count in a run length. */
    private static final double LEAST_MASS = 1e-20;

    /** The steps for which mass has flowed into the rare states. */
    final int steps;

    /** As {@code [coordinate][chain]}. */
    double[][] x;

    private double[] masses;

    /** The chains in each bin. */
    private int each;

    private final Walkers walkers;

    /** The run takes about so many normal {@code scores} at most. */
    WeightedEnsemble(Walkers walkers, Snapshots stationary, int scores) {
        this.walkers = walkers;
        long room = Math.min(walkers.budget.evaluations() / BUDGET_SHARE, scores / Math.max(1, walkers.draws));
        int chains = (int) Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, room / MOST_STEPS));
        steps = (int) Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, room / chains));
        x = stationary.pick(chains);
        masses = new double[chains];
        Arrays.fill(masses, 1.0 / chains);
        for (int step = 0; step < steps && masses.length > 0; step++) {
            walkers.step(x, this::widen);
            resample(chains);
        }
    }

    private void widen(int first, int lanes, Streams streams, double[][] noise) {
        double[] weights = Arrays.copyOfRange(masses, first, first + lanes);
        DefensiveMixture.widen(lanes, FAR_DRAWS, streams, noise, weights);
        System.arraycopy(weights, 0, masses, first, lanes);
    }

    private void resample(int chains) {
        double[] radii = walkers.radii(x);
        Map<Integer, List<Integer>> bins = new TreeMap<>();
        double total = 0;
        for (int i = 0; i < radii.length; i++) {
            if (!Double.isFinite(radii[i]) || !(masses[i] > LEAST_MASS / chains)) continue;
            bins.computeIfAbsent(bin(i, radii[i]), bin -> new ArrayList<>()).add(i);
            total += masses[i];
        }
        each = Math.max(1, chains / Math.max(1, bins.size()));
        int[] sources = new int[each * bins.size()];
        double[] shares = new double[sources.length];
        int next = 0;
        for (List<Integer> bin : bins.values()) {
            double[] own = new double[bin.size()];
            Arrays.setAll(own, i -> masses[bin.get(i)]);
            double share = Statistics.mean(own) * own.length / total / each;
            for (int source : Statistics.resample(own, each, walkers.uniform())) {
                sources[next] = bin.get(source);
                shares[next++] = share;
            }
        }
        x = Walkers.select(x, sources);
        masses = shares;
    }

    /** Bins are one standard deviation wide up to 8, and then each reaches twice as far as the last. */
    private int bin(int chain, double radius) {
        int k = 0;
        while (Math.abs(walkers.deviation(k, x[k][chain])) < radius) k++;
        int level = radius < 8 ? (int) radius : 5 + Math.getExponent(radius);
        return 2 * (level * MOST_KINDS + k % MOST_KINDS) + (walkers.deviation(k, x[k][chain]) > 0 ? 1 : 0);
    }

    /** The chains in the rare bins. */
    ImportancePoints.Region region() {
        List<ImportancePoints.Place> places = IntStream.range(0, masses.length)
                .filter(i -> each * masses[i] < COMMON)
                .mapToObj(i -> new ImportancePoints.Place(Lanes.column(x, i), masses[i]))
                .toList();
        return new ImportancePoints.Region(List.of(places), steps);
    }
}
