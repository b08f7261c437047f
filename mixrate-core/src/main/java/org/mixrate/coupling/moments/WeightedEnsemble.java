package org.mixrate.coupling.moments;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.mixrate.coupling.walk.DefensiveMixture;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The rare states of a written update, each with its mass, by the weighted ensemble method (Huber and Kim 1996). The
 * chains begin at stationary draws. After each step they are sorted into bins by their {@link Rarity}, and every bin is
 * resampled. Half the chains are dealt evenly to the bins and half by mass, so rare bins are followed closely, and the
 * masses are right on average for any bins. Importance sampling of the scores finds the states to which one far draw
 * leads, and {@link ScoreWindows} those behind a window. The sizes here are chosen by judgement, and affect only the
 * noise.
 */
final class WeightedEnsemble {
    private static final int MOST_CHAINS = 4096;
    private static final int FEWEST_CHAINS = 128;
    private static final int MOST_STEPS = 512;
    private static final int FEWEST_STEPS = 16;

    /** The run lasts for so many times the longest stay. */
    private static final int STAYS = 6;

    /** The run takes about one part in so many of the budget at most. */
    private static final int BUDGET_SHARE = 32;

    /** Every run has several chains in a bin with more than this mass, so its blocks show what happens there. */
    private static final double COMMON = 1.0 / 32;

    /** The first chains hold a bin with more than this mass in about its due share. */
    private static final double USUAL = 1.0 / 128;

    /** The share of the steps that take a draw from far out in its law. */
    private static final double FAR_DRAWS = 0.2;

    /** Scaling the weights of so many chains to a known sum biases them by a few percent at most. */
    private static final int FEWEST_SCALED = 8;

    /** A bin with less mass is dropped. No stay that can be simulated would make it count in a run length. */
    private static final double LEAST_MASS = 1e-20;

    /** The steps for which mass has flowed into the rare states. */
    private int steps;

    /** As {@code [coordinate][chain]}. */
    double[][] x;

    private double[] masses;

    /** The steps since each chain was last in a {@link #USUAL} bin, and the most that any chain has had. */
    private int[] ages;

    private int oldest;

    /** The bin of each chain. */
    private int[] homes;

    /** The chains whose bins are not {@link #COMMON}. */
    private final BitSet rare = new BitSet();

    private final Walkers walkers;
    private final Rarity rarity;

    /** A run that settles soon takes about so many normal {@code scores} at most. The {@code entries} gain their masses in every step. */
    WeightedEnsemble(
            Walkers walkers, Rarity rarity, Snapshots stationary, List<ImportancePoints.Place> entries, int scores) {
        this.walkers = walkers;
        this.rarity = rarity;
        long room = walkers.budget.evaluations() / BUDGET_SHARE;
        long usual = Math.min(room / 4, scores / Math.max(1, walkers.draws));
        int chains = (int) Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, usual / (2 * FEWEST_STEPS)));
        int most = (int) Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, room / chains));
        x = stationary.pick(chains);
        masses = Vectors.filled(chains, 1.0 / chains);
        ages = new int[chains];
        homes = new int[chains];
        // The masses forget the start within the longest stay outside the usual bins, and more steps average their
        // inflow.
        while (steps < most && masses.length > 0 && steps < Math.max(FEWEST_STEPS, STAYS * oldest)) {
            double[] before = masses.clone();
            walkers.step(x, this::widen);
            conserve(before);
            if (!entries.isEmpty()) admit(entries);
            resample(chains);
            steps++;
        }
    }

    /** The importance weights keep a bin's mass only on average, and their noise would compound over the steps. */
    private void conserve(double[] before) {
        int bins = Arrays.stream(homes).max().orElseThrow() + 1;
        int[] counts = new int[bins];
        double[] due = new double[bins];
        double[] held = new double[bins];
        for (int i = 0; i < masses.length; i++) {
            counts[homes[i]]++;
            due[homes[i]] += before[i];
            held[homes[i]] += masses[i];
        }
        for (int i = 0; i < masses.length; i++) {
            if (counts[homes[i]] >= FEWEST_SCALED) masses[i] *= due[homes[i]] / held[homes[i]];
        }
    }

    private void admit(List<ImportancePoints.Place> entries) {
        int before = masses.length;
        int count = before + entries.size();
        Arrays.setAll(x, k -> Arrays.copyOf(x[k], count));
        masses = Arrays.copyOf(masses, count);
        ages = Arrays.copyOf(ages, count);
        for (int i = before; i < count; i++) {
            Lanes.setColumn(x, i, entries.get(i - before).x());
            masses[i] = entries.get(i - before).mass();
        }
    }

    private void widen(int first, int lanes, Streams streams, double[][] noise) {
        double[] weights = Arrays.copyOfRange(masses, first, first + lanes);
        DefensiveMixture.widen(lanes, FAR_DRAWS, streams, noise, weights);
        System.arraycopy(weights, 0, masses, first, lanes);
    }

    /** Systematic resampling in every bin at once: a chain is copied for each multiple of the bin's share that it covers. */
    private void resample(int chains) {
        int[] bins = new int[masses.length];
        int last = 0;
        for (int i = 0; i < bins.length; i++) {
            bins[i] = masses[i] > LEAST_MASS / chains ? rarity.bin(x, i) : -1;
            last = Math.max(last, bins[i]);
        }
        double[] totals = new double[last + 1];
        for (int i = 0; i < bins.length; i++) {
            if (bins[i] >= 0) totals[bins[i]] += masses[i];
        }
        double[] covered = new double[totals.length];
        double total = 0;
        int occupied = 0;
        for (int bin = 0; bin < totals.length; bin++) {
            if (totals[bin] == 0) continue;
            covered[bin] = walkers.uniform();
            total += totals[bin];
            occupied++;
        }
        double[] copies = new double[totals.length];
        for (int bin = 0; bin < totals.length; bin++) {
            if (totals[bin] > 0)
                copies[bin] = Math.max(1, Math.floor(chains * (0.5 / occupied + 0.5 * totals[bin] / total)));
        }
        // Rounding can add one copy to a bin.
        int[] sources = new int[chains + 2 * occupied];
        double[] shares = new double[sources.length];
        int[] newAges = new int[sources.length];
        homes = new int[sources.length];
        int next = 0;
        rare.clear();
        for (int i = 0; i < bins.length; i++) {
            int bin = bins[i];
            if (bin < 0) continue;
            for (covered[bin] += copies[bin] * masses[i] / totals[bin]; covered[bin] >= 1; covered[bin]--) {
                sources[next] = i;
                homes[next] = bin;
                newAges[next] = totals[bin] > USUAL * total ? 0 : ages[i] + 1;
                oldest = Math.max(oldest, newAges[next]);
                rare.set(next, totals[bin] < COMMON * total);
                shares[next++] = totals[bin] / total / copies[bin];
            }
        }
        x = Matrices.pick(x, Arrays.copyOf(sources, next));
        masses = Arrays.copyOf(shares, next);
        ages = Arrays.copyOf(newAges, next);
    }

    /**
     * The chains in the rare bins. Those that have been there from the start are no inflow, but stationary draws, and so
     * make a region of their own.
     */
    List<ImportancePoints.Region> regions() {
        return List.of(region(i -> ages[i] < steps, steps), region(i -> ages[i] == steps, Double.POSITIVE_INFINITY));
    }

    private ImportancePoints.Region region(IntPredicate belongs, double inflow) {
        List<ImportancePoints.Place> places = rare.stream()
                .filter(i -> belongs.test(i) && rarity.depth(x, i) >= Rarity.BULK)
                .mapToObj(i -> new ImportancePoints.Place(Lanes.column(x, i), masses[i]))
                .toList();
        return new ImportancePoints.Region(List.of(places), inflow, rarity::exit);
    }
}
