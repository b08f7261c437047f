package org.mixrate.lang.landmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Scalars;

/**
 * An interval that encloses the values of a function. Interval arithmetic shows that an oscillating function has no
 * root where its oscillations are too many to sample.
 */
record Enclosure(double low, double high) {
    private static final Enclosure ANYTHING = new Enclosure(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    boolean excludesZero() {
        return low > 0 || high < 0;
    }

    /** Bounds the last node of a schedule while the input stays in this interval. */
    Enclosure image(List<Node> schedule) {
        Map<Node, Enclosure> bounds = new HashMap<>();
        Enclosure result = this;
        for (Node node : schedule) {
            if (node.arity() == 0) {
                result = node.isConstant() ? new Enclosure(node.immediate(), node.immediate()) : this;
            } else {
                Enclosure a = Objects.requireNonNull(bounds.get(node.argument(Math.max(0, node.arity() - 2))));
                result = bound(node, a, Objects.requireNonNull(bounds.get(node.argument(node.arity() - 1))));
            }
            bounds.put(node, result);
        }
        return result;
    }

    /** {@code a} and {@code b} bound the last two arguments. */
    private static Enclosure bound(Node node, Enclosure a, Enclosure b) {
        return switch (node.op()) {
            case SIN, COS, SIGN -> new Enclosure(-1, 1);
            case LESS, LESS_EQUAL, EQUAL -> new Enclosure(0, 1);
            case SELECT -> new Enclosure(Math.min(a.low, b.low), Math.max(a.high, b.high));
            case ADD, SUB, MUL, MAX, MIN, LOG_SUM_EXP -> corners(node, a, b);
            case DIV -> b.excludesZero() ? corners(node, a, b) : ANYTHING;
            case POW -> a.low >= 0 ? corners(node, a, b) : ANYTHING;
            case ABS, COSH -> corners(node, a.size(), b);
            case INTEGER_POW -> corners(node, node.immediate() % 2 == 0 ? a.size() : a, b);
            case SQRT,
                    CBRT,
                    LOG,
                    LOG1P,
                    EXPM1,
                    SINH,
                    TANH,
                    ASINH,
                    ATAN,
                    ERF,
                    LOG_PHI,
                    LOGIT_PHI,
                    INV_PHI,
                    FLOOR,
                    ROUND -> corners(node, a, b);
            case EXP, INV_LOGIT, PHI, ERFC -> {
                // These are positive even where they underflow.
                Enclosure range = corners(node, a, b);
                yield new Enclosure(Math.max(range.low, Double.MIN_NORMAL), Math.max(range.high, Double.MIN_NORMAL));
            }
            default -> ANYTHING;
        };
    }

    /** The range of an operation that is monotone in each argument. */
    private static Enclosure corners(Node node, Enclosure a, Enclosure b) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double value = Scalars.apply(
                    node.op(), node.immediate(), corner < 2 ? a.low : a.high, corner % 2 == 0 ? b.low : b.high);
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        return Double.isNaN(low) ? ANYTHING : new Enclosure(low, high);
    }

    private Enclosure size() {
        return new Enclosure(excludesZero() ? Math.min(Math.abs(low), Math.abs(high)) : 0, Math.max(-low, high));
    }
}
