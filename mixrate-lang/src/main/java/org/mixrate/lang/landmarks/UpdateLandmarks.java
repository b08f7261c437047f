package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Substitution;

/** The landmarks of an update's parts that depend on x alone, or on x and a few values of the discrete draws. */
public final class UpdateLandmarks {
    /** Combinations of discrete values that are tried, in all. */
    private static final int MOST_CASES = 512;

    /** The values that a discrete draw can take. Either end may be infinite. */
    public record Values(double lowest, double highest) {}

    private final ExpressionGraph graph;
    private final BitSet continuous;
    private final List<Values> values;
    private final Set<Node> parts = new LinkedHashSet<>();
    private int cases;
    private boolean complete = true;
    private boolean waves;

    private UpdateLandmarks(ExpressionGraph graph, BitSet continuous, List<Values> values) {
        this.graph = graph;
        this.continuous = continuous;
        this.values = values;
    }

    /** {@code continuous} has a bit for each continuous draw, and {@code values} an entry for every draw. */
    public static Landmarks of(
            ExpressionGraph graph, List<Node> roots, BitSet continuous, List<Values> values, Support support) {
        UpdateLandmarks finder = new UpdateLandmarks(graph, continuous, values);
        finder.collect(roots);
        return finder.search(support);
    }

    /** Gathers the largest functions of x alone. */
    private void collect(List<Node> roots) {
        List<Node> schedule = Node.schedule(roots);
        Map<Node, Dependence> dependence = Dependence.of(schedule, continuous);
        List<Node> candidates = new ArrayList<>(roots);
        for (Node node : schedule) {
            Dependence joint = Dependence.ofArguments(node, dependence);
            if (!joint.random() || !joint.onX()) continue;
            for (int k = 0; k < node.arity(); k++) candidates.add(node.argument(k));
            waves |= node.op() == Op.SIN || node.op() == Op.COS || node.op() == Op.TAN;
            if (joint.noiseFreeInX() && Switches.function(graph, node) != null) enumerate(node, joint.firstDiscrete());
        }
        for (Node candidate : candidates) {
            if (candidate.degree() > 1 && !Dependence.get(dependence, candidate).random()) parts.add(candidate);
        }
    }

    /** A kink or a jump in x whose place depends on draws. Only discrete ones can be gone through. */
    private void enumerate(Node node, int draw) {
        if (draw == Dependence.NONE) {
            complete = false;
            return;
        }
        Values range = values.get(draw);
        double count = range.highest() - range.lowest() + 1;
        if (!(cases + count <= MOST_CASES)) {
            complete = false;
            return;
        }
        cases += (int) count;
        List<Node> instances = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Substitution fixed = new Substitution(graph);
            fixed.bind(graph.input(draw + 1), graph.constant(range.lowest() + i));
            instances.add(fixed.of(node));
        }
        collect(instances);
    }

    private Landmarks search(Support support) {
        Derivatives derivatives = new Derivatives(graph);
        NavigableSet<Double> centres = new TreeSet<>();
        NavigableSet<Double> breaks = new TreeSet<>();
        boolean periodic = waves && Double.isInfinite(support.upper() - support.lower());
        SearchBudget forSearch = SearchBudget.forSearch();
        SearchBudget forSums = SearchBudget.forSums();
        for (Node part : parts) {
            // The part that spent a budget has already left the list incomplete.
            if (forSearch.isExhausted() || forSums.isExhausted()) break;
            Landmarks found = LongSum.isLong(part)
                    ? LongSum.of(graph, part, support, forSearch, forSums)
                    : LandmarkSearch.of(graph, derivatives, part, support, forSearch);
            for (double centre : found.centres()) PointSets.add(centres, centre);
            for (double point : found.breaks()) PointSets.add(breaks, point);
            complete &= found.complete();
            periodic |= found.periodic();
        }
        centres.removeIf(centre -> PointSets.has(breaks, centre));
        return new Landmarks(List.copyOf(centres), List.copyOf(breaks), complete, periodic);
    }
}
