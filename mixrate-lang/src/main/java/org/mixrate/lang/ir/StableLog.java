package org.mixrate.lang.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes logs without forming the exponentials inside them.
 *
 * <p>The argument is written as m·eˢ, where s collects every exponent and m is the rest, so its log is log m + s. The
 * sign stays in m: a negative argument still gives NaN, and zero still gives −∞.
 */
public final class StableLog {
    private final ExpressionGraph graph;
    private final Node zero;
    private final Node one;
    private final Map<Node, Scaled> forms = new HashMap<>();

    /** The factors in which {@link #gated} has found no indicator. */
    private final Set<Node> ungated = new HashSet<>();

    /** factor × exp(exponent). */
    private record Scaled(Node factor, Node exponent) {}

    public StableLog(ExpressionGraph graph) {
        this.graph = graph;
        this.zero = graph.constant(0);
        this.one = graph.constant(1);
    }

    public Node log(Node u) {
        Scaled form = split(u);
        return graph.add(graph.apply(Op.LOG, form.factor), form.exponent);
    }

    /** Rewrites log(1 + u) only where that keeps the digits of a small u. */
    public Node log1p(Node u) {
        Scaled form = unitFactor(split(u));
        if (!u.isConstant()) {
            Scaled sum = split(graph.add(one, u));
            if (sum.factor.is(1)) return sum.exponent;
            if (form.factor.is(-1)) return graph.apply(Op.LOG1M_EXP, form.exponent);
        }
        return graph.apply(Op.LOG1P, u);
    }

    private Scaled split(Node root) {
        Deque<Node> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Node node = pending.element();
            int waiting = pending.size();
            for (int k = 0; k < node.arity(); k++) {
                if (opens(node, k) && !forms.containsKey(node.argument(k))) pending.push(node.argument(k));
            }
            if (pending.size() == waiting) forms.put(pending.pop(), rule(node));
        }
        return Objects.requireNonNull(forms.get(root));
    }

    /** Whether the rule for a node needs the form of its argument k. */
    private static boolean opens(Node node, int k) {
        return switch (node.op()) {
            case ADD, SUB, MUL, DIV, MAX, MIN, ABS, SQRT, CBRT, INTEGER_POW -> true;
            case POW -> k == 0;
            case SELECT -> k > 0;
            default -> false;
        };
    }

    private Scaled form(Node node, int k) {
        return Objects.requireNonNull(forms.get(node.argument(k)));
    }

    private Scaled rule(Node node) {
        Scaled form = exponential(node);
        if (form != null) return form;
        for (int k = 0; k < node.arity(); k++) {
            if (opens(node, k) && !form(node, k).factor.equals(node.argument(k))) return combine(node);
        }
        return new Scaled(node, zero);
    }

    /** The form of a function that grows or decays exponentially. */
    private @Nullable Scaled exponential(Node node) {
        if (node.arity() == 0) return null;
        Node u = node.argument(0);
        return switch (node.op()) {
            case EXP -> new Scaled(one, u);
            case POW ->
                u.isConstant() && u.immediate() > 0
                        ? new Scaled(one, graph.mul(Math.log(u.immediate()), node.argument(1)))
                        : null;
            case EXPM1 -> sum(new Scaled(one, u), new Scaled(graph.constant(-1), zero));
            case COSH -> new Scaled(graph.constant(0.5), logSumExp(u, graph.negate(u)));
            case SINH -> new Scaled(graph.mul(0.5, graph.apply(Op.TANH, u)), logSumExp(u, graph.negate(u)));
            case INV_LOGIT -> logistic(1, u);
            case PHI -> normal(1, u);
            case ERFC -> normal(2, graph.mul(-Math.sqrt(2), u));
            case TGAMMA -> new Scaled(graph.apply(Op.SIGN, node), graph.apply(Op.LGAMMA, u));
            case ADD, SUB -> u.is(1) ? complement(node.argument(1), node.op() == Op.ADD ? 1 : -1) : null;
            default -> null;
        };
    }

    /** 1 + sign·f for a sigmoid f, which as written cancels to nothing in one tail. */
    private @Nullable Scaled complement(Node f, double sign) {
        if (f.op() == Op.MUL && f.argument(0).is(-1)) return complement(f.argument(1), -sign);
        return switch (f.op()) {
            case ERF -> normal(2, graph.mul(sign * Math.sqrt(2), f.argument(0)));
            case TANH -> logistic(2, graph.mul(2 * sign, f.argument(0)));
            case PHI -> sign < 0 ? normal(1, graph.negate(f.argument(0))) : null;
            case INV_LOGIT -> sign < 0 ? logistic(1, graph.negate(f.argument(0))) : null;
            default -> null;
        };
    }

    private Scaled normal(double factor, Node u) {
        return new Scaled(graph.constant(factor), graph.apply(Op.LOG_PHI, u));
    }

    private Scaled logistic(double factor, Node u) {
        return new Scaled(graph.constant(factor), graph.negate(logSumExp(zero, graph.negate(u))));
    }

    private Scaled combine(Node node) {
        Op op = node.op();
        Scaled a = form(node, op == Op.SELECT ? 1 : 0);
        Scaled b = op == Op.POW ? a : form(node, node.arity() - 1);
        return switch (op) {
            case ADD -> sum(a, b);
            case SUB -> sum(a, new Scaled(graph.negate(b.factor), b.exponent));
            case MUL -> new Scaled(graph.mul(a.factor, b.factor), graph.add(a.exponent, b.exponent));
            case DIV -> new Scaled(graph.div(a.factor, b.factor), graph.sub(a.exponent, b.exponent));
            case ABS -> new Scaled(graph.apply(op, a.factor), a.exponent);
            case SQRT -> power(a, graph.constant(0.5));
            case CBRT -> new Scaled(graph.apply(op, a.factor), graph.div(a.exponent, graph.constant(3)));
            case INTEGER_POW -> power(a, graph.constant(node.immediate()));
            case POW -> power(a, node.argument(1));
            case SELECT ->
                new Scaled(
                        graph.select(node.argument(0), a.factor, b.factor),
                        graph.select(node.argument(0), a.exponent, b.exponent));
            default -> extreme(node, unitFactor(a), unitFactor(b));
        };
    }

    private Scaled power(Scaled base, Node power) {
        return new Scaled(graph.pow(base.factor, power), graph.absorbingMul(power, base.exponent));
    }

    private Scaled extreme(Node node, Scaled a, Scaled b) {
        boolean positive = a.factor.is(1) && b.factor.is(1);
        return positive ? new Scaled(one, graph.apply(node.op(), a.exponent, b.exponent)) : new Scaled(node, zero);
    }

    /** m₁eᵃ + m₂eᵇ = (m₁w₁ + m₂w₂)(eᵃ + eᵇ), where the shares w sum to 1. */
    private Scaled sum(Scaled first, Scaled second) {
        if (first.factor.is(0)) return second;
        if (second.factor.is(0)) return first;
        if (first.exponent.equals(second.exponent))
            return new Scaled(graph.add(first.factor, second.factor), first.exponent);
        Scaled a = gated(unitFactor(first));
        Scaled b = gated(unitFactor(second));
        Node total = logSumExp(a.exponent, b.exponent);
        if (a.factor.equals(b.factor)) return new Scaled(a.factor, total);
        if (a.factor.isConstant() && b.factor.is(-a.factor.immediate())) {
            // w₁ − w₂, without the cancellation.
            Node half = graph.mul(0.5, Derivatives.logRatio(graph, a.exponent, b.exponent));
            return new Scaled(graph.mul(a.factor, graph.apply(Op.TANH, half)), total);
        }
        Node left = graph.mul(a.factor, Derivatives.share(graph, a.exponent, b.exponent, 0));
        Node right = graph.mul(b.factor, Derivatives.share(graph, a.exponent, b.exponent, 1));
        return new Scaled(graph.add(left, right), total);
    }

    /** Moves the size of a constant factor into the exponent. */
    private Scaled unitFactor(Scaled form) {
        double factor = form.factor.immediate();
        if (!form.factor.isConstant() || !Scalars.isNormal(factor)) return form;
        return new Scaled(
                graph.constant(Math.signum(factor)),
                graph.add(form.exponent, graph.constant(Math.log(Math.abs(factor)))));
    }

    /** Sends the exponent to −∞ where an indicator switches the term off, or it would still take the whole share. */
    private Scaled gated(Scaled form) {
        Node exponent = form.exponent;
        Deque<Node> factors = new ArrayDeque<>();
        Set<Node> seen = new HashSet<>();
        boolean found = false;
        factors.push(form.factor);
        while (!factors.isEmpty()) {
            Node factor = factors.pop();
            if (ungated.contains(factor) || !seen.add(factor)) continue;
            Op op = factor.op();
            if (op == Op.MUL) factors.push(factor.argument(1));
            if (op == Op.MUL || op == Op.DIV || op == Op.INTEGER_POW || op == Op.SQRT) factors.push(factor.argument(0));
            if (isSwitch(factor) || ((op == Op.ADD || op == Op.SUB) && isSwitch(factor.argument(1)))) {
                found = true;
                Node off = graph.apply(Op.EQUAL, factor, zero);
                exponent = graph.select(off, graph.constant(Double.NEGATIVE_INFINITY), exponent);
            }
        }
        if (!found) ungated.addAll(seen);
        return new Scaled(form.factor, exponent);
    }

    private static boolean isSwitch(Node node) {
        return node.isLogical() || node.op() == Op.SELECT || node.op() == Op.MAX || node.op() == Op.MIN;
    }

    private Node logSumExp(Node a, Node b) {
        return graph.apply(Op.LOG_SUM_EXP, a, b);
    }
}
