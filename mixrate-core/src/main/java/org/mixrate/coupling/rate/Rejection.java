package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Interval;
import org.mixrate.sampler.Metropolis;

/**
 * Seeks the states at which a chain refuses most. A chain stays at x for n steps with the chance r(x)ⁿ, so
 * no rate is below any r(x), and there is none if r(x) tends to 1 (Roberts and Tweedie 1996).
 */
final class Rejection {
    private static final int DRAWS = 256;
    private static final int DESCENT_STEPS = 64;
    private static final int SCREENING_PROPOSALS = 8;
    private static final int SEARCH_PROPOSALS = 64;
    private static final int FINAL_PROPOSALS = 16_384;

    /** The random search keeps so many states, and each generation tries a few offspring of each. */
    private static final int PARENTS = 6;

    private static final int OFFSPRING = 6;
    private static final int GENERATIONS = 10;

    /** The shortest trial move of the search, in standard deviations. */
    private static final double FINEST = 1e-3;

    /** A move whose log ratio is below this is taken once in 10¹³ tries. */
    private static final double NEGLIGIBLE = -30;

    /** The normal quantile at 99%. A limit from here stands beside others, which may each miss too. */
    private static final double SIMULTANEOUS = 2.33;

    /** The search ends where a round gains 1%, so the least chance of a move may be this share of the one that it found. */
    private static final double SHORTFALL = 0.9;

    private final SpaceChain chain;
    private final SpaceKernel kernel;
    private final Mahalanobis scale;
    private final Budget budget;
    private final MoveChance chance;

    /**
     * A state that refuses most.
     *
     * @param chance the 95% limits of the chance that a move from it is refused
     * @param settled whether the search for it had ceased to gain
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Place(double[] x, Interval chance, boolean settled) {}

    Rejection(SpaceChain chain, Mahalanobis scale, Budget budget) {
        this.chain = chain;
        this.scale = scale;
        this.budget = budget;
        kernel = chain.kernel();
        chance = new MoveChance(chain, budget);
    }

    /** The nearest state on a path along which the chance of a move falls to nothing, and at whose far end it still falls. */
    Optional<double[]> tendsToOne(List<TailPath> paths) {
        double[][] ratios = chance.logRatios(
                paths.stream().flatMap(path -> path.points().stream()).toList(), SCREENING_PROPOSALS, 0);
        List<List<double[]>> stuck = new ArrayList<>();
        int end = 0;
        for (TailPath path : paths) {
            int size = path.points().size();
            end += size;
            int count = 0;
            while (count < size && Statistics.quantile(ratios[end - 1 - count], 1) < NEGLIGIBLE) count++;
            if (count < 2) continue;
            double last = Statistics.quantile(ratios[end - 1], 0.5);
            if (last == -Double.MAX_VALUE || last < 2 * Statistics.quantile(ratios[end - 2], 0.5))
                stuck.add(path.points().subList(size - count, size));
        }
        return stuck.stream()
                .sorted(Comparator.comparingDouble(points -> scale.radius(points.get(0))))
                .limit(PARENTS)
                .map(points -> points.stream()
                        .filter(this::isStuck)
                        .findFirst()
                        .filter(x -> isStuck(points.get(points.size() - 1))))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Whether any coordinate of a typical state ever stays as it is. */
    boolean occurs() {
        return Arrays.stream(chance.of(inTheBulk(), SCREENING_PROPOSALS, 2)).anyMatch(moving -> moving < 1);
    }

    /** Whether an update holds all of x or none of it, and no two of the pilot's chains were there, as they are at an atom. */
    boolean holdsWhole(double[] x) {
        Snapshots draws = chain.reference().draws();
        long visitors = IntStream.range(0, draws.draws())
                .filter(draw -> draws.x[0][draw] == x[0] && Arrays.equals(Lanes.column(draws.x, draw), x))
                .map(draw -> draw % draws.chains)
                .distinct()
                .count();
        return visitors < 2
                && Arrays.stream(chance.logRatios(List.of(x), DRAWS, 2)[0])
                        .allMatch(ratio -> ratio == 0 || ratio == -Double.MAX_VALUE);
    }

    private boolean isStuck(double[] x) {
        return chance.of(List.of(x), chance.affordable(Batch.STUCK), 1)[0] * Batch.STUCK < 1;
    }

    /**
     * The points of the paths, and where chains from them are some steps later. A chain soon falls to the floor of a
     * narrow valley, which no path follows exactly, and it is there that moves are refused.
     */
    List<double[]> inTheTails(List<TailPath> paths) {
        List<double[]> points = new ArrayList<>();
        for (TailPath path : paths) points.addAll(path.points());
        if (points.isEmpty()) return points;
        Ensemble ensemble = new Ensemble(Lanes.of(points), budget.branch(-4));
        ensemble.run(kernel, chance.affordable(DESCENT_STEPS * points.size()) / points.size());
        points.addAll(Representable.among(kernel, scale, List.of(Matrices.transpose(ensemble.x))));
        return points;
    }

    /** The pilot's draws and the modes, from which a search begins. An update has no modes to go by, and so takes more draws. */
    List<double[]> inTheBulk() {
        Snapshots draws = chain.reference().draws();
        List<double[]> points = new ArrayList<>(List.of(Matrices.transpose(draws.pick(
                chain.keepsTarget()
                        ? DRAWS
                        : Math.max(DRAWS, chance.affordable(SEARCH_PROPOSALS * draws.draws()) / SEARCH_PROPOSALS)))));
        points.add(Lanes.column(draws.x, Statistics.largest(draws.logDensity)));
        points.add(scale.spheres.centre());
        points.addAll(chain.reference().modes());
        return Representable.among(kernel, scale, points);
    }

    /**
     * The state that refuses most, by a random search and then a compass search from these states, within a radius. It is measured on
     * proposals that the search did not use.
     */
    Place highest(List<double[]> starts, double radius) {
        List<double[]> points = chance.least(starts, SCREENING_PROPOSALS, PARENTS + starts.size() / 4, 3);
        points = chance.least(points, chance.affordable(SEARCH_PROPOSALS * points.size()) / points.size(), PARENTS, 4);
        Streams streams = Streams.of(budget.branch(-1).seed());
        int proposals = chance.affordable(SEARCH_PROPOSALS * PARENTS * OFFSPRING * GENERATIONS)
                / (PARENTS * OFFSPRING * GENERATIONS);
        List<double[]> found = new ArrayList<>(points);
        for (int generation = 0; generation < GENERATIONS; generation++) {
            List<double[]> trials = new ArrayList<>(points);
            for (double[] x : points) {
                for (int i = 1; i < OFFSPRING; i++) trials.add(near(x, streams));
            }
            trials.removeIf(x -> scale.radius(x) > radius);
            trials = Representable.among(kernel, scale, trials);
            if (trials.isEmpty()) break;
            points = chance.least(trials, proposals, PARENTS, 5 + generation);
        }
        found.addAll(points);
        int count = chance.affordable(FINAL_PROPOSALS);
        CompassSearch.End end = new CompassSearch(chance, scale)
                .from(chance.least(found, 2 * count / found.size(), 1, -2).get(0), radius);
        double[] x = end.x();
        double[] taken = Vectors.map(chance.logRatios(List.of(x), count, -3)[0], Metropolis::chance);
        // A kind of proposal that was never drawn may still have the chance 3 / n.
        double error = SIMULTANEOUS * Statistics.standardError(taken) + Statistics.RULE_OF_THREE / count;
        double refused = 1 - Statistics.mean(taken);
        double upper = 1 - SHORTFALL * Math.max(0, 1 - refused - error);
        return new Place(x, new Interval(Math.max(0, refused - error), upper), end.settled());
    }

    /** The length of the move is uniform in its log, as the width of a sticky region is not known. */
    private double[] near(double[] x, Streams streams) {
        double length = FINEST * Math.pow(Math.max(1, scale.radius(x) / 4) / FINEST, streams.uniform(0));
        double[] move = Vectors.of(x.length, k -> streams.normal(0));
        return Vectors.plus(x, length, scale.spheres.whitening().coloured(Matrices.unit(move)));
    }
}
