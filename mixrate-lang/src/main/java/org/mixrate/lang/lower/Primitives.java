package org.mixrate.lang.lower;

import java.util.List;
import java.util.Set;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.StableLog;
import org.mixrate.lang.quantile.QuantileFamily;

/** The nodes that operators, and the prelude's names in capitals, stand for. */
final class Primitives {
    private static final String QUANTILE = "_QUANTILE";

    private final ExpressionGraph graph;
    private final StableLog logs;

    /** The inputs that are known to hold data. */
    private final Set<Node> data;

    Primitives(ExpressionGraph graph, Set<Node> data) {
        this.graph = graph;
        this.data = data;
        logs = new StableLog(graph);
    }

    Node prefix(String operator, Node a) {
        if (operator.equals("!")) return not(a);
        return operator.equals("-") ? graph.negate(a) : a;
    }

    Node binary(String operator, Node a, Node b) {
        return switch (operator) {
            case "+" -> graph.add(a, b);
            case "-" -> graph.sub(a, b);
            case "*" -> graph.mul(a, b);
            case "/" -> graph.div(a, b);
            case "^" -> graph.pow(a, b);
            case "<" -> graph.apply(Op.LESS, a, b);
            case ">" -> graph.apply(Op.LESS, b, a);
            case "<=" -> graph.apply(Op.LESS_EQUAL, a, b);
            case ">=" -> graph.apply(Op.LESS_EQUAL, b, a);
            case "==" -> graph.apply(Op.EQUAL, a, b);
            case "!=" -> not(graph.apply(Op.EQUAL, a, b));
            case "&&" -> graph.and(truth(a), truth(b));
            case "||" -> graph.select(truth(a), graph.constant(1), truth(b));
            default -> throw new IllegalArgumentException("not an operator: " + operator);
        };
    }

    private Node not(Node a) {
        return graph.apply(Op.EQUAL, a, graph.constant(0));
    }

    Node truth(Node a) {
        return a.isLogical() ? a : graph.select(not(a), graph.constant(0), graph.constant(1));
    }

    private boolean isData(Node root) {
        if (data.isEmpty() || !root.varies()) return !root.varies();
        return Node.schedule(root).stream().allMatch(node -> node.op() != Op.INPUT || data.contains(node));
    }

    Node named(String name, List<Node> arguments) {
        if (name.endsWith(QUANTILE)) {
            QuantileFamily family = QuantileFamily.valueOf(name.substring(0, name.length() - QUANTILE.length()));
            return graph.quantile(family.code(), arguments.toArray(new Node[0]));
        }
        if (name.equals("IS_CONSTANT")) return graph.constant(arguments.get(0).isConstant() ? 1 : 0);
        if (name.equals("IS_DATA")) return graph.constant(isData(arguments.get(0)) ? 1 : 0);
        Op op = Op.valueOf(name);
        if (op == Op.LOG) return logs.log(arguments.get(0));
        if (op == Op.LOG1P) return logs.log1p(arguments.get(0));
        return graph.apply(op, arguments.toArray(new Node[0]));
    }
}
