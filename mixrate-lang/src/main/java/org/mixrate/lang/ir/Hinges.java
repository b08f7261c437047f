package org.mixrate.lang.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Splits a sum in one variable into the terms that are linear on each side of a kink, such as |y − x|, and the rest. */
public final class Hinges {
    /** The function left · (x − knot) below its knot, and right · (x − knot) above. */
    public record Hinge(double knot, double left, double right) {
        private Hinge times(double factor) {
            return new Hinge(knot, factor * left, factor * right);
        }

        private boolean isLine() {
            return left == right;
        }

        private boolean isFinite() {
            return Double.isFinite(knot) && Double.isFinite(left) && Double.isFinite(right);
        }
    }

    private final Map<Node, Hinge> known = new HashMap<>();
    private final List<Hinge> all = new ArrayList<>();
    private Node rest;

    public Hinges(ExpressionGraph graph, Node sum) {
        List<Node> nodes = Node.schedule(sum);
        for (Node node : nodes) {
            Hinge hinge = read(node);
            if (hinge != null && hinge.isFinite()) known.put(node, hinge);
        }
        rest = graph.constant(0);
        // From the sum down, a node's weight is known once all its readers have been seen.
        Map<Node, Double> weights = new HashMap<>(Map.of(sum, 1.0));
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            Double weight = weights.get(node);
            if (weight == null) continue;
            Hinge hinge = known.get(node);
            if (hinge != null && hinge.times(weight).isFinite()) all.add(hinge.times(weight));
            else if (!passOn(node, weight, weights)) rest = graph.add(rest, graph.mul(weight, node));
        }
    }

    public List<Hinge> all() {
        return List.copyOf(all);
    }

    /** The sum less the hinges. */
    public Node rest() {
        return rest;
    }

    /** Gives the arguments of a node their shares of its weight, and returns whether it is linear in them. */
    private static boolean passOn(Node node, double weight, Map<Node, Double> weights) {
        if (node.arity() != 2) return false;
        Node a = node.argument(0);
        Node b = node.argument(1);
        if (node.op() == Op.ADD || node.op() == Op.SUB) {
            weights.merge(a, weight, Double::sum);
            weights.merge(b, node.op() == Op.ADD ? weight : -weight, Double::sum);
        } else if (node.op() == Op.MUL && a.isConstant()) {
            weights.merge(b, weight * a.immediate(), Double::sum);
        } else if (node.op() == Op.DIV && b.isConstant()) {
            weights.merge(a, weight / b.immediate(), Double::sum);
        } else {
            return false;
        }
        return true;
    }

    private @Nullable Hinge read(Node node) {
        if (node.op() == Op.INPUT) return new Hinge(0, 1, 1);
        if (node.op() == Op.SELECT) return choice(node);
        if (node.arity() == 0) return null;
        Node first = node.argument(0);
        Node last = node.argument(node.arity() - 1);
        Hinge u = known.get(first.isConstant() ? last : first);
        if (u == null) return null;
        if (node.op() == Op.ABS) return new Hinge(u.knot, -Math.abs(u.left), Math.abs(u.right));
        if (!first.isConstant() && !last.isConstant()) return null;
        double c = (first.isConstant() ? first : last).immediate();
        return switch (node.op()) {
            case ADD -> shifted(u, c);
            case SUB -> difference(first, last);
            case MUL -> u.times(c);
            case DIV -> last.isConstant() ? u.times(1 / c) : null;
            case MAX -> c == 0 ? new Hinge(u.knot, Math.min(u.left, 0), Math.max(u.right, 0)) : null;
            case MIN -> c == 0 ? new Hinge(u.knot, Math.max(u.left, 0), Math.min(u.right, 0)) : null;
            default -> null;
        };
    }

    /** A choice between two hinges that changes at the knot of both, as in the check function of a quantile. */
    private @Nullable Hinge choice(Node node) {
        Node condition = node.argument(0);
        if (condition.op() != Op.LESS && condition.op() != Op.LESS_EQUAL) return null;
        Hinge gap = difference(condition.argument(0), condition.argument(1));
        Hinge then = known.get(node.argument(1));
        Hinge otherwise = known.get(node.argument(2));
        if (gap == null || then == null || otherwise == null) return null;
        if (gap.knot != then.knot || gap.knot != otherwise.knot) return null;
        return gap.left > 0
                ? new Hinge(gap.knot, then.left, otherwise.right)
                : new Hinge(gap.knot, otherwise.left, then.right);
    }

    /** a − b, if one is a constant and the other a line. */
    private @Nullable Hinge difference(Node a, Node b) {
        Hinge u = known.get(a.isConstant() ? b : a);
        if (u == null) return null;
        if (a.isConstant()) return shifted(u.times(-1), a.immediate());
        return b.isConstant() ? shifted(u, -b.immediate()) : null;
    }

    private static @Nullable Hinge shifted(Hinge u, double offset) {
        return u.isLine() && u.left != 0 ? new Hinge(u.knot - offset / u.left, u.left, u.left) : null;
    }
}
