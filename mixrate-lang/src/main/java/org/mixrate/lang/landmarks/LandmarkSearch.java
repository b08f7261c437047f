package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.SignAnalysis;

/**
 * Walks a formula from the variable outwards, locating each {@link Feature} and each argument's extrema.
 *
 * <p>A function can only vary quickly near the landmarks of its parts, so grids around those resolve it. Its
 * derivatives are searched first: by Rolle's theorem their roots separate its own.
 */
public final class LandmarkSearch {

    /** To write down the derivatives of a function, and try them on one grid. */
    private static final int LEAST_WORK_PER_NODE = 20_000;

    private static final int MOST_ROOTS = 4096;
    /** Roots listed for one function whose waves are endless. */
    private static final int MOST_WAVES = 64;

    /** Derivatives grow quickly with their order. This one settles polynomials up to degree 6 for certain. */
    private static final int HIGHEST_ORDER = 5;
    /** A partial sum of a long mixture hides no mass, so past this many nodes it is left to the search of the whole. */
    private static final int LARGEST_PARTIAL_MIXTURE = 120;

    private final ExpressionGraph graph;
    private final Derivatives derivatives;
    private final Support support;
    private final SearchBudget budget;
    private final ZeroSearch roots;

    private final Findings findings;
    private final Set<Node> longMixtures = new HashSet<>();
    /** The extrema of each function searched so far. */
    private final Map<Node, List<Double>> extrema = new HashMap<>();

    private LandmarkSearch(ExpressionGraph graph, Derivatives derivatives, Support support, SearchBudget budget) {
        this.budget = budget;
        this.graph = graph;
        this.derivatives = derivatives;
        this.support = support;
        this.roots = new ZeroSearch(derivatives, support, budget);
        this.findings = new Findings(support);
    }

    public static Landmarks of(ExpressionGraph graph, Derivatives derivatives, Node logDensity, Support support) {
        return of(graph, derivatives, logDensity, support, SearchBudget.forSearch());
    }

    static Landmarks of(
            ExpressionGraph graph, Derivatives derivatives, Node logDensity, Support support, SearchBudget budget) {
        return new LandmarkSearch(graph, derivatives, support, budget).search(logDensity);
    }

    /** For a {@link LongSum}: all breaks, and the roots around which its small parts have a feature. No extrema. */
    static Landmarks ofParts(
            ExpressionGraph graph, Derivatives derivatives, Node logDensity, Support support, SearchBudget budget) {
        LandmarkSearch search = new LandmarkSearch(graph, derivatives, support, budget);
        SignAnalysis signs = new SignAnalysis();
        Map<Node, Integer> sizes = new HashMap<>();
        Set<Node> solved = new HashSet<>();
        for (Node node : Node.schedule(logDensity)) {
            int size = 1;
            for (int k = 0; k < node.arity(); k++) size += sizes.getOrDefault(node.argument(k), 0);
            sizes.put(node, Math.min(size, LARGEST_PARTIAL_MIXTURE));
            boolean joins = node.op() == Op.MUL
                    || (node.op() == Op.LOG_SUM_EXP && !node.argument(0).is(0));
            for (Feature feature : joins ? List.<Feature>of() : Feature.of(graph, node)) {
                Node function = feature.function();
                // The poles of the gamma functions are at zero and below, like a root.
                boolean atOrBelowZero = feature.lattice() == null || node.op() == Op.LGAMMA || node.op() == Op.TGAMMA;
                if (!function.varies() || (atOrBelowZero && signs.isPositive(function, true))) continue;
                if (feature.lattice() != null || !feature.smooth()) search.locate(node, feature);
                else if (size < LARGEST_PARTIAL_MIXTURE && solved.add(function)) search.findRoots(node, function, true);
            }
        }
        return search.result();
    }

    private Landmarks search(Node logDensity) {
        // Whatever rests on a lattice waits, so that an endless one can be listed near the other centres.
        List<Node> waiting = new ArrayList<>();
        Set<Node> onLattice = new HashSet<>();
        for (Node node : Node.schedule(logDensity)) {
            boolean waits = false;
            for (Feature feature : Feature.of(graph, node)) waits |= feature.lattice() != null;
            for (int k = 0; k < node.arity(); k++) waits |= onLattice.contains(node.argument(k));
            if (waits) {
                onLattice.add(node);
                waiting.add(node);
            } else {
                visit(node);
            }
        }
        findings.focus();
        for (Node node : waiting) visit(node);
        findExtrema(logDensity, true);
        return result();
    }

    private Landmarks result() {
        if (budget.isExhausted()) findings.markIncomplete();
        return findings.landmarks();
    }

    private void visit(Node node) {
        List<Feature> features = Feature.of(graph, node);
        if (features.isEmpty() && node.op() != Op.SELECT) return;
        boolean mixture = node.op() == Op.LOG_SUM_EXP;
        for (int k = 0; k < node.arity() && !budget.isExhausted(); k++) {
            if (!(mixture && isLongMixture(node.argument(k)))) findExtrema(node.argument(k), true);
        }
        if (mixture && isLongMixture(node)) return;
        for (Feature feature : features) locate(node, feature);
    }

    private void locate(Node owner, Feature feature) {
        Node function = feature.function();
        // Once the budget is spent, even the derivatives of the rest would take too long to write down.
        if (!function.varies() || (budget.isExhausted() && (function.degree() > 1 || feature.lattice() != null)))
            return;
        findExtrema(function, false);
        if (feature.lattice() == null) findRoots(owner, function, feature.smooth());
        else findCrossings(owner, function, feature.lattice(), feature.smooth());
    }

    private boolean isLongMixture(Node node) {
        if (node.op() != Op.LOG_SUM_EXP) return false;
        boolean isLong = longMixtures.contains(node.argument(0))
                || longMixtures.contains(node.argument(1))
                || Node.schedule(node).size() > LARGEST_PARTIAL_MIXTURE;
        if (isLong) longMixtures.add(node);
        return isLong;
    }

    /** With {@code list} they become centres; otherwise they only anchor later searches. */
    private void findExtrema(Node whole, boolean list) {
        Node function = withoutMonotoneShell(whole);
        if (function.degree() <= 1 || function.isLogical()) return;
        List<Double> points = extrema.get(function);
        if (points == null) {

            points = stationaryPoints(function);
            extrema.put(function, points);
            findings.remember(function, points);
        }
        if (list) findings.publish(points, true);
    }

    private List<Double> stationaryPoints(Node function) {
        if (!budget.allows(
                (double) LEAST_WORK_PER_NODE * Node.schedule(function).size())) return List.of();
        int highest = function.degree() == Node.NOT_POLYNOMIAL ? 2 : Math.min(function.degree() - 1, HIGHEST_ORDER);
        Node[] derivative = new Node[highest + 1];
        derivative[0] = function;
        for (int order = 1; order <= highest; order++) derivative[order] = derivatives.of(derivative[order - 1]);
        NavigableSet<Double> anchors = findings.anchors(function);
        for (int order = highest; order > 1; order--) solve(function, derivative[order], anchors, false);
        return solve(function, derivative[1], anchors, false);
    }

    /** Strips operations whose extrema are their argument's, or lie at a feature that has been visited. */
    private static Node withoutMonotoneShell(Node node) {
        while (node.arity() > 0) {
            Node a = node.argument(0);
            Node b = node.argument(node.arity() - 1);
            boolean shell = switch (node.op()) {
                case TGAMMA, LGAMMA, POLYGAMMA, SELECT -> false;
                default -> node.arity() == 1 || !a.varies() || !b.varies();
            };
            if (!shell) break;
            node = a.varies() ? a : b;
        }
        return node;
    }

    private void findRoots(Node owner, Node function, boolean smooth) {
        List<Double> points = solve(function, function, findings.anchors(function), !smooth);
        if (!smooth) findings.checkNothingIsHidden(function, null);
        findings.remember(owner, points);
        findings.publish(points, smooth);
    }

    private void findCrossings(Node owner, Node function, Lattice lattice, boolean smooth) {
        NavigableSet<Double> anchors = findings.anchors(function);
        for (double focus : findings.foci()) {
            if (support.contains(focus)) anchors.add(focus);
        }
        double[] x = MultiscaleGrid.around(anchors, support);

        Lattice.Listing listing =
                lattice.crossings(new MeteredEvaluator(budget, support, function), x, findings.foci());
        findings.remember(owner, listing.points());
        findings.publish(listing.points(), smooth);
        if (!listing.unlisted().isEmpty()) findings.leaveUnlisted(owner, listing.unlisted(), smooth);
        if (!smooth) findings.checkNothingIsHidden(function, lattice);
    }

    /** The roots of {@code f}, which is {@code function} or a derivative of it. Of endless waves, only the nearest. */
    private List<Double> solve(Node function, Node f, NavigableSet<Double> anchors, boolean singular) {
        boolean endless = findings.hasUnlisted(function);
        int most = endless ? MOST_WAVES : MOST_ROOTS;
        List<Double> points = roots.of(f, anchors, singular, findings.foci(), most);
        if (points.size() == most && (singular || !endless)) findings.markIncomplete();
        return points;
    }
}
