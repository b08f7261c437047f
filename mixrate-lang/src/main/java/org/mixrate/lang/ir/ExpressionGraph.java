package org.mixrate.lang.ir;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds nodes, folding constants and sharing common subexpressions. Not thread-safe.
 *
 * <p>It rearranges only what rounds the same way, so {@code (x - mu) / sigma} is computed as written.
 */
public final class ExpressionGraph {
    /** Above this, repeated multiplication rounds worse than exp and log do. */
    private static final int MOST_INTEGER_POWER = 1024;

    private final Map<Key, Node> nodes = new HashMap<>();

    public Node input() {
        return input(0);
    }

    public Node input(int number) {
        return intern(Op.INPUT, number);
    }

    /** How many nodes it has built. */
    public int size() {
        return nodes.size();
    }

    public Node constant(double value) {
        return intern(Op.CONSTANT, value == 0 ? 0 : value);
    }

    /** Any primitive, with an immediate of 0. */
    public Node apply(Op op, Node... arguments) {
        return switch (op) {
            case ADD -> add(arguments[0], arguments[1]);
            case SUB -> sub(arguments[0], arguments[1]);
            case MUL -> mul(arguments[0], arguments[1]);
            case DIV -> div(arguments[0], arguments[1]);
            case POW -> pow(arguments[0], arguments[1]);
            case SELECT -> select(arguments[0], arguments[1], arguments[2]);
            default -> fold(op, 0, arguments);
        };
    }

    public Node add(Node a, Node b) {
        if (a.is(0)) return b;
        if (b.is(0)) return a;
        if (isNegation(b) && !a.isConstant()) return sub(a, b.argument(1));
        return commuting(Op.ADD, a, b);
    }

    public Node sub(Node a, Node b) {
        if (b.isConstant()) return add(a, constant(-b.immediate()));
        return a.is(0) ? negate(b) : fold(Op.SUB, 0, a, b);
    }

    public Node negate(Node a) {
        return mul(-1, a);
    }

    public Node mul(double factor, Node a) {
        return mul(constant(factor), a);
    }

    public Node mul(Node a, Node b) {
        if (b.isConstant() && !a.isConstant()) return mul(b, a);
        if (a.is(1)) return b;
        if (a.isConstant() && isMultiple(b)) {
            double inner = b.argument(0).immediate();
            boolean exact = isPowerOfTwo(a.immediate()) || isPowerOfTwo(inner);
            if (exact && Scalars.isNormal(a.immediate() * inner)) return mul(a.immediate() * inner, b.argument(1));
        }
        return commuting(Op.MUL, a, b);
    }

    public Node div(Node a, Node b) {
        if (b.isConstant() && isPowerOfTwo(b.immediate())) return mul(1 / b.immediate(), a);
        return fold(Op.DIV, 0, a, b);
    }

    /** See {@link Op#ABSORBING_MUL}. Constant factors merge, since no user wrote their order. */
    public Node absorbingMul(Node a, Node b) {
        if (a.is(0) || b.is(0)) return constant(0);
        if (b.isConstant() && !a.isConstant()) return absorbingMul(b, a);
        if (!a.isConstant() || !Double.isFinite(a.immediate())) return commuting(Op.ABSORBING_MUL, a, b);
        double merged = isMultiple(b) ? a.immediate() * b.argument(0).immediate() : 0;
        return Scalars.isNormal(merged) ? mul(merged, b.argument(1)) : mul(a, b);
    }

    /** See {@link Op#ABSORBING_DIV}. */
    Node absorbingDiv(Node a, Node b) {
        if (a.is(0)) return a;
        if (b.isConstant() && Scalars.isNormal(1 / b.immediate())) return absorbingMul(constant(1 / b.immediate()), a);
        return fold(Op.ABSORBING_DIV, 0, a, b);
    }

    public Node pow(Node base, double exponent) {
        return pow(base, constant(exponent));
    }

    public Node pow(Node base, Node exponent) {
        if (exponent.is(0)) return constant(1);
        if (exponent.is(1) || base.is(1)) return base;
        if (exponent.is(0.5)) return fold(Op.SQRT, 0, base);
        double power = exponent.immediate();
        if (exponent.isConstant()
                && !base.isConstant()
                && power == Math.rint(power)
                && Math.abs(power) <= MOST_INTEGER_POWER) {
            return power > 0 ? fold(Op.INTEGER_POW, power, base) : div(constant(1), pow(base, -power));
        }
        return fold(Op.POW, 0, base, exponent);
    }

    /** {@code condition} must be 0 or 1. */
    public Node select(Node condition, Node then, Node otherwise) {
        if (condition.is(0)) return otherwise;
        if (condition.is(1) || then.equals(otherwise)) return then;
        if (then.is(1) && otherwise.is(0)) return condition;
        return intern(Op.SELECT, 0, condition, then, otherwise);
    }

    /** Of two conditions, each 0 or 1. The second may be NaN where the first is 0. */
    public Node and(Node a, Node b) {
        return select(a, b, constant(0));
    }

    /** The value where a condition is 1, and NaN elsewhere. */
    public Node onlyIf(Node condition, Node value) {
        return select(condition, value, constant(Double.NaN));
    }

    /** See {@link Op#QUANTILE}. The arguments are the score and those shapes that the family has. */
    public Node quantile(int family, Node... arguments) {
        Node[] all = Arrays.copyOf(arguments, Op.QUANTILE_ARITY);
        Arrays.fill(all, arguments.length, all.length, constant(0));
        return intern(Op.QUANTILE, family, all);
    }

    Node quantileSlope(Node quantile, int k) {
        Node[] arguments = new Node[Op.QUANTILE_ARITY];
        for (int i = 0; i < arguments.length; i++) arguments[i] = quantile.argument(i);
        return intern(Op.QUANTILE_SLOPE, quantile.immediate() * Op.QUANTILE_ARITY + k, arguments);
    }

    /** The operation of {@code node} on other arguments. */
    public Node rebuild(Node node, Node... arguments) {
        return switch (node.op()) {
            case INTEGER_POW -> pow(arguments[0], node.immediate());
            case POLYGAMMA, STIRLING_REST -> fold(node.op(), node.immediate(), arguments[0]);
            case QUANTILE, QUANTILE_SLOPE -> intern(node.op(), node.immediate(), arguments);
            default -> apply(node.op(), arguments);
        };
    }

    /** A constant goes first. */
    private Node commuting(Op op, Node a, Node b) {
        boolean swap = !a.isConstant() && (b.isConstant() || b.id() < a.id());
        return swap ? fold(op, 0, b, a) : fold(op, 0, a, b);
    }

    /** A primitive with its immediate, or its value if the arguments are constants. */
    Node fold(Op op, double immediate, Node... arguments) {
        boolean ordinary = true;
        for (Node argument : arguments) {
            if (!argument.isConstant()) return intern(op, immediate, arguments);
            ordinary &= argument.immediate() != 0 && Double.isFinite(argument.immediate());
        }
        double value =
                Scalars.apply(op, immediate, arguments[0].immediate(), arguments[arguments.length - 1].immediate());
        // exp(-800) is no zero: left unfolded, it can still be scaled back or have its log taken.
        boolean lost = ordinary && canLeaveRange(op) && !Scalars.isNormal(value) && !Double.isNaN(value);
        return lost ? intern(op, immediate, arguments) : constant(value);
    }

    private Node intern(Op op, double immediate, Node... arguments) {
        Key key = new Key(op, immediate, arguments);
        Node node = nodes.get(key);
        if (node == null) {
            node = new Node(nodes.size(), op, immediate, arguments);
            nodes.put(key, node);
        }
        return node;
    }

    private static boolean canLeaveRange(Op op) {
        return switch (op) {
            case MUL, DIV, ABSORBING_MUL, ABSORBING_DIV, POW, EXP, EXPM1, SINH, COSH, INV_LOGIT, ERFC, PHI, TGAMMA ->
                true;
            default -> false;
        };
    }

    private static boolean isMultiple(Node node) {
        return node.op() == Op.MUL && node.argument(0).isConstant();
    }

    private static boolean isNegation(Node node) {
        return node.op() == Op.MUL && node.argument(0).is(-1);
    }

    private static boolean isPowerOfTwo(double value) {
        return Scalars.isNormal(value) && Double.doubleToRawLongBits(value) << 12 == 0;
    }

    /** Not a record, whose generated methods take tens of milliseconds to link. */
    private static final class Key {
        private final Op op;
        private final double immediate;
        private final Node[] arguments;

        Key(Op op, double immediate, Node[] arguments) {
            this.op = op;
            this.immediate = immediate;
            this.arguments = arguments;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key
                    && op == key.op
                    && Double.compare(immediate, key.immediate) == 0
                    && Arrays.equals(arguments, key.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * op.hashCode() + Double.hashCode(immediate)) + Arrays.hashCode(arguments);
        }
    }
}
