package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The tail indices of functions that grow exponentially with a coordinate, as a scale does with its logarithm, from that
 * coordinate's {@link Marginal}. In a non-centred model the other coordinates then narrow or widen exponentially too,
 * which no search on spheres can follow.
 */
final class ScaleScan {
    /** The scans cover about so many coordinates in all, and at least four scales. */
    private static final int MOST_COORDINATES = 2048;

    /** Growth is read between this distance and twice as far, on the unconstrained scale. */
    private static final double REACH = 8;

    /** Over that interval exp(x / 2) grows by e⁴, and a power only if its degree is about 6. */
    private static final double EXPONENTIAL = 4;

    /** Each step multiplies the scale by e², up to e¹⁴; its square then leaves the Hessian four digits. */
    private static final double STRIDE = 2;

    private static final int STEPS = 7;

    /** A scan is left where the marginal has fallen by e^50. */
    private static final double DEPTH = 50;

    /** An index that rises by more than this in the last step belongs to no power, as under a lognormal prior. */
    private static final double RISING = 2 * MissingMoment.MARGIN;

    /** For each function, the least index of a power. */
    final double[] indices;

    /** For each function, the least index at the end of a scan, whether or not it had settled. */
    final double[] unsettled;

    /** For each function, whether it grows with a coordinate for whose scan there was no room. */
    final boolean[] skipped;

    /** A coordinate's step, with the functions that grow exponentially that way. */
    private record Scale(int coordinate, double step, List<Integer> growing) {}

    /** {@code priority} orders the functions, the most suspect first. */
    ScaleScan(
            PooledModel density, StateFunctions functions, List<Integer> priority, Reference reference, Budget budget) {
        indices = TailIndex.none(functions.count());
        unsettled = indices.clone();
        skipped = new boolean[indices.length];
        double[] centre = reference.spheres().centre();
        List<Scale> scales = scales(functions, centre, priority);
        int count = Math.min(scales.size(), Math.max(4, MOST_COORDINATES / centre.length));
        double[][][] found = new double[count][][];
        budget.workers()
                .forEach(
                        count,
                        i -> found[i] =
                                scan(density, functions, scales.get(i), centre, reference.moments().sd, budget));
        for (double[][] own : found) {
            TailIndex.lower(indices, own[0]);
            TailIndex.lower(unsettled, own[1]);
        }
        for (Scale scale : scales.subList(count, scales.size())) {
            for (int j : scale.growing) skipped[j] = true;
        }
    }

    private static List<Scale> scales(StateFunctions functions, double[] centre, List<Integer> priority) {
        List<Scale> scales = new ArrayList<>();
        for (int side : new int[] {-1, 1}) {
            functions.alongAxes(centre, Statistics.less(centre, -2 * side * REACH), (far, k) -> {
                List<Integer> large = priority.stream()
                        .filter(j -> functions.outlying(j, far[j]) > Math.exp(EXPONENTIAL))
                        .toList();
                if (large.isEmpty()) return;
                double[][] near = functions.valuesAt(Lanes.single(Lanes.with(centre, k, centre[k] + side * REACH)));
                List<Integer> growing = new ArrayList<>();
                double slowest = Double.POSITIVE_INFINITY;
                for (int j : large) {
                    double growth = Math.log(functions.outlying(j, far[j]) / functions.outlying(j, near[j][0]));
                    if (!(growth > EXPONENTIAL && Double.isFinite(growth))) continue;
                    growing.add(j);
                    slowest = Math.min(slowest, growth / REACH);
                }
                if (!growing.isEmpty()) scales.add(new Scale(k, side * STRIDE / slowest, growing));
            });
        }
        int[] ranks = new int[priority.size()];
        for (int rank = 0; rank < ranks.length; rank++) ranks[priority.get(rank)] = rank;
        scales.sort(Comparator.comparingInt(scale -> ranks[scale.growing.get(0)]));
        return scales;
    }

    /** The {@link #indices} and the {@link #unsettled} ones along one scale. */
    private static double[][] scan(
            PooledModel density,
            StateFunctions functions,
            Scale scale,
            double[] centre,
            double[] spreads,
            Budget budget) {
        List<Marginal> path = new ArrayList<>();
        double[] x = centre;
        while (path.size() < STEPS) {
            budget.checkpoint();
            x = Lanes.with(x, scale.coordinate, x[scale.coordinate] + scale.step);
            Optional<Marginal> next = Marginal.at(density, x, scale.coordinate, spreads);
            if (next.isEmpty()) break;
            path.add(next.get());
            x = next.get().x();
            if (next.get().logDensity() < path.get(0).logDensity() - DEPTH) break;
        }
        double[][] found = {TailIndex.none(functions.count()), TailIndex.none(functions.count())};
        if (path.isEmpty()) return found;
        double[][] modes = Lanes.of(path.stream().map(Marginal::x).toList());
        double[][] sizes = functions.sizes(functions.valuesAt(modes));
        for (int j : scale.growing) {
            // The scale itself serves as the distance, so that the marginal is the mass for each unit of its logarithm.
            TailIndex tail = new TailIndex(functions.scales[j], path.get(0).logDensity());
            double before = Double.POSITIVE_INFINITY;
            for (int i = 0; i < path.size(); i++) {
                before = tail.index();
                tail.add(Math.exp(STRIDE * i), path.get(i).logDensity(), sizes[j][i]);
            }
            found[1][j] = tail.index();
            if (found[1][j] < before + RISING) found[0][j] = found[1][j];
        }
        return found;
    }
}
