package org.mixrate.lang.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Infers the sign of a node from its structure. The result holds in exact arithmetic, wherever the node is defined. */
public final class SignAnalysis {
    private static final int UNKNOWN = 0;
    private static final int NOT_NEGATIVE = 1;
    private static final int POSITIVE = 2;

    private final Map<Node, Integer> known = new HashMap<>();

    /** Whether a node is above zero; or, unless {@code strictly}, at zero. */
    public boolean isPositive(Node root, boolean strictly) {
        Deque<Node> pending = new ArrayDeque<>();
        if (!known.containsKey(root)) pending.push(root);
        while (!pending.isEmpty()) {
            Node node = pending.element();
            int waiting = pending.size();
            for (int k = 0; k < node.arity(); k++) {
                if (!known.containsKey(node.argument(k))) pending.push(node.argument(k));
            }
            if (pending.size() == waiting) known.put(pending.pop(), rule(node));
        }
        return sign(root) >= (strictly ? POSITIVE : NOT_NEGATIVE);
    }

    private int rule(Node node) {
        if (node.isConstant()) return node.immediate() > 0 ? POSITIVE : node.is(0) ? NOT_NEGATIVE : UNKNOWN;
        if (node.arity() == 0) return UNKNOWN;
        int a = sign(node.argument(Math.max(0, node.arity() - 2)));
        int b = sign(node.argument(node.arity() - 1));
        return switch (node.op()) {
            case EXP, INV_LOGIT, PHI, COSH -> POSITIVE;
            case SQRT, ABS -> Math.max(a, NOT_NEGATIVE);
            case INTEGER_POW -> node.immediate() % 2 == 0 ? Math.max(a, NOT_NEGATIVE) : a;
            case POW -> a == POSITIVE ? POSITIVE : UNKNOWN;
            case SUB -> isAtLeastOne(node.argument(0)) && isProbability(node.argument(1)) ? POSITIVE : UNKNOWN;
            case ADD -> isComplement(node) ? POSITIVE : Math.min(a, b) == UNKNOWN ? UNKNOWN : Math.max(a, b);
            case MUL, DIV, MIN, SELECT -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            default -> UNKNOWN;
        };
    }

    /** 1 + (−p), as the graph writes 1 − p once the negation is made. */
    private static boolean isComplement(Node sum) {
        Node term = sum.argument(1);
        return isAtLeastOne(sum.argument(0))
                && term.op() == Op.MUL
                && term.argument(0).is(-1)
                && isProbability(term.argument(1));
    }

    private static boolean isAtLeastOne(Node node) {
        return node.isConstant() && node.immediate() >= 1;
    }

    private static boolean isProbability(Node node) {
        return node.op() == Op.INV_LOGIT || node.op() == Op.PHI;
    }

    private int sign(Node node) {
        return known.getOrDefault(node, UNKNOWN);
    }
}
