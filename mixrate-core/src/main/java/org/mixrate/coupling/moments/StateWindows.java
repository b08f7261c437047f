package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.MarginSearch;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.pilot.UnseenOutcomes;
import org.mixrate.math.Statistics;

/**
 * The small sets of states that a written update treats apart, such as a box in which it stands still. One that lies among
 * the usual states has no {@link Rarity}, so no bin gives its mass. But if a run of n steps never enters it, then a step does
 * so with a chance below 3 / n, with 95% confidence. That chance is taken for its inflow.
 */
final class StateWindows {
    /** In standard deviations. A set farther out has far less than that chance, and a stay there shows in the bins. */
    private static final double FARTHEST = 12;

    private final List<Window> windows = new ArrayList<>();

    /** A state deep in the set, and the test that a chain has left the set. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Window(double[] x, ImportancePoints.Exit exit) {}

    StateWindows(Sweep sweep, TraceMoments moments, UnseenOutcomes unseen) {
        int d = sweep.dimension();
        MarginSearch search = new MarginSearch(sweep.supports(), sweep.draws(), moments);
        for (Branches.Margin outcome : unseen.outcomes) {
            if (search.spent > UnseenOutcomes.MOST_WORK) break;
            double[] start = unseen.points.get(0);
            double[] top = search.raise(outcome, start, k -> k >= d || !sweep.isInteger(k), Double.POSITIVE_INFINITY);
            double height = outcome.applyAsDouble(top);
            // The scores open the way, as to one arm of a random scan. The set must be narrow in the state itself.
            double[] sameScores = top.clone();
            System.arraycopy(start, 0, sameScores, 0, d);
            if (!(height > 0 && search.isPeak(outcome, top, sameScores, height))) continue;
            if (IntStream.range(0, d).anyMatch(k -> Math.abs(top[k] - moments.mean[k]) > FARTHEST * moments.sd[k]))
                continue;
            windows.add(new Window(Arrays.copyOf(top, d), (x, lane) -> {
                double[] point = top.clone();
                for (int k = 0; k < d; k++) point[k] = x[k][lane];
                return !holds(outcome, point);
            }));
        }
    }

    /** Chains leave on several threads, and the margins share their registers. */
    private synchronized boolean holds(Branches.Margin outcome, double[] point) {
        return outcome.applyAsDouble(point) > 0;
    }

    /** Each as a region, for a run of so many steps. */
    List<ImportancePoints.Region> regions(double steps) {
        return windows.stream()
                .map(window -> new ImportancePoints.Region(
                        List.of(List.of(new ImportancePoints.Place(window.x, Statistics.RULE_OF_THREE / steps))),
                        1,
                        start -> window.exit))
                .toList();
    }
}
