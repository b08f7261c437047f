package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mixrate.chain.Support;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Tells the chains of a written update that are frozen from those in another mode. A Metropolis step can refuse every
 * move from a whole tail, as MALA does on a steep wall. A chain is frozen if some of its reals lie in a tail and keep
 * their values, if copies of it that are put farther out keep theirs too, and if a copy that is put in the bulk moves.
 * Beside a narrow mode or an atom, the outer copies move. Whether frozen states hold mass is for {@link FrozenMass} to
 * say. The limits here are chosen by judgement.
 */
final class Freezing {
    /** A chain is not called frozen in fewer steps than these. */
    static final int FEWEST_STEPS = 256;

    /** So many chains must move a coordinate, to show where its bulk is. */
    static final int FEWEST_MOVERS = 8;

    /** In standard deviations: how much farther out the copies are put. */
    private static final double[] OUTWARD = {1, 2, 4, 8};

    /** The share of the moving chains' draws in each tail. About four standard deviations lie between the two. */
    private static final double TAIL = 0.025;

    /** The coordinates in whose tails chains have frozen. */
    final BitSet coordinates = new BitSet();

    private final SpaceKernel kernel;
    private final List<Support> supports;
    private final Budget budget;
    private int trials;

    Freezing(SpaceKernel kernel, Budget budget) {
        this.kernel = kernel;
        this.budget = budget;
        supports = kernel.sweep().orElseThrow().supports();
    }

    /** Changes some of an ensemble's chains after a round, and says whether it did. */
    @FunctionalInterface
    interface Thaw {
        Thaw NONE = (trace, stride) -> false;

        boolean after(Snapshots trace, int stride);
    }

    private record Bulk(double lowest, double highest) {}

    /**
     * Puts the frozen coordinates of an ensemble's chains in the bulk. That is the bulk of the given draws, or else of the
     * chains that move. A chain that freezes once it has been seen to move is left alone, since the law leads there.
     */
    Thaw of(Ensemble ensemble, Optional<Snapshots> draws) {
        boolean[][] moved = new boolean[ensemble.size()][kernel.dimension()];
        return (trace, stride) -> {
            if (trace.looks * stride < FEWEST_STEPS) return false;
            for (int chain = 0; chain < moved.length; chain++) {
                for (int k = 0; k < kernel.dimension(); k++) moved[chain][k] |= changes(trace, k, chain) > 0;
            }
            Map<Integer, double[]> thawed = find(trace, draws.orElse(trace), stride, (chain, k) -> !moved[chain][k]);
            thawed.forEach((chain, x) -> {
                Lanes.setColumn(ensemble.x, chain, x);
                Arrays.fill(moved[chain], false);
            });
            return !thawed.isEmpty();
        };
    }

    /** For each frozen chain of a trace, its last state with the frozen coordinates put in the bulk of the draws. */
    Map<Integer, double[]> find(Snapshots trace, Snapshots draws, int stride, BiPredicate<Integer, Integer> suspect) {
        Map<Integer, Optional<Bulk>> bulks = new HashMap<>();
        IntFunction<Optional<Bulk>> bulk = k -> bulks.computeIfAbsent(k, any -> bulk(draws, k));
        List<Trial> all = new ArrayList<>();
        double[][] last = Matrices.transpose(trace.pick(trace.chains));
        for (int i = 0; i < trace.chains; i++) {
            int chain = i;
            double[] x = last[chain];
            int[] still = IntStream.range(0, x.length)
                    .filter(k -> !kernel.isInteger(k) && suspect.test(chain, k) && changes(trace, k, chain) == 0)
                    .filter(k -> bulk.apply(k).isPresent())
                    .toArray();
            int[] outlying = Arrays.stream(still)
                    .filter(k -> side(x[k], bulk.apply(k).orElseThrow()) != 0)
                    .toArray();
            if (outlying.length == 0) continue;
            List<double[]> copies = new ArrayList<>(List.of(inBulk(x, still, draws, chain)));
            for (double distance : OUTWARD) {
                double[] copy = x.clone();
                for (int k : outlying) copy[k] = outward(k, x[k], bulk.apply(k).orElseThrow(), distance);
                copies.add(copy);
            }
            all.add(new Trial(chain, outlying, copies));
        }
        return all.isEmpty() ? Map.of() : judge(all, Math.max(FEWEST_STEPS, trace.looks * stride / 4));
    }

    /** The first copy is in the bulk, and the others are farther out. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Trial(int chain, int[] outlying, List<double[]> copies) {
        boolean moves(int copy, double[] end) {
            return Matrices.isFinite(end) && Arrays.stream(outlying).allMatch(k -> end[k] != copies.get(copy)[k]);
        }
    }

    private Map<Integer, double[]> judge(List<Trial> all, int steps) {
        Ensemble copies = new Ensemble(
                Lanes.of(all.stream().flatMap(trial -> trial.copies.stream()).toList()), budget.branch(trials++));
        copies.run(kernel, steps);
        Map<Integer, double[]> thawed = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            Trial trial = all.get(i);
            int first = i * trial.copies.size();
            IntPredicate moves = copy -> trial.moves(copy, Lanes.column(copies.x, first + copy));
            if (!moves.test(0) || IntStream.rangeClosed(1, OUTWARD.length).anyMatch(moves)) continue;
            thawed.put(trial.chain, trial.copies.get(0));
            Arrays.stream(trial.outlying).forEach(coordinates::set);
        }
        return thawed;
    }

    /** Empty unless the chains that move it do so between most of their looks. One that never does is then no chance. */
    private static Optional<Bulk> bulk(Snapshots draws, int coordinate) {
        int[] movers = IntStream.range(0, draws.chains)
                .filter(chain -> changes(draws, coordinate, chain) > 0)
                .toArray();
        if (movers.length < FEWEST_MOVERS) return Optional.empty();
        double[] changes = Vectors.of(movers.length, j -> changes(draws, coordinate, movers[j]));
        if (2 * Statistics.quantile(changes, 0.5) < draws.looks) return Optional.empty();
        double[] values = Arrays.stream(movers)
                .mapToObj(chain -> draws.path(coordinate, chain))
                .flatMapToDouble(path -> Arrays.stream(path, path.length / 2, path.length))
                .toArray();
        return Optional.of(new Bulk(Statistics.quantile(values, TAIL), Statistics.quantile(values, 1 - TAIL)));
    }

    private static int side(double value, Bulk bulk) {
        return value < bulk.lowest ? -1 : value > bulk.highest ? 1 : 0;
    }

    /** Toward a bound, the distance from it shrinks in place of that. */
    private double outward(int coordinate, double value, Bulk bulk, double distance) {
        int side = side(value, bulk);
        double shifted = value + side * distance * (bulk.highest - bulk.lowest) / 4;
        Support support = supports.get(coordinate);
        if (support.contains(shifted)) return shifted;
        double bound = side < 0 ? support.lower() : support.upper();
        return bound + (value - bound) * Math.exp(-distance);
    }

    /** The values come from one chain, since they may have to fit each other, as a stored log density fits its state. */
    private static double[] inBulk(double[] x, int[] still, Snapshots draws, int from) {
        int donor = IntStream.range(from, from + draws.chains)
                .map(chain -> chain % draws.chains)
                .filter(chain -> Arrays.stream(still).allMatch(k -> changes(draws, k, chain) > 0))
                .findFirst()
                .orElse(from % draws.chains);
        double[] copy = x.clone();
        for (int k : still) copy[k] = draws.path(k, donor)[draws.looks - 1];
        return copy;
    }

    /** How often a chain's coordinate differs from one look to the next. */
    static int changes(Snapshots trace, int coordinate, int chain) {
        double[] values = trace.x[coordinate];
        int changes = 0;
        for (int i = chain + trace.chains; i < values.length; i += trace.chains)
            changes += values[i] == values[i - trace.chains] ? 0 : 1;
        return changes;
    }
}
