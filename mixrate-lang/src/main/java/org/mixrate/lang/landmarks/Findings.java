package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/** What a {@link LandmarkSearch} has found so far, and on account of which nodes. */
final class Findings {
    private static final int MOST_BREAKS = 2048;

    /** A list that cannot be complete gives no rate, so a long one is not worth its cost. */
    private static final int MOST_OF_MORE = 512;

    private static final int MOST_FOCI = 8;

    private final Support support;
    private final NavigableSet<Double> centres = new TreeSet<>();
    private final NavigableSet<Double> breaks = new TreeSet<>();
    /** What was found on account of each node. It anchors the search of any function that contains the node. */
    private final Map<Node, List<Double>> found = new HashMap<>();
    /** Where a node has more waves or steps than were listed. */
    private final Map<Node, List<Enclosure>> unlisted = new HashMap<>();

    private List<Double> foci = List.of(0.0);
    private boolean complete = true;
    private boolean periodic;

    Findings(Support support) {
        this.support = support;
    }

    /** The points near which endless roots are listed. */
    List<Double> foci() {
        return foci;
    }

    /** Moves the foci to the landmarks so far that are nearest to 0. */
    void focus() {
        double origin = Math.max(support.lower(), Math.min(support.upper(), 0));
        NavigableSet<Double> candidates = new TreeSet<>(centres);
        candidates.addAll(breaks);
        candidates.add(origin);
        foci = PointSets.nearest(candidates, List.of(origin), MOST_FOCI);
    }

    NavigableSet<Double> anchors(Node function) {
        NavigableSet<Double> anchors = new TreeSet<>();
        for (Node node : Node.schedule(function)) {
            for (double point : found.getOrDefault(node, List.of())) PointSets.add(anchors, point);
        }
        return anchors;
    }

    void remember(Node node, List<Double> points) {
        List<Double> all = new ArrayList<>(found.getOrDefault(node, List.of()));
        all.addAll(points);
        found.put(node, all);
    }

    /** Lists points as centres if they are smooth, and else as breaks. */
    void publish(List<Double> points, boolean smooth) {
        for (double point : points) {
            if (PointSets.same(support.lower(), point) || PointSets.same(support.upper(), point)) continue;
            PointSets.add(smooth ? centres : breaks, point);
        }
    }

    void leaveUnlisted(Node owner, List<Enclosure> cells, boolean smooth) {
        unlisted.put(owner, cells);
        periodic |= smooth || owner.op() == Op.TAN;
        complete &= smooth;
    }

    boolean hasUnlisted(Node function) {
        return !unlisted.isEmpty() && !unlistedIn(Node.schedule(function)).isEmpty();
    }

    void markIncomplete() {
        complete = false;
    }

    /** The breaks are complete only if their function stays clear of zero, or of the lattice, among unlisted waves. */
    void checkNothingIsHidden(Node function, @Nullable Lattice lattice) {
        if (!complete) return;
        List<Node> schedule = Node.schedule(function);
        for (Enclosure cell : unlistedIn(schedule)) {
            Enclosure range = cell.image(schedule);
            complete = lattice == null ? range.excludesZero() : lattice.misses(range);
            if (!complete) return;
        }
    }

    Landmarks landmarks() {
        List<Double> smooth = new ArrayList<>();
        for (double centre : centres) {
            if (!PointSets.has(breaks, centre)) smooth.add(centre);
        }
        boolean all = complete && breaks.size() <= MOST_BREAKS;
        List<Double> listed =
                new ArrayList<>(all ? breaks : new TreeSet<>(PointSets.nearest(breaks, foci, MOST_OF_MORE)));
        return new Landmarks(smooth, listed, all, periodic);
    }

    private List<Enclosure> unlistedIn(List<Node> schedule) {
        List<Enclosure> cells = new ArrayList<>();
        for (Node node : schedule) cells.addAll(unlisted.getOrDefault(node, List.of()));
        return cells;
    }
}
