package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BisectionSolver;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;
import org.hipparchus.optim.univariate.UnivariatePointValuePair;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.UnseenOutcomes;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The states that a written update enters through a narrow window of one draw, as a rare middle category is. Pushing
 * a score far out does not find those. So each of the {@link UnseenOutcomes} is
 * maximised along each of its scores, and the edges of a window give its chance. The sizes are chosen by judgement.
 */
final class ScoreWindows {
    /** So many of the stationary steps are searched. */
    private static final int SEARCHED = 16;

    /** Windows are sought between these scores, within which a uniform draw keeps its digits. */
    private static final double REACH = 7;

    private static final double ACCURACY = 1e-13;
    private static final int MOST_EVALUATIONS = 1000;

    /** Each state, with the mass that enters it in a step. */
    final List<ImportancePoints.Place> entries = new ArrayList<>();

    private final Sweep sweep;
    private final GivenNoise update;

    /** Several outcomes can name the same window. */
    private final Set<Window> found = new HashSet<>();

    private long spent;

    /** Of one score in one stationary step. Its edges are rounded, so that two searches agree on them. */
    private record Window(int point, int score, float low, float high) {}

    ScoreWindows(Sweep sweep, UnseenOutcomes unseen) {
        this.sweep = sweep;
        update = new GivenNoise(sweep);
        for (Branches.Margin outcome : unseen.outcomes) {
            for (int score : outcome.inputs()) {
                for (int i = 0; i < SEARCHED && score >= sweep.dimension() && spent < UnseenOutcomes.MOST_WORK; i++)
                    search(outcome, i, unseen.points.get(i), score);
            }
        }
    }

    private void search(Branches.Margin outcome, int index, double[] start, int score) {
        double[] point = start.clone();
        UnivariateFunction margin = value -> {
            spent += outcome.cost();
            point[score] = value;
            double own = outcome.applyAsDouble(point);
            return Double.isNaN(own) ? -Double.MAX_VALUE : own;
        };
        if (margin.value(-REACH) > 0 || margin.value(REACH) > 0) return;
        UnivariatePointValuePair top = new BrentOptimizer(ACCURACY, ACCURACY)
                .optimize(
                        new MaxEval(MOST_EVALUATIONS),
                        new UnivariateObjectiveFunction(margin),
                        GoalType.MAXIMIZE,
                        new SearchInterval(-REACH, REACH));
        if (!(top.getValue() > 0)) return;
        UnivariateFunction side = value -> margin.value(value) > 0 ? 1 : -1;
        double low = new BisectionSolver(ACCURACY).solve(MOST_EVALUATIONS, side, -REACH, top.getPoint());
        double high = new BisectionSolver(ACCURACY).solve(MOST_EVALUATIONS, side, top.getPoint(), REACH);
        if (!found.add(new Window(index, score, (float) low, (float) high))) return;
        point[score] = top.getPoint();
        int d = sweep.dimension();
        double[][] next = update.from(Arrays.copyOf(point, d), List.of(Arrays.copyOfRange(point, d, point.length)));
        double chance = Statistics.normalBelow(high) - Statistics.normalBelow(low);
        entries.add(new ImportancePoints.Place(Lanes.column(next, 0), chance / SEARCHED));
    }
}
