package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.Metropolis;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Statistics;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Interval;

/**
 * Seeks the states at which a Metropolis chain refuses most. A chain stays at x for n steps with the chance r(x)ⁿ, so
 * no rate is below any r(x), and there is none if r(x) tends to 1 (Roberts and Tweedie 1996).
 */
final class Rejection {
    private static final int DRAWS = 256;
    private static final int SCREENING_PROPOSALS = 8;
    private static final int SEARCH_PROPOSALS = 64;
    private static final int FINAL_PROPOSALS = 16_384;
    private static final int CLIMBERS = 6;
    private static final int OFFSPRING = 6;
    private static final int GENERATIONS = 10;

    /** The shortest trial move of the search, in standard deviations. */
    private static final double FINEST = 1e-3;

    /** A move whose log ratio is below this is taken once in 10¹³ tries. */
    private static final double HOPELESS = -30;

    /** The normal quantile at 99%. A limit from here stands beside others, which may each miss too. */
    private static final double SIMULTANEOUS = 2.33;

    private final SpaceChain chain;
    private final Kernel kernel;
    private final Mahalanobis scale;
    private final Effort effort;

    /** A state, and the 95% limits of the chance that a move from it is refused. */
    @SuppressWarnings("ArrayRecordComponent")
    record Place(double[] x, Interval chance) {}

    Rejection(SpaceChain chain, Mahalanobis scale, Effort effort) {
        this.chain = chain;
        this.scale = scale;
        this.effort = effort;
        kernel = chain.kernel();
    }

    /** The nearest state on a path along which the chance of a move falls to nothing, and at whose far end it still falls. */
    Optional<double[]> tendsToOne(List<TailPath> paths) {
        double[][] ratios =
                logRatios(paths.stream().flatMap(path -> path.points().stream()).toList(), SCREENING_PROPOSALS, 0);
        List<List<double[]>> hopeless = new ArrayList<>();
        int end = 0;
        for (TailPath path : paths) {
            int size = path.points().size();
            end += size;
            int count = 0;
            while (count < size && Statistics.quantile(ratios[end - 1 - count], 1) < HOPELESS) count++;
            if (count < 2) continue;
            double last = Statistics.quantile(ratios[end - 1], 0.5);
            if (last == -Double.MAX_VALUE || last < 2 * Statistics.quantile(ratios[end - 2], 0.5))
                hopeless.add(path.points().subList(size - count, size));
        }
        return hopeless.stream()
                .sorted(Comparator.comparingDouble(points -> scale.radius(points.get(0))))
                .limit(CLIMBERS)
                .map(points -> points.stream()
                        .filter(this::isStuck)
                        .findFirst()
                        .filter(x -> isStuck(points.get(points.size() - 1))))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private boolean isStuck(double[] x) {
        return chances(List.of(x), affordable(Batch.STUCK), 1)[0] * Batch.STUCK < 1;
    }

    /** The pilot's draws and the modes, from which a search begins. */
    List<double[]> inTheBulk() {
        Trace draws = chain.reference().draws();
        List<double[]> points = new ArrayList<>(List.of(Matrices.transpose(draws.pick(DRAWS))));
        points.add(Lanes.column(draws.x, Statistics.largest(draws.logDensity)));
        points.add(scale.spheres.centre());
        points.addAll(chain.reference().modes());
        return states(points);
    }

    /**
     * The state that refuses most, by a random search from these states that stays within a radius. It is measured on
     * proposals that the search did not use.
     */
    Place highest(List<double[]> starts, double radius) {
        List<double[]> points = stickiest(starts, SCREENING_PROPOSALS, CLIMBERS + starts.size() / 4, 3);
        points = stickiest(points, affordable(SEARCH_PROPOSALS * points.size()) / points.size(), CLIMBERS, 4);
        Streams streams = Streams.of(effort.branch(-1).seed());
        int proposals = affordable(SEARCH_PROPOSALS * CLIMBERS * OFFSPRING * GENERATIONS)
                / (CLIMBERS * OFFSPRING * GENERATIONS);
        List<double[]> found = new ArrayList<>(points);
        for (int generation = 0; generation < GENERATIONS; generation++) {
            List<double[]> trials = new ArrayList<>(points);
            for (double[] x : points) {
                for (int i = 1; i < OFFSPRING; i++) trials.add(near(x, streams));
            }
            trials.removeIf(x -> scale.radius(x) > radius);
            if (trials.isEmpty()) break;
            points = stickiest(states(trials), proposals, CLIMBERS, 5 + generation);
        }
        found.addAll(points);
        int count = affordable(FINAL_PROPOSALS);
        double[] x = stickiest(found, 2 * count / found.size(), 1, -2).get(0);
        double[] taken = Arrays.stream(logRatios(List.of(x), count, -3)[0])
                .map(Metropolis::chance)
                .toArray();
        // By the rule of three, a kind of proposal that was never drawn may still have the chance 3 / n.
        double error = SIMULTANEOUS * Statistics.standardError(taken) + 3.0 / count;
        double refused = 1 - Statistics.mean(taken);
        return new Place(x, new Interval(Math.max(0, refused - error), Math.min(1, refused + error)));
    }

    /** The length of the move is uniform in its log, as the width of a sticky region is not known. */
    private double[] near(double[] x, Streams streams) {
        double length = FINEST * Math.pow(Math.max(1, scale.radius(x) / 4) / FINEST, streams.uniform(0));
        double[] move = new double[x.length];
        Arrays.setAll(move, k -> streams.normal(0));
        double[] trial = scale.spheres.whitening().coloured(Matrices.unit(move));
        Lanes.plusScaled(x.length, x, length, trial, trial);
        return trial;
    }

    /** So many proposals, or as many as a thirty-second of the budget pays for. */
    private int affordable(int proposals) {
        return (int) Math.max(proposals / 8, Math.min(proposals, effort.budget() / 32 / kernel.work()));
    }

    private List<double[]> states(List<double[]> points) {
        boolean[] admitted = kernel.admits(Points.lanes(points));
        return IntStream.range(0, points.size())
                .filter(i -> admitted[i])
                .mapToObj(points::get)
                .toList();
    }

    private List<double[]> stickiest(List<double[]> points, int proposals, int most, int stream) {
        double[] scores = chances(points, proposals, stream);
        Lanes.scaled(scores.length, -1, scores, scores);
        return Points.highest(points, scores, most);
    }

    /** Of accepting a move. */
    private double[] chances(List<double[]> points, int proposals, int stream) {
        return Arrays.stream(logRatios(points, proposals, stream))
                .mapToDouble(
                        ratios -> Arrays.stream(ratios).map(Metropolis::chance).sum() / proposals)
                .toArray();
    }

    /** As {@code [point][proposal]}. All points share their noise. An undefined ratio counts as the lowest number. */
    private double[][] logRatios(List<double[]> points, int proposals, int stream) {
        double[][] ratios = new double[points.size()][proposals];
        long[] keys = effort.branch(stream).streams(0, proposals);
        int count = points.size() * proposals;
        effort.spent().addAndGet((long) count * kernel.work());
        effort.split(count, kernel.lanes(), kernel.parts(), (first, lanes, team) -> {
            effort.checkpoint();
            try (Batch batch = kernel.batch(first, lanes, team)) {
                List<double[]> own = new ArrayList<>();
                for (int i = 0; i < lanes; i++) {
                    own.add(points.get((first + i) / proposals));
                    batch.streams.states[i] = keys[(first + i) % proposals];
                }
                batch.place(lanes, Points.lanes(own));
                batch.step(lanes);
                for (int i = 0; i < lanes; i++) {
                    double ratio = batch.logRatio(i);
                    ratios[(first + i) / proposals][(first + i) % proposals] =
                            Double.isFinite(ratio) ? ratio : -Double.MAX_VALUE;
                }
            }
        });
        return ratios;
    }
}
