package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.SignAnalysis;
import org.mixrate.lang.ir.StableLog;
import org.mixrate.lang.ir.Substitution;

/**
 * Replaces a uniform draw that serves only in one comparison, as in a Metropolis test, by a Bernoulli draw. Quadrature
 * then sums over two outcomes, and need not integrate a step function.
 */
final class BernoulliRewrite {
    /** How deep the structure of a probability is looked into. Giving up costs only a needless switching function. */
    private static final int DEPTH = 8;

    private final ExpressionGraph graph;
    private final UpdateTrace draws;
    private final SignAnalysis signs = new SignAnalysis();
    private final Map<Node, List<Node>> users = new HashMap<>();
    private final List<Node> roots = new ArrayList<>();
    /** Of two uniform draws that meet in a comparison, the second stays continuous. */
    private final Set<Node> converted = new HashSet<>();

    /** {@code sites} are the draws on which the new state depends. */
    BernoulliRewrite(ExpressionGraph graph, UpdateTrace draws, Node state, List<DrawSite> sites) {
        this.graph = graph;
        this.draws = draws;
        roots.add(state);
        for (DrawSite site : sites) roots.addAll(site.inputs());
        for (Node node : Node.schedule(roots)) {
            PathCondition place = draws.placeOf(node);
            if (place != null) roots.add(place.guard());
        }
        for (Node node : Node.schedule(roots)) {
            for (int k = 0; k < node.arity(); k++) {
                users.computeIfAbsent(node.argument(k), key -> new ArrayList<>())
                        .add(node);
            }
        }
    }

    /** The Bernoulli draw that stands for the comparison, or else the same site. */
    DrawSite convert(DrawSite site) {
        if (!site.law().name().equals("uniform")) return site;
        List<Node> chain = new ArrayList<>(List.of(site.node()));
        Node top = site.node();
        while (top.op() != Op.LESS && top.op() != Op.LESS_EQUAL) {
            List<Node> next = users.getOrDefault(top, List.of());
            if (next.size() != 1 || roots.contains(top)) return site;
            top = next.get(0);
            chain.add(top);
        }
        // The comparison says that the chain's last link is below the threshold, or above it. Undo link after link.
        boolean below = top.argument(0).equals(chain.get(chain.size() - 2));
        Node threshold = top.argument(below ? 1 : 0);
        for (int i = chain.size() - 2; i > 0; i--) {
            Node link = chain.get(i);
            boolean first = link.argument(0).equals(chain.get(i - 1));
            Node other = link.argument(first ? link.arity() - 1 : 0);
            boolean negative = other.isConstant() && other.immediate() < 0;
            switch (link.op()) {
                case LOG, LOG1P -> {
                    if (!isDefinedAtBothEnds(link, site)) return site;
                    threshold = graph.apply(link.op() == Op.LOG ? Op.EXP : Op.EXPM1, threshold);
                }
                case ADD -> threshold = graph.sub(threshold, other);
                case SUB -> {
                    threshold = first ? graph.add(threshold, other) : graph.sub(other, threshold);
                    below ^= !first;
                }
                case MUL, DIV -> {
                    if (!(negative || signs.isPositive(other, true)) || (link.op() == Op.DIV && !first)) return site;
                    threshold = graph.apply(link.op() == Op.MUL ? Op.DIV : Op.MUL, threshold, other);
                    below ^= negative;
                }
                default -> {
                    return site;
                }
            }
        }
        return converted.add(top) ? bernoulli(site, top, threshold, below) : site;
    }

    private boolean isDefinedAtBothEnds(Node link, DrawSite uniform) {
        for (Node end : uniform.parameters()) {
            Substitution atEnd = new Substitution(graph);
            atEnd.bind(uniform.node(), end);
            Node value = atEnd.of(link);
            if (value.isConstant() ? Double.isNaN(value.immediate()) : !signs.isPositive(value.argument(0), true))
                return false;
        }
        return true;
    }

    private DrawSite bernoulli(DrawSite uniform, Node comparison, Node threshold, boolean below) {
        Node low = uniform.parameters().get(0);
        Node probability = graph.div(
                graph.sub(threshold, low), graph.sub(uniform.parameters().get(1), low));
        Node log = unclamped(new StableLog(graph).log(probability), DEPTH);
        if (!signs.isPositive(probability, true)) {
            Node never = graph.constant(Double.NEGATIVE_INFINITY);
            log = graph.select(graph.apply(Op.LESS, graph.constant(0), probability), log, never);
        }
        // The probability need only make sense where the comparison is reached.
        PathCondition place = Objects.requireNonNullElse(draws.placeOf(comparison), uniform.place());
        return new DrawSite(comparison, Prelude.threshold(), true, List.of(log), uniform.requirements(), place, !below);
    }

    /** A log probability without the writer's own clamp at 0, which would leave a switching function flat on zero. */
    private Node unclamped(Node log, int depth) {
        if (log.is(0)) return graph.constant(1);
        if (depth == 0) return log;
        if (log.op() == Op.SELECT) {
            Node test = log.argument(0);
            for (int k = 0; k < 2 && (test.op() == Op.LESS || test.op() == Op.LESS_EQUAL); k++) {
                // 0 < r ? 0 : r, or r < 0 ? r : 0.
                Node free = test.argument(1 - k);
                if (test.argument(k).is(0)
                        && log.argument(1 + k).is(0)
                        && log.argument(2 - k).equals(free)) return free;
            }
            return graph.select(
                    log.argument(0), unclamped(log.argument(1), depth - 1), unclamped(log.argument(2), depth - 1));
        }
        Node clamped = log.op() == Op.LOG ? log.argument(0) : log;
        if (clamped.op() != Op.MIN) return log;
        for (int k = 0; k < 2; k++) {
            if (!clamped.argument(k).is(log.op() == Op.LOG ? 1 : 0)) continue;
            Node free = clamped.argument(1 - k);
            return log.op() == Op.LOG ? graph.apply(Op.LOG, free) : free;
        }
        return log;
    }
}
