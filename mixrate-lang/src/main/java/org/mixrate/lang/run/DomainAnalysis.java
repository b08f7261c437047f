package org.mixrate.lang.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

/**
 * Evaluates every node at one point, to tell whether a NaN or an infinity comes from a domain error in the formula, or
 * only from overflow and rounding.
 */
public final class DomainAnalysis {
    private final Map<Node, Integer> outputs = new HashMap<>();
    private final WideEvaluator evaluator;

    public DomainAnalysis(List<Node> roots) {
        List<Node> nodes = Node.schedule(roots);
        for (Node node : nodes) outputs.put(node, outputs.size());
        evaluator = new WideEvaluator(new FormulaCode(nodes.toArray(new Node[0])));
    }

    public void run(double[] inputs) {
        evaluator.run(inputs);
    }

    public double value(Node node) {
        return wide(node).value();
    }

    /** The operation that made a node NaN or infinite by leaving its domain; null if it was overflow or rounding. */
    public @Nullable Node origin(Node node) {
        if (Double.isFinite(wide(node).mantissa())) return null;
        node = source(node);
        boolean domain = switch (node.op()) {
            case INPUT, QUANTILE, EXP, EXPM1, SINH, COSH, LOG_RATIO -> false;
            default -> true;
        };
        for (int k = 0; k < node.arity(); k++) domain &= !isLost(node.argument(k));
        return domain ? node : null;
    }

    /** The part of a node from which it has its NaN or its infinity. */
    public Node source(Node node) {
        for (Node cause = cause(node); cause != null; cause = cause(node)) node = cause;
        return node;
    }

    /** Whether a value is zero or infinite, or on a boundary, only because of the limits of doubles. */
    public boolean isLost(Node node) {
        Wide number = wide(node);
        if (!Double.isFinite(number.mantissa())) return origin(node) == null;
        if (number.value() != 0 && Math.abs(number.value()) != 1 && Scalars.isNormal(number.value())) return false;
        if (node.op() != Op.INPUT && (number.overflows() || number.underflows())) return isBeyondReach(node);
        for (Node part : Node.schedule(node)) {
            double value = value(part);
            boolean saturated = switch (part.op()) {
                case INV_LOGIT, PHI, TANH, ERF -> Math.abs(value) == 1;
                case EXP ->
                    wide(part).mantissa() == 0
                            && Double.isFinite(wide(part.argument(0)).mantissa());
                default -> false;
            };
            if (saturated) return true;
        }
        return false;
    }

    /** Whether a condition fails on a tie such as x − 1 = x + 1, between sums that rounding has swallowed a term of. */
    public boolean isRoundedTie(Node condition) {
        for (Node node : Node.schedule(condition)) {
            if (node.op() != Op.LESS || value(node.argument(0)) != value(node.argument(1))) continue;
            if (swallows(node.argument(0)) || swallows(node.argument(1))) return true;
        }
        return false;
    }

    private boolean swallows(Node sum) {
        if (sum.op() != Op.ADD && sum.op() != Op.SUB) return false;
        double smaller = Math.min(Math.abs(value(sum.argument(0))), Math.abs(value(sum.argument(1))));
        return smaller > 0 && smaller <= Math.ulp(value(sum));
    }

    /** A negative number is at fault however large or small it is. */
    private boolean isBeyondReach(Node node) {
        return wide(node).mantissa() > 0;
    }

    /** The argument from which a node has its NaN, or else its infinity. */
    private @Nullable Node cause(Node node) {
        if (node.op() == Op.SELECT) {
            double condition = value(node.argument(0));
            return node.argument(Double.isNaN(condition) ? 0 : condition == 0 ? 2 : 1);
        }
        Node infinite = null;
        for (int k = 0; k < node.arity(); k++) {
            double mantissa = wide(node.argument(k)).mantissa();
            if (Double.isNaN(mantissa)) return node.argument(k);
            if (Double.isInfinite(mantissa)) infinite = node.argument(k);
        }
        return infinite;
    }

    private Wide wide(Node node) {
        return evaluator.wideOutput(Objects.requireNonNull(outputs.get(node)));
    }
}
