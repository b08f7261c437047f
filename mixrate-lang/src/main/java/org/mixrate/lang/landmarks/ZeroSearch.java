package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.WideEvaluator;

/** Finds where a node is zero, within a budget of work. */
record ZeroSearch(Derivatives derivatives, Support support, SearchBudget budget) {

    /** Roots found in one round anchor the next, which finds their close neighbours. */
    private static final int MOST_ROUNDS = 4;
    /** Around one anchor, unless its neighbours are very close. */
    private static final int FEWEST_GRID_POINTS = 40;

    /**
     * The points inside the support where {@code f} changes sign, which are added to the anchors. With {@code touches},
     * also the anchors at which it is zero to within rounding: a double root is an extremum, so it is among them.
     * Only the {@code most} that are nearest to the foci are kept.
     */
    List<Double> of(Node f, NavigableSet<Double> anchors, boolean touches, List<Double> foci, int most) {
        List<Double> roots = new ArrayList<>();
        if (!f.varies()) return roots;
        if (f.degree() == 1) {
            double root = solveAffine(f);
            if (support.contains(root)) {
                roots.add(root);
                PointSets.add(anchors, root);
            }
            return roots;
        }
        MeteredEvaluator withError = new MeteredEvaluator(budget, support, f, derivatives.relativeError(f));
        for (int round = 0;
                round < MOST_ROUNDS && withError.affords((double) FEWEST_GRID_POINTS * anchors.size());
                round++) {
            double[] x = MultiscaleGrid.around(anchors, support);
            double[][] samples = withError.at(x);
            if (samples == null) break;
            roots = PointSets.nearest(scan(f, x, samples[0], samples[1], anchors, touches), foci, most);
            boolean foundNew = false;
            for (double root : roots) foundNew |= PointSets.add(anchors, root);
            if (!foundNew || roots.size() == most) break;
        }
        return roots;
    }

    /** Newton's method: the first step lands within rounding, and the next ones on the exact root if there is one. */
    private double solveAffine(Node f) {
        double slope = WideEvaluator.valueOf(derivatives.of(f));
        WideEvaluator function = new WideEvaluator(new FormulaCode(f));
        double root = 0;
        for (int step = 0; step < 3; step++) root -= function.at(root) / slope;
        return root;
    }

    /** A sample within its rounding error of zero has no sign, or noise would give roots without end. */
    private List<Double> scan(
            Node f, double[] x, double[] value, double[] error, NavigableSet<Double> anchors, boolean touches) {
        List<Double> roots = new ArrayList<>();
        Crossings crossings = new Crossings();
        boolean bisect = false;
        int signed = -1;
        int vanishing = -1;
        for (int i = 0; i < x.length; i++) {
            if (Double.isNaN(value[i])) {
                signed = -1;
            } else if (value[i] == 0 || error[i] >= 1) {
                if (x[i] == 0 || anchors.contains(x[i])) {
                    vanishing = i;
                    if (touches) roots.add(x[i]);
                }
            } else {
                if (signed >= 0 && (value[signed] < 0) != (value[i] < 0)) {
                    if (vanishing > signed) {
                        roots.add(x[vanishing]);
                    } else {
                        crossings.add(0, value[i] < 0 ? x[i] : x[signed], value[i] < 0 ? x[signed] : x[i]);
                        bisect = true;
                    }
                }
                signed = i;
            }
        }
        if (bisect) roots.addAll(crossings.solve(new MeteredEvaluator(budget, support, f)));
        return roots;
    }
}
