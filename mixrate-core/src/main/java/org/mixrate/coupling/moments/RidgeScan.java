package org.mixrate.coupling.moments;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.RidgeSearch;
import org.mixrate.coupling.pilot.RidgeWidth;
import org.mixrate.coupling.pilot.Spheres;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The tail indices of some functions along ridges: those of log π, and for each function that needs it, those of the
 * integrands of its moments. They find the tails that are heavy only in the marginal law, and on no straight line.
 */
final class RidgeScan {
    /** The searches cover about so many coordinates in all, and from 4 to 32 functions. */
    private static final int MOST_COORDINATES = 512;

    private static final int MOST_FUNCTIONS = 32;

    /** A ridge of an integrand is left once that has fallen by e^100; the lines and the ridges of log π go deeper. */
    private static final double DEPTH = 100;

    /** For each function, the least index found. */
    final double[] indices;

    /** The same among the readings that the interval before bore out. A search that lags below the crest gives others. */
    final double[] steady;

    /** For each function, whether it needed a search for which there was no room. */
    final boolean[] skipped;

    private final PooledModel density;
    private final StateFunctions functions;
    private final Spheres spheres;
    private final Reference reference;
    private final Budget budget;

    RidgeScan(PooledModel density, StateFunctions functions, SearchOrder all, Reference reference, Budget budget) {
        this.density = density;
        this.functions = functions;
        spheres = reference.spheres();
        this.reference = reference;
        this.budget = budget;
        indices = TailIndex.none(functions.count());
        steady = indices.clone();
        skipped = new boolean[indices.length];
        List<Integer> suspects = all.growing;
        if (suspects.isEmpty()) return;
        int most = Math.max(4, Math.min(MOST_FUNCTIONS, MOST_COORDINATES / density.dimension()));
        for (Ridge ridge : Ridge.unlike(reference.ridges(), most)) read(ridge, density::at, size -> 0, suspects);
        List<Integer> searched = suspects.subList(0, Math.min(most, suspects.size()));
        for (int j : suspects.subList(searched.size(), suspects.size())) skipped[j] = true;
        budget.workers().forEach(searched.size(), i -> {
            int j = searched.get(i);
            // The heaviest direction for the second moment need not be the heaviest for the first.
            if (indices[j] > 2 + MissingMoment.MARGIN) search(j, 2, all.arguments[j]);
            if (indices[j] > 1 + MissingMoment.MARGIN && MissingMoment.rulesOut(indices[j], 2))
                search(j, 1, all.arguments[j]);
        });
    }

    /** Follows the ridges of one integrand, from the draws at which the function is least and greatest. */
    private void search(int function, int order, int[] arguments) {
        MomentIntegrand tilted =
                new MomentIntegrand(density, functions, function, order, arguments, reference.moments().sd);
        double[][] z = spheres.offsets(functions.draws);
        int[] ranked = Statistics.order(functions.drawn[function]);
        List<double[]> directions = IntStream.of(0, 1, ranked.length - 2, ranked.length - 1)
                .mapToObj(rank -> Lanes.column(z, ranked[rank]))
                .toList();
        for (Ridge ridge : new RidgeSearch(tilted, spheres, budget).followDownTo(directions, DEPTH))
            read(ridge, tilted, tilted::tilt, List.of(function));
    }

    /**
     * Lowers the indices of some functions by the farthest points of a ridge whose widths can be resolved.
     *
     * @param tilt what the objective adds to log π, by the function's size
     */
    private void read(Ridge ridge, RidgeSearch.Objective objective, DoubleUnaryOperator tilt, List<Integer> which) {
        List<Ridge.Point> points = ridge.points();
        double[][] x = Lanes.of(points.stream().map(Ridge.Point::x).toList());
        double[][] sizes = functions.sizes(functions.valuesAt(x));
        double[] logShells = new double[points.size()];
        int resolved = 0;
        int first = points.size();
        while (resolved < 3 && first > 0) {
            int point = --first;
            if (resolved == 0
                    && which.stream().noneMatch(j -> TailIndex.isUnbounded(sizes[j][point], functions.scales[j])))
                continue;
            budget.checkpoint();
            RidgeWidth width = new RidgeWidth(density, objective, spheres, points.get(point));
            logShells[point] = width.logShell();
            resolved = width.isResolved() ? resolved + 1 : 0;
        }
        if (resolved < 3) return;
        for (int j : which) {
            TailIndex tail = new TailIndex(functions.scales[j], reference.logMass());
            for (int i = first; i < first + resolved; i++)
                tail.add(points.get(i).radius(), logShells[i] - tilt.applyAsDouble(sizes[j][i]), sizes[j][i]);
            indices[j] = Math.min(indices[j], tail.index());
            if (tail.fallsSteadily()) steady[j] = Math.min(steady[j], tail.index());
        }
    }
}
