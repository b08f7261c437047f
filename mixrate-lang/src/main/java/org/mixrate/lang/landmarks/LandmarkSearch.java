package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Signs;
import org.mixrate.lang.run.Machine;
import org.mixrate.lang.run.Program;

/**
 * Walks a formula from the variable outwards, locating each {@link Feature} and each argument's extrema.
 *
 * <p>A function can only vary quickly near the landmarks of its parts, so ladders around those resolve it. Its
 * derivatives are searched first: by Rolle's theorem their roots separate its own.
 */
public final class LandmarkSearch {
    private static final int MOST_BREAKS = 512;
    private static final int MOST_ROOTS = 4096;
    /** Roots listed for one function whose waves are endless. */
    private static final int MOST_WAVES = 64;

    private static final int MOST_FOCI = 8;
    /** Derivatives grow quickly with their order. This one settles polynomials up to degree 6 for certain. */
    private static final int HIGHEST_ORDER = 5;
    /** A partial sum of a long mixture hides no mass, so past this many nodes it is left to the search of the whole. */
    private static final int LARGEST_PARTIAL_MIXTURE = 120;

    private final Graph graph;
    private final Derivatives derivatives;
    private final Support support;
    private final Roots roots;

    private final NavigableSet<Double> centres = new TreeSet<>();
    private final NavigableSet<Double> breaks = new TreeSet<>();
    /** What was found on account of each node. It anchors the search of any function that contains the node. */
    private final Map<Node, List<Double>> found = new HashMap<>();
    /** Where a node has more waves or steps than were listed. */
    private final Map<Node, List<Interval>> unlisted = new HashMap<>();
    /** The extrema of each function searched so far. */
    private final Map<Node, List<Double>> extrema = new HashMap<>();

    private List<Double> foci = List.of(0.0);
    private boolean complete = true;
    private boolean periodic;

    private LandmarkSearch(Graph graph, Derivatives derivatives, Support support) {
        this.graph = graph;
        this.derivatives = derivatives;
        this.support = support;
        this.roots = new Roots(derivatives, support);
    }

    public static Landmarks of(Graph graph, Derivatives derivatives, Node logDensity, Support support) {
        return new LandmarkSearch(graph, derivatives, support).search(logDensity);
    }

    /** For a {@link LongSum}: all breaks, and the roots around which its small parts have a feature. No extrema. */
    static Landmarks ofParts(Graph graph, Derivatives derivatives, Node logDensity, Support support) {
        LandmarkSearch search = new LandmarkSearch(graph, derivatives, support);
        Signs signs = new Signs();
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
        foci = foci();
        for (Node node : waiting) visit(node);
        findExtrema(logDensity, true);
        return result();
    }

    private Landmarks result() {
        List<Double> smooth = new ArrayList<>();
        for (double centre : centres) {
            if (!Points.has(breaks, centre)) smooth.add(centre);
        }
        List<Double> listed = new ArrayList<>(new TreeSet<>(Points.nearest(breaks, foci, MOST_BREAKS)));
        return new Landmarks(
                smooth, listed, complete && !roots.exhausted() && listed.size() == breaks.size(), periodic);
    }

    private List<Double> foci() {
        double origin = Math.max(support.lower(), Math.min(support.upper(), 0));
        NavigableSet<Double> candidates = new TreeSet<>(centres);
        candidates.addAll(breaks);
        candidates.add(origin);
        return Points.nearest(candidates, List.of(origin), MOST_FOCI);
    }

    private void visit(Node node) {
        List<Feature> features = Feature.of(graph, node);
        if (features.isEmpty() && node.op() != Op.SELECT) return;
        boolean mixture = node.op() == Op.LOG_SUM_EXP;
        for (int k = 0; k < node.arity(); k++) {
            if (!(mixture && isLongMixture(node.argument(k)))) findExtrema(node.argument(k), true);
        }
        if (mixture && isLongMixture(node)) return;
        for (Feature feature : features) locate(node, feature);
    }

    private void locate(Node owner, Feature feature) {
        Node function = feature.function();
        // Once the budget is spent, even the derivatives of the rest would take too long to write down.
        if (!function.varies() || (roots.exhausted() && function.degree() > 1)) return;
        findExtrema(function, false);
        if (feature.lattice() == null) findRoots(owner, function, feature.smooth());
        else findCrossings(owner, function, feature.lattice(), feature.smooth());
    }

    private static boolean isLongMixture(Node node) {
        return node.op() == Op.LOG_SUM_EXP && Node.schedule(node).size() > LARGEST_PARTIAL_MIXTURE;
    }

    /** With {@code list} they become centres; otherwise they only anchor later searches. */
    private void findExtrema(Node whole, boolean list) {
        Node function = withoutMonotoneShell(whole);
        if (function.degree() <= 1 || function.isLogical()) return;
        List<Double> points = extrema.get(function);
        if (points == null) {
            points = stationaryPoints(function);
            extrema.put(function, points);
            remember(function, points);
        }
        if (list) publish(centres, points);
    }

    private List<Double> stationaryPoints(Node function) {
        int highest = function.degree() == Node.NOT_POLYNOMIAL ? 2 : Math.min(function.degree() - 1, HIGHEST_ORDER);
        Node[] derivative = new Node[highest + 1];
        derivative[0] = function;
        for (int order = 1; order <= highest; order++) derivative[order] = derivatives.of(derivative[order - 1]);
        NavigableSet<Double> anchors = anchors(function);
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
        List<Double> points = solve(function, function, anchors(function), !smooth);
        if (!smooth) complete = complete && nothingIsHidden(function, null);
        remember(owner, points);
        publish(smooth ? centres : breaks, points);
    }

    private void findCrossings(Node owner, Node function, Lattice lattice, boolean smooth) {
        NavigableSet<Double> anchors = anchors(function);
        for (double focus : foci) {
            if (support.contains(focus)) anchors.add(focus);
        }
        double[] x = Ladder.around(anchors, support);
        Program program = new Program(function);
        if (!roots.afford((double) x.length * program.size())) return;
        Lattice.Listing listing = lattice.crossings(new Machine(program, support), x, foci);
        remember(owner, listing.points());
        publish(smooth ? centres : breaks, listing.points());
        if (!listing.unlisted().isEmpty()) {
            unlisted.put(owner, listing.unlisted());
            periodic |= smooth || owner.op() == Op.TAN;
            complete &= smooth;
        }
        if (!smooth) complete = complete && nothingIsHidden(function, lattice);
    }

    /** Whether a function stays clear of zero, or of the lattice, among the waves that were not listed. */
    private boolean nothingIsHidden(Node function, @Nullable Lattice lattice) {
        List<Node> schedule = Node.schedule(function);
        for (Interval cell : unlistedIn(schedule)) {
            Interval range = cell.image(schedule);
            if (!(lattice == null ? range.excludesZero() : lattice.misses(range))) return false;
        }
        return true;
    }

    private List<Interval> unlistedIn(List<Node> schedule) {
        List<Interval> cells = new ArrayList<>();
        for (Node node : schedule) cells.addAll(unlisted.getOrDefault(node, List.of()));
        return cells;
    }

    /** The roots of {@code f}, which is {@code function} or a derivative of it. Of endless waves, only the nearest. */
    private List<Double> solve(Node function, Node f, NavigableSet<Double> anchors, boolean singular) {
        boolean endless =
                !unlisted.isEmpty() && !unlistedIn(Node.schedule(function)).isEmpty();
        int most = endless ? MOST_WAVES : MOST_ROOTS;
        List<Double> points = roots.of(f, anchors, singular, foci, most);
        if (points.size() == most && (singular || !endless)) complete = false;
        return points;
    }

    private NavigableSet<Double> anchors(Node function) {
        NavigableSet<Double> anchors = new TreeSet<>();
        for (Node node : Node.schedule(function)) {
            for (double point : found.getOrDefault(node, List.of())) Points.add(anchors, point);
        }
        return anchors;
    }

    private void remember(Node node, List<Double> points) {
        List<Double> all = new ArrayList<>(found.getOrDefault(node, List.of()));
        all.addAll(points);
        found.put(node, all);
    }

    private void publish(NavigableSet<Double> set, List<Double> points) {
        for (double point : points) {
            if (!Points.same(support.lower(), point) && !Points.same(support.upper(), point)) Points.add(set, point);
        }
    }
}
