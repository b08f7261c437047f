package org.mixrate.lang.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds up the terms of many observations. Squares of the form w (r (c + s u))² with the same nodes r and u become one,
 * r² (W (u − m)² + R), by West's update of a weighted mean, which does not cancel. So a normal likelihood stays short.
 */
public final class Summation {
    /** offset + slope × base. */
    private record Affine(double offset, double slope, Node base) {}

    private static final class Squares {
        double weight;
        double mean;
        double rest;
    }

    private final ExpressionGraph graph;
    /** By r, u and the sign of w. */
    private final Map<List<Node>, Squares> squares = new LinkedHashMap<>();

    private Node others;

    public Summation(ExpressionGraph graph) {
        this.graph = graph;
        others = graph.constant(0);
    }

    public void add(Node term) {
        Affine outer = affine(term);
        if (outer.base.op() != Op.INTEGER_POW
                || outer.base.immediate() != 2
                || !addSquare(outer.slope, outer.base.argument(0))) {
            others = graph.add(others, term);
        } else {
            others = graph.add(others, graph.constant(outer.offset));
        }
    }

    public Node total() {
        Node total = others;
        for (Map.Entry<List<Node>, Squares> entry : squares.entrySet()) {
            List<Node> key = entry.getKey();
            Squares sum = entry.getValue();
            Node spread = graph.mul(sum.weight, graph.pow(graph.sub(key.get(1), graph.constant(sum.mean)), 2));
            Node scale = graph.mul(key.get(2), graph.pow(key.get(0), 2));
            total = graph.add(total, graph.mul(scale, graph.add(spread, graph.constant(sum.rest))));
        }
        return total;
    }

    private boolean addSquare(double weight, Node root) {
        Affine line = affine(root);
        Node factor = graph.constant(1);
        if (line.offset == 0 && line.base.op() == Op.MUL) {
            // Of two factors, the later is the one that was made for this observation.
            weight *= line.slope * line.slope;
            factor = line.base.argument(0);
            line = affine(line.base.argument(1));
        }
        double size = Math.abs(weight) * line.slope * line.slope;
        double centre = -line.offset / line.slope;
        if (!Scalars.isNormal(size) || !Double.isFinite(size * centre * centre)) return false;
        Squares sum = squares.computeIfAbsent(
                List.of(factor, line.base, graph.constant(Math.signum(weight))), key -> new Squares());
        double shift = centre - sum.mean;
        double share = size / (sum.weight + size);
        sum.rest += sum.weight * share * shift * shift;
        sum.mean += share * shift;
        sum.weight += size;
        return true;
    }

    private static Affine affine(Node node) {
        double offset = 0;
        double slope = 1;
        while (node.arity() == 2) {
            Node a = node.argument(0);
            Node b = node.argument(1);
            if (node.op() == Op.DIV && b.isConstant()) {
                slope /= b.immediate();
                node = a;
                continue;
            }
            if (!a.isConstant() || (node.op() != Op.ADD && node.op() != Op.SUB && node.op() != Op.MUL)) break;
            if (node.op() == Op.MUL) slope *= a.immediate();
            else offset += slope * a.immediate();
            if (node.op() == Op.SUB) slope = -slope;
            node = b;
        }
        return new Affine(offset, slope, node);
    }
}
