package org.mixrate.lang.landmarks;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;

/**
 * A place where a primitive does something: where {@code function} is zero, or on the lattice if there is one.
 *
 * @param smooth false if the primitive has a kink, a jump or a pole there
 */
record Feature(Node function, @Nullable Lattice lattice, boolean smooth) {
    private static final double ENDLESS = Double.POSITIVE_INFINITY;

    /** The table of features. A node that is linear in what varies has none. */
    static List<Feature> of(ExpressionGraph graph, Node node) {
        if (!node.varies() || node.arity() == 0) return List.of();
        Node a = node.argument(0);
        Node b = node.argument(node.arity() - 1);
        Node one = graph.constant(1);
        return switch (node.op()) {
            // A select's condition is made of comparisons, which have their own entries.
            case CONSTANT, INPUT, ADD, SUB, LOG_RATIO, SELECT -> List.of();
            // A quantile depends on a draw, so it is no function of x alone.
            case QUANTILE, QUANTILE_SLOPE -> List.of();
            case MUL, ABSORBING_MUL -> a.varies() && b.varies() ? List.of(centre(a), centre(b)) : List.of();
            case DIV, ABSORBING_DIV -> b.varies() ? List.of(centre(a), singular(b)) : List.of();
            case POW -> List.of(singular(a), centre(b));
            case SQRT, CBRT, ABS, SIGN, LOG, LOG1M_EXP, STIRLING_REST -> List.of(singular(a));
            case LOG1P -> List.of(singular(graph.add(a, one)));
            case ASIN, ACOS -> List.of(singular(graph.add(a, one)), singular(graph.sub(a, one)));
            case INV_PHI -> List.of(singular(a), singular(graph.sub(a, one)));
            case ATAN2 -> List.of(singular(a), a.varies() ? centre(b) : singular(b));
            case LOG_EXP_MOD_NORMAL -> List.of(centre(a), centre(graph.sub(a, b)));
            case LESS, LESS_EQUAL, EQUAL, MAX, MIN ->
                a.isLogical() && b.isLogical() ? List.of() : List.of(singular(graph.sub(a, b)));
            case LOG_SUM_EXP -> List.of(centre(graph.sub(a, b)));
            case GAMMA_DEVIANCE, INTEGER_POW, EXP, EXPM1, INV_LOGIT, ATAN, SINH, COSH, TANH, ASINH ->
                List.of(centre(a));
            case ERF,
                    ERFC,
                    PHI,
                    LOG_PHI,
                    LOGIT_PHI,
                    MILLS,
                    MILLS_EXCESS,
                    MILLS_LESSER,
                    MILLS_EXCESS_GROWTH,
                    LOG_INV_CLOGLOG -> List.of(centre(a));
            case SIN, COS -> List.of(new Feature(a, new Lattice(0, Math.PI / 2, ENDLESS), true));
            case TAN -> List.of(new Feature(a, new Lattice(Math.PI / 2, Math.PI, ENDLESS), false));
            case FLOOR -> List.of(new Feature(a, new Lattice(0, 1, ENDLESS), false));
            case ROUND -> List.of(new Feature(a, new Lattice(0.5, 1, ENDLESS), false));
            case TGAMMA, LGAMMA, POLYGAMMA -> List.of(singular(a), new Feature(a, new Lattice(0, 1, -1), false));
        };
    }

    private static Feature centre(Node function) {
        return new Feature(function, null, true);
    }

    private static Feature singular(Node function) {
        return new Feature(function, null, false);
    }
}
