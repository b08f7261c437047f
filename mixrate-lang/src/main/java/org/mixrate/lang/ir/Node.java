package org.mixrate.lang.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** One immutable operation. Its {@link ExpressionGraph} holds no other like it, so equal nodes are the same object. */
public final class Node {
    /** The degree of anything that is not a polynomial of modest degree. */
    public static final int NOT_POLYNOMIAL = 1000;

    private final int id;
    private final Op op;
    private final double immediate;
    private final Node[] arguments;
    private final int degree;
    private final boolean logical;

    Node(int id, Op op, double immediate, Node[] arguments) {
        this.id = id;
        this.op = op;
        this.immediate = immediate;
        this.arguments = arguments;
        this.degree = Math.min(NOT_POLYNOMIAL, degree(op, immediate, arguments));
        this.logical = switch (op) {
            case LESS, LESS_EQUAL, EQUAL -> true;
            case CONSTANT -> immediate == 0 || immediate == 1;
            case SELECT -> arguments[1].logical && arguments[2].logical;
            default -> false;
        };
    }

    /** The roots and all that they need, each after its arguments. No pass recurses: a long sum is a deep graph. */
    public static List<Node> schedule(Node... roots) {
        return scheduleBeyond(Set.of(), roots);
    }

    public static List<Node> schedule(List<Node> roots) {
        return schedule(roots.toArray(new Node[0]));
    }

    /** The same without some nodes that have been dealt with, and so have all that those need. */
    public static List<Node> scheduleBeyond(Set<Node> known, Node... roots) {
        BitSet seen = new BitSet();
        List<Node> found = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>();
        for (Node root : roots) pending.push(root);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (seen.get(node.id) || known.contains(node)) continue;
            seen.set(node.id);
            found.add(node);
            for (Node argument : node.arguments) pending.push(argument);
        }
        long[] order = new long[found.size()];
        for (int i = 0; i < order.length; i++) order[i] = ((long) found.get(i).id << 32) + i;
        Arrays.sort(order);
        List<Node> sorted = new ArrayList<>(order.length);
        for (long entry : order) sorted.add(found.get((int) entry));
        return sorted;
    }

    private static int degree(Op op, double immediate, Node[] arguments) {
        int most = op == Op.INPUT ? 1 : 0;
        for (Node argument : arguments) most = Math.max(most, argument.degree);
        if (most == 0) return 0;
        return switch (op) {
            case INPUT, ADD, SUB -> most;
            case MUL, ABSORBING_MUL -> arguments[0].degree + arguments[1].degree;
            case DIV, ABSORBING_DIV -> arguments[1].varies() ? NOT_POLYNOMIAL : most;
            case INTEGER_POW -> most * (int) immediate;
            default -> NOT_POLYNOMIAL;
        };
    }

    /** Its number in the graph, which exceeds those of its arguments. */
    public int id() {
        return id;
    }

    public Op op() {
        return op;
    }

    /** A constant's value, an integer power's exponent, or the order of a derivative of log Γ. */
    public double immediate() {
        return immediate;
    }

    public int arity() {
        return arguments.length;
    }

    public Node argument(int index) {
        return arguments[index];
    }

    /** An upper bound on its degree as a polynomial in the variable. */
    public int degree() {
        return degree;
    }

    public boolean varies() {
        return degree > 0;
    }

    /** Whether it has been folded to a number. One that overflows a double neither varies nor is folded. */
    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean is(double value) {
        return op == Op.CONSTANT && immediate == value;
    }

    /** Whether it can only be 0 or 1. */
    public boolean isLogical() {
        return logical;
    }
}
