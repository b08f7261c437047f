package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.math.DoubleList;

/**
 * The landmarks of a density of many observations. Each observation has a centre of its own, but most of those leave no
 * trace in the sum. So only the modes of the sum are listed, and the centres at which its curvature differs from that
 * nearby.
 */
public final class LongSum {
    /** With fewer nodes, every part of a formula can be searched in full. */
    private static final int FEWEST_NODES = 400;

    private static final int MOST_PROBES = 4096;
    private static final int MOST_CENTRES = 512;
    /** The share of the curvature nearby by which that at a centre must differ from a straight line. It is chosen by judgement. */
    private static final double STANDING_OUT = 0.05;
    /** Grids go this far beyond the centres. Further out every lane would be redone in wide numbers. */
    private static final double REACH = 1e18;

    private final Support support;
    private final SearchBudget budget;
    private final MeteredEvaluator slopeAndCurvature;
    private final MeteredEvaluator slope;
    private final NavigableSet<Double> centres = new TreeSet<>();

    private LongSum(Derivatives derivatives, Node logDensity, Support support, SearchBudget budget) {
        this.support = support;
        this.budget = budget;
        Node first = derivatives.of(logDensity);
        slope = new MeteredEvaluator(budget, support, first);
        slopeAndCurvature = new MeteredEvaluator(budget, support, first, derivatives.of(first));
    }

    public static boolean isLong(Node formula) {
        return Node.schedule(formula).size() >= FEWEST_NODES;
    }

    public static Landmarks of(ExpressionGraph graph, Node logDensity, Support support) {
        return of(graph, logDensity, support, SearchBudget.forSearch(), SearchBudget.forSums());
    }

    static Landmarks of(
            ExpressionGraph graph, Node logDensity, Support support, SearchBudget forParts, SearchBudget forSum) {
        Derivatives derivatives = new Derivatives(graph);
        Landmarks parts = LandmarkSearch.ofParts(graph, derivatives, logDensity, support, forParts);
        LongSum sum = new LongSum(derivatives, logDensity, support, forSum);
        List<Double> candidates = parts.centres();
        DoubleList probes = new DoubleList();
        int stride = candidates.size() / MOST_PROBES + 1;
        for (int i = 0; i < candidates.size(); i += stride) probes.add(candidates.get(i));
        double[] grid = probes.size() == 0 ? new double[0] : DoubleList.halved(probes.toArray());
        sum.keepStandingOut(grid);
        // Where some stand out, so may those that were not probed.
        boolean complete = parts.complete() && (stride == 1 || sum.centres.isEmpty());
        NavigableSet<Double> anchors = new TreeSet<>();
        if (grid.length > 0) anchors.addAll(List.of(candidates.get(0), candidates.get(candidates.size() - 1)));
        sum.findExtrema(anchors, new DoubleList().addAll(grid).addAll(parts.breaks()));
        complete &= !sum.budget.isExhausted();
        List<Double> listed = new ArrayList<>();
        for (double centre : sum.centres) {
            if (!parts.breaks().contains(centre)) listed.add(centre);
        }
        List<Double> kept = new ArrayList<>(new TreeSet<>(PointSets.nearest(listed, List.of(0.0), MOST_CENTRES)));
        return new Landmarks(kept, parts.breaks(), complete && kept.size() == listed.size(), parts.periodic());
    }

    /** The centres stand at the even places of the grid, with the midpoints between them. */
    private void keepStandingOut(double[] grid) {
        double[][] values = slopeAndCurvature.at(grid);
        if (values == null) return;
        double[] curvature = values[1];
        for (int i = 0; i < grid.length; i += 2) {
            int left = Math.max(0, i - 1);
            int right = Math.min(grid.length - 1, i + 1);
            double share = left == i ? 1 : right == i ? 0 : (grid[i] - grid[left]) / (grid[right] - grid[left]);
            double line = (1 - share) * curvature[left] + share * curvature[right];
            double nearby = Math.abs(curvature[left]) + Math.abs(curvature[right]);
            if (left == right || !(Math.abs(curvature[i] - line) <= STANDING_OUT * nearby))
                PointSets.add(centres, grid[i]);
        }
    }

    private void findExtrema(NavigableSet<Double> anchors, DoubleList points) {
        double size = anchors.isEmpty() ? 1 : 1 + Math.max(Math.abs(anchors.first()), Math.abs(anchors.last()));
        for (double point : MultiscaleGrid.around(anchors, support)) {
            if (Math.abs(point) < REACH * size && (point == 0 || Math.abs(point) > 1 / REACH)) points.add(point);
        }
        double[] x = points.toSortedSet();
        double[][] values = slope.at(x);
        if (values == null) return;
        Crossings crossings = new Crossings();
        for (int i = 0, signed = -1; i < x.length; i++) {
            double value = values[0][i];
            if (value == 0 || Double.isNaN(value)) continue;
            if (signed >= 0 && (values[0][signed] < 0) != (value < 0)) {
                crossings.add(0, value < 0 ? x[i] : x[signed], value < 0 ? x[signed] : x[i]);
            }
            signed = i;
        }
        for (double extremum : crossings.solve(slope)) PointSets.add(centres, extremum);
    }
}
