package org.mixrate.lang.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Differentiation from IR to IR, forward and in reverse. Applying it twice gives second derivatives. Not thread-safe. */
public final class Derivatives {
    private static final double EPSILON = Math.ulp(1.0);

    private final ExpressionGraph graph;
    private final Map<Node, Node> direction;
    private final Map<Node, Node> tangents = new HashMap<>();
    private final Map<Node, Node> errors = new HashMap<>();
    private double rootFloor;

    /** With respect to x. */
    public Derivatives(ExpressionGraph graph) {
        this(graph, graph.input());
    }

    public Derivatives(ExpressionGraph graph, Node variable) {
        this(graph, Map.of(variable, graph.constant(1)));
    }

    /** Along a direction, which gives the tangent of each variable that moves. */
    public Derivatives(ExpressionGraph graph, Map<Node, Node> direction) {
        this.graph = graph;
        this.direction = direction;
    }

    /** The derivatives in several variables, times a seed, by one sweep in reverse. */
    public List<Node> gradient(Node root, Node seed, List<Node> variables) {
        Node zero = graph.constant(0);
        Map<Node, Node> adjoints = new HashMap<>(Map.of(root, seed));
        List<Node> schedule = Node.schedule(root);
        for (int i = schedule.size() - 1; i >= 0; i--) {
            Node node = schedule.get(i);
            for (int k = 0; k < node.arity(); k++) {
                Node share = timesPartial(get(adjoints, node), node, k);
                adjoints.put(node.argument(k), graph.add(adjoints.getOrDefault(node.argument(k), zero), share));
            }
        }
        List<Node> gradient = new ArrayList<>();
        for (Node variable : variables) gradient.add(adjoints.getOrDefault(variable, zero));
        return gradient;
    }

    /** The derivative with respect to the variable, or along the direction. */
    public Node of(Node root) {
        for (Node node : Node.scheduleBeyond(tangents.keySet(), root)) {
            Node tangent = direction.getOrDefault(node, graph.constant(0));
            if (node.op() == Op.SELECT) {
                tangent = selectAmong(tangents, node);
            } else {
                for (int k = 0; k < node.arity(); k++) {
                    tangent = graph.add(tangent, timesPartial(get(tangents, node.argument(k)), node, k));
                }
            }
            tangents.put(node, tangent);
        }
        return get(tangents, root);
    }

    /** A first-order bound on the relative error, were the input and every operation off by an ulp. */
    public Node relativeError(Node root) {
        for (Node node : Node.scheduleBeyond(errors.keySet(), root)) {
            boolean exact = !node.varies() || node.op() == Op.LOG_RATIO;
            Node error = exact ? graph.constant(0) : graph.mul(EPSILON, graph.apply(Op.ABS, node));
            if (node.op() == Op.SELECT) {
                error = selectAmong(errors, node);
            } else {
                for (int k = 0; k < node.arity(); k++) {
                    error = graph.add(error, graph.apply(Op.ABS, timesPartial(get(errors, node.argument(k)), node, k)));
                }
            }
            errors.put(node, error);
        }
        return graph.apply(Op.ABS, graph.div(get(errors, root), root));
    }

    private Node selectAmong(Map<Node, Node> images, Node select) {
        return graph.select(select.argument(0), get(images, select.argument(1)), get(images, select.argument(2)));
    }

    /**
     * From here on a square root has a huge slope at 0 in place of an infinite one, and the same bits elsewhere. The root of an
     * exponential that has underflowed, as in a spectral density, then gives no 0 × ∞.
     */
    public Derivatives withFiniteRoots() {
        rootFloor = 1e-200;
        return this;
    }

    /**
     * seed × ∂node/∂(argument k), which is the same map for a tangent and for an adjoint. Rules take the seed, rather
     * than give the partial alone, so that they can divide by u where 1/u² would underflow.
     */
    private Node timesPartial(Node seed, Node node, int k) {
        Node zero = graph.constant(0);
        if (seed.is(0)) return zero;
        Node one = graph.constant(1);
        Node u = node.argument(k);
        Node other = node.argument(node.arity() - 1 - k);
        return switch (node.op()) {
            case CONSTANT, INPUT, LESS, LESS_EQUAL, EQUAL, SIGN, FLOOR, ROUND -> zero;
            case ADD -> seed;
            case SUB, LOG_RATIO -> k == 0 ? seed : graph.negate(seed);
            case MUL, ABSORBING_MUL -> times(seed, other);
            case DIV, ABSORBING_DIV -> k == 0 ? over(seed, other) : graph.negate(times(over(seed, u), node));
            case INTEGER_POW -> times(graph.mul(node.immediate(), seed), graph.pow(u, node.immediate() - 1));
            case POW ->
                times(
                        seed,
                        k == 0
                                ? times(other, graph.pow(u, graph.sub(other, one)))
                                : times(node, graph.apply(Op.LOG, other)));
            case SQRT -> over(graph.mul(0.5, seed), graph.add(graph.constant(rootFloor), node));
            case CBRT -> over(seed, graph.mul(3, square(node)));
            case SELECT -> k == 0 ? zero : choose(node.argument(0), k == 1, seed);
            case MAX -> choose(graph.apply(Op.LESS, node.argument(0), node.argument(1)), k == 1, seed);
            case MIN -> choose(graph.apply(Op.LESS, node.argument(1), node.argument(0)), k == 1, seed);
            case ABS -> times(seed, graph.apply(Op.SIGN, u));
            case EXP -> times(seed, node);
            case EXPM1 -> times(seed, graph.apply(Op.EXP, u));
            case LOG -> over(seed, u);
            case LOG1P -> over(seed, graph.add(one, u));
            case LOG1M_EXP -> over(times(seed, graph.apply(Op.EXP, u)), graph.apply(Op.EXPM1, u));
            case LOG_SUM_EXP -> times(seed, share(graph, node.argument(0), node.argument(1), k));
            case INV_LOGIT -> times(seed, logisticDensity(u));
            case LOG_INV_CLOGLOG -> times(seed, logInvCloglogSlope(node));
            case SIN -> times(seed, graph.apply(Op.COS, u));
            case COS -> times(graph.negate(seed), graph.apply(Op.SIN, u));
            case TAN -> times(seed, graph.add(one, square(node)));
            case ASIN -> over(seed, cosineOfArcsine(u));
            case ACOS -> over(graph.negate(seed), cosineOfArcsine(u));
            case ATAN -> over(seed, graph.add(one, square(u)));
            case ATAN2 -> timesAngleSlope(k == 0 ? seed : graph.negate(seed), u, other);
            case SINH -> times(seed, graph.apply(Op.COSH, u));
            case COSH -> times(seed, graph.apply(Op.SINH, u));
            case TANH -> times(graph.mul(4, seed), logisticDensity(graph.mul(2, u)));
            case ASINH -> over(seed, graph.apply(Op.SQRT, graph.add(one, square(u))));
            case ERF -> times(graph.mul(2 / Math.sqrt(Math.PI), seed), bell(-1, u));
            case ERFC -> times(graph.mul(-2 / Math.sqrt(Math.PI), seed), bell(-1, u));
            case PHI -> times(graph.mul(1 / Math.sqrt(2 * Math.PI), seed), bell(-0.5, u));
            case LOG_PHI -> times(seed, graph.apply(Op.MILLS, u));
            case LOGIT_PHI -> times(seed, graph.add(graph.apply(Op.MILLS, u), graph.apply(Op.MILLS, graph.negate(u))));
            case INV_PHI -> over(graph.mul(Math.sqrt(2 * Math.PI), seed), bell(-0.5, node));
            case MILLS -> times(seed, millsSlope(u));
            case MILLS_EXCESS -> times(times(seed, node), graph.apply(Op.MILLS_EXCESS_GROWTH, u));
            case MILLS_LESSER -> {
                Node growth = graph.apply(Op.MILLS_EXCESS_GROWTH, u);
                yield times(times(seed, node), graph.select(isNegative(u), growth, graph.negate(graph.add(node, u))));
            }
            case MILLS_EXCESS_GROWTH ->
                times(graph.negate(seed), graph.add(over(node, graph.apply(Op.MILLS_EXCESS, u)), millsSlope(u)));
            case LOG_EXP_MOD_NORMAL -> times(seed, expModNormalSlope(node.argument(0), node.argument(1), k));
            case GAMMA_DEVIANCE -> k == 0 ? times(seed, graph.sub(other, one)) : zero;
            case TGAMMA -> times(seed, times(node, graph.fold(Op.POLYGAMMA, 0, u)));
            case LGAMMA -> times(seed, graph.fold(Op.POLYGAMMA, 0, u));
            case STIRLING_REST -> times(over(seed, u), stirlingSlope(node));
            case POLYGAMMA -> times(seed, graph.fold(Op.POLYGAMMA, node.immediate() + 1, u));
            case QUANTILE -> times(seed, graph.quantileSlope(node, k));
            case QUANTILE_SLOPE -> throw new IllegalArgumentException("a quantile has no second derivative");
        };
    }

    /** The share of eᵃ (k = 0) or eᵇ (k = 1) in their sum. Neither is taken from 1, so a tiny one keeps its digits. */
    static Node share(ExpressionGraph graph, Node a, Node b, int k) {
        Node ratio = logRatio(graph, a, b);
        return graph.apply(Op.INV_LOGIT, k == 0 ? ratio : graph.negate(ratio));
    }

    public static Node logRatio(ExpressionGraph graph, Node a, Node b) {
        boolean tieIsReal = (a.isConstant() && Double.isFinite(a.immediate()))
                || (b.isConstant() && Double.isFinite(b.immediate()));
        return graph.apply(tieIsReal ? Op.SUB : Op.LOG_RATIO, a, b);
    }

    private Node choose(Node condition, boolean when, Node seed) {
        Node zero = graph.constant(0);
        return when ? graph.select(condition, seed, zero) : graph.select(condition, zero, seed);
    }

    private Node logisticDensity(Node u) {
        return graph.mul(graph.apply(Op.INV_LOGIT, u), graph.apply(Op.INV_LOGIT, graph.negate(u)));
    }

    /** seed × other / (u² + other²), scaled so that neither square overflows. */
    private Node timesAngleSlope(Node seed, Node u, Node other) {
        Node size = graph.apply(Op.MAX, graph.apply(Op.ABS, u), graph.apply(Op.ABS, other));
        Node share = graph.div(other, size);
        return over(times(over(seed, size), share), graph.add(square(graph.div(u, size)), square(share)));
    }

    private Node cosineOfArcsine(Node u) {
        Node one = graph.constant(1);
        return graph.apply(Op.SQRT, graph.mul(graph.sub(one, u), graph.add(one, u)));
    }

    private Node bell(double factor, Node u) {
        return graph.apply(Op.EXP, graph.mul(factor, square(u)));
    }

    private Node millsSlope(Node u) {
        return graph.negate(times(graph.apply(Op.MILLS, u), graph.apply(Op.MILLS_EXCESS, u)));
    }

    /** exp(u − eᵘ − value). Where the value is u, a fused u − value would give the rounding error of u, not 0. */
    private Node logInvCloglogSlope(Node value) {
        Node u = value.argument(0);
        Node gap = choose(graph.apply(Op.LESS, u, graph.constant(Special.LOG_ROUNDING)), false, graph.sub(u, value));
        return graph.apply(Op.EXP, graph.sub(gap, graph.apply(Op.EXP, u)));
    }

    /** x times the derivative of xᵏ U⁽ᵏ⁾(x). */
    private Node stirlingSlope(Node rest) {
        double order = rest.immediate();
        return graph.add(times(graph.constant(order), rest), graph.fold(Op.STIRLING_REST, order + 1, rest.argument(0)));
    }

    /** With the Mills ratio M and its excess E at z − rate, the slopes are M − rate, which is E − z, and −E. */
    private Node expModNormalSlope(Node z, Node rate, int k) {
        Node u = graph.sub(z, rate);
        Node lesser = graph.apply(Op.MILLS_LESSER, u);
        if (k == 0) return graph.sub(lesser, graph.select(isNegative(u), z, rate));
        return graph.negate(graph.add(lesser, choose(isNegative(u), false, u)));
    }

    private Node isNegative(Node u) {
        return graph.apply(Op.LESS, u, graph.constant(0));
    }

    private Node square(Node u) {
        return graph.pow(u, 2);
    }

    private Node times(Node a, Node b) {
        return graph.absorbingMul(a, b);
    }

    private Node over(Node a, Node b) {
        return graph.absorbingDiv(a, b);
    }

    private static Node get(Map<Node, Node> images, Node node) {
        return Objects.requireNonNull(images.get(node));
    }
}
