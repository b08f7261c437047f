package org.mixrate.coupling.rate;

import java.util.Arrays;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Estimate;

/**
 * Coupled pairs under splitting, that is, a particle filter. After each epoch they are drawn anew in proportion to the factor by which their
 * distance changed. The product of the mean factors estimates E|Xₙ − Yₙ|, and the pairs gather where contraction is worst.
 *
 * <p>A pair at the distance δ parts, as when one chain refuses a move, with a chance of the order δ. That adds as
 * much to the mean however small δ is, but would never be seen. So a pair that comes closer than a floor is pulled
 * apart to it, along its own direction, and its weight shrinks by the same factor.
 */
final class PairPopulation {
    /** In standard deviations, for a chain whose step is continuous in its state. It only keeps rounding away. */
    private static final double SMOOTH_FLOOR = 1e-3;

    /** For any other. The chain is still nearly linear over this distance, and partings are common enough to count. */
    private static final double FLOOR = 0.1;

    /** Beyond so many standard deviations from the mean, the floor grows in proportion, to stay above rounding. */
    private static final double FAR = 1e6;

    /** A pair beyond the square of this radius is scaled back to it, before its own squares overflow. */
    private static final double REMOTE = 1e20;

    /** A distance that shrinks by more than this in one epoch is rounding: the pair has met. */
    private static final double MET = 1e-9;

    /** The share of a gap in a random direction that lies along a given one, times √d. It is about √(2 / π). */
    private static final double PROJECTION = 0.8;

    /** A factor is rare if it would give its pair more than one in so many of the population's places. */
    private static final double DOMINANT = 10;

    /** The share of the pairs that, in each epoch, take a draw from far out in its law by importance sampling. */
    private static final double FAR_DRAWS = 0.2;

    /** The same while rare factors are sought. */
    static final double PROBING = 0.9;

    private final SpaceKernel kernel;
    private final Mahalanobis scale;
    private final Budget budget;
    private final boolean smooth;
    private double[][] x;
    private double[][] y;
    private int epochs;

    /**
     * The factors by which the distances changed in one epoch.
     *
     * @param mean 0 if every pair has met, and not finite if a chain has left the state space
     * @param selection log mean less mean log: how much the choice among the pairs adds to the growth
     * @param spread their variance over their squared mean
     */
    record Epoch(Estimate mean, double selection, double spread) {}

    PairPopulation(SpaceChain chain, Mahalanobis scale, double[][] leaders, double[][] followers, Budget budget) {
        kernel = chain.kernel();
        this.scale = scale;
        this.budget = budget;
        smooth = isSmooth(kernel);
        x = leaders;
        y = followers;
    }

    /** Whether a step is continuous in the state, for given draws. */
    static boolean isSmooth(SpaceKernel kernel) {
        return kernel.sweep().map(Sweep::isContinuous).orElse(kernel.traits().biased());
    }

    /** Whether there are finitely many states. */
    boolean isFinite() {
        return scale.isFinite;
    }

    int size() {
        return x[0].length;
    }

    /** The most by which a parting that was never seen could multiply a pair's distance. */
    double partingFactor() {
        if (scale.isFinite) return scale.diameter;
        return smooth ? 0 : Math.sqrt(2.0 * x.length) / FLOOR;
    }

    /** The error that the floor can make in an epoch's mean factor. It is of the second order. */
    double floorError() {
        return smooth || scale.isFinite ? 0 : FLOOR * FLOOR;
    }

    /**
     * Swaps the chains of each pair whose gap points against the first pair's, and returns the {@link #alignment}.
     * A coupling treats its chains alike, so that changes no distance.
     */
    double align() {
        double[][] gaps = gaps();
        double[] along = Matrices.times(Lanes.column(gaps, 0), gaps);
        for (int i = 0; i < along.length; i++) {
            if (along[i] >= 0) continue;
            double[] leader = Lanes.column(x, i);
            Lanes.setColumn(x, i, Lanes.column(y, i));
            Lanes.setColumn(y, i, leader);
        }
        return alignment();
    }

    /** |E(X − Y)| as a share of E|X − Y|. The first bounds W1 from below, so near 1 the coupling loses nothing. */
    double alignment() {
        double[][] gaps = gaps();
        double[] weights = Matrices.columnNorms(gaps);
        Arrays.setAll(weights, i -> weights[i] > 0 ? 1 / weights[i] / weights.length : 0);
        return Matrices.norm(Matrices.times(gaps, weights));
    }

    private double[][] gaps() {
        return scale.spheres.whitening().whitened(Matrices.blend(1, x, -1, y));
    }

    /** Takes so many steps, and then draws so many pairs. If every pair has met, they are left as they were before. */
    Epoch advance(int steps, int size) {
        double[][] leaders = Matrices.blend(1, x, 0, x);
        double[][] followers = Matrices.blend(1, y, 0, y);
        double[] factors = new double[size()];
        double[] weights = new double[size()];
        Budget own = run(steps, FAR_DRAWS, factors, weights);
        double[] shares = new double[size()];
        // A score far beyond any that a run will meet may overflow the update.
        Arrays.setAll(shares, i -> Double.isFinite(factors[i]) || weights[i] > MET ? weights[i] * factors[i] : 0);
        double total = Statistics.mean(weights);
        double mean = Statistics.mean(shares) / total;
        double meanLog = 0;
        for (int i = 0; i < shares.length; i++)
            meanLog += shares[i] > 0 ? weights[i] * Math.log(factors[i]) : weights[i] * Math.log(MET);
        if (mean > 0 && Double.isFinite(mean)) {
            int[] sources = Statistics.resample(
                    shares, size, Streams.of(own.branch(-1).seed()).uniform(0));
            x = Matrices.pick(x, sources);
            y = Matrices.pick(y, sources);
        } else {
            x = leaders;
            y = followers;
        }
        return new Epoch(
                new Estimate(mean, Statistics.TWO_SIDED * Statistics.standardError(shares)),
                Math.log(mean) - meanLog / (total * shares.length),
                Statistics.variance(shares) / (mean * mean));
    }

    /**
     * A 95% upper limit of what one step's mean factor owes to outcomes that these pairs would seldom meet: those that
     * would take a tenth of the population at once. It comes from so many steps of single pairs, nearly all with far
     * draws. The pairs are left as they were.
     */
    double rareFactor(long trials) {
        double[][] leaders = x;
        double[][] followers = y;
        // A start can stretch its gap whatever is drawn, as 1 / x does near 0. The pairs meet that at once, so it is no
        // rare outcome.
        double[] usual = new double[size()];
        x = Matrices.blend(1, leaders, 0, leaders);
        y = Matrices.blend(1, followers, 0, followers);
        run(1, 0, usual, new double[size()]);
        double sum = 0;
        double squares = 0;
        long done = 0;
        for (; done < trials; done += size()) {
            x = Matrices.blend(1, leaders, 0, leaders);
            y = Matrices.blend(1, followers, 0, followers);
            double[] factors = new double[size()];
            double[] weights = new double[size()];
            run(1, PROBING, factors, weights);
            for (int i = 0; i < factors.length; i++) {
                if (usual[i] > 1) factors[i] /= usual[i];
                double far = (1 / weights[i] - (1 - PROBING)) / PROBING;
                if (!(factors[i] / (1 - FAR_DRAWS + FAR_DRAWS * far) > size() / DOMINANT)
                        || Double.isInfinite(factors[i])) continue;
                sum += weights[i] * factors[i];
                squares += Math.pow(weights[i] * factors[i], 2);
            }
        }
        x = leaders;
        y = followers;
        // The factor may stretch only one direction, in which the gaps will come to lie.
        return (sum + Statistics.TWO_SIDED * Math.sqrt(squares))
                / (double) Math.max(1, done)
                * Math.sqrt(x.length)
                / PROJECTION;
    }

    /** Moves every pair, with far draws in this share of them, and returns the budget whose streams they used. */
    private Budget run(int steps, double share, double[] factors, double[] weights) {
        Budget own = budget.branch(epochs++);
        budget.spent().addAndGet(2L * size() * steps * kernel.work());
        budget.split(size(), kernel.lanes() / 2, kernel.parts(), (first, pairs, team) -> {
            try (Batch batch = kernel.batch(first, 2 * pairs, team)) {
                System.arraycopy(own.streams(first, pairs), 0, batch.streams.states, 0, pairs);
                move(batch, first, pairs, steps, share, factors, weights);
            }
        });
        return own;
    }

    private void move(Batch batch, int first, int pairs, int steps, double share, double[] factors, double[] weights) {
        double[][] leaders = new double[x.length][pairs];
        double[][] followers = new double[x.length][pairs];
        Lanes.copy(x, first, leaders, 0, pairs);
        Lanes.copy(y, first, followers, 0, pairs);
        bringBack(leaders, followers);
        double[] before = pullApart(leaders, followers);
        double[][] both = new double[x.length][2 * pairs];
        Lanes.copy(leaders, 0, both, 0, pairs);
        Lanes.copy(followers, 0, both, pairs, pairs);
        batch.place(2 * pairs, both);
        double[] own = Vectors.filled(pairs, 1);
        for (int step = 0; step < steps; step++) {
            budget.checkpoint();
            batch.stepPairs(pairs, share / steps, own);
        }
        both = batch.positions(2 * pairs);
        Lanes.copy(both, 0, leaders, 0, pairs);
        Lanes.copy(both, pairs, followers, 0, pairs);
        double[] after = scale.distances(leaders, followers);
        for (int i = 0; i < pairs; i++) factors[first + i] = after[i] <= MET * before[i] ? 0 : after[i] / before[i];
        System.arraycopy(own, 0, weights, first, pairs);
        Lanes.copy(leaders, 0, x, first, pairs);
        Lanes.copy(followers, 0, y, first, pairs);
    }

    /** Multiplicative noise carries the pairs that count ever farther out, where the chain no longer depends on the scale. */
    private void bringBack(double[][] leaders, double[][] followers) {
        double[] centre = scale.spheres.centre();
        double[] radii = Matrices.columnNorms(scale.spheres.offsets(leaders));
        for (int i = 0; i < radii.length; i++) {
            if (!(radii[i] > REMOTE * REMOTE)) continue;
            for (int k = 0; k < centre.length; k++) {
                leaders[k][i] = centre[k] + (leaders[k][i] - centre[k]) * REMOTE / radii[i];
                followers[k][i] = centre[k] + (followers[k][i] - centre[k]) * REMOTE / radii[i];
            }
        }
    }

    /** Moves each follower that is within the floor, unless it would then be at no state. Returns the distances. */
    private double[] pullApart(double[][] leaders, double[][] followers) {
        double[] distances = scale.distances(leaders, followers);
        double[] stretches = Matrices.columnNorms(scale.spheres.offsets(leaders));
        Arrays.setAll(
                stretches,
                i -> distances[i] > 0
                        ? (smooth ? SMOOTH_FLOOR : FLOOR) * Math.max(1, stretches[i] / FAR) / distances[i]
                        : 0);
        if (Arrays.stream(stretches).noneMatch(stretch -> stretch > 1)) return distances;
        double[][] moved = Matrices.blend(1, followers, -1, leaders);
        for (int k = 0; k < moved.length; k++)
            Lanes.plusProduct(distances.length, leaders[k], stretches, moved[k], moved[k]);
        boolean[] admitted = kernel.admits(moved);
        for (int i = 0; i < distances.length; i++) {
            if (!(stretches[i] > 1 && admitted[i])) continue;
            Lanes.setColumn(followers, i, Lanes.column(moved, i));
            distances[i] *= stretches[i];
        }
        return distances;
    }
}
