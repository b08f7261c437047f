package org.mixrate.lang.ir;

/** What the structure of a node shows about its sign. */
public final class Signs {
    /** Giving up costs only a needless check. */
    private static final int DEPTH = 8;

    private Signs() {}

    /** Whether a node is above zero wherever it is defined, in exact arithmetic; or, unless {@code strictly}, at zero. */
    public static boolean isPositive(Node node, boolean strictly) {
        return isPositive(node, strictly, DEPTH);
    }

    private static boolean isPositive(Node node, boolean strictly, int depth) {
        if (depth == 0) return false;
        return switch (node.op()) {
            case CONSTANT -> node.immediate() > 0 || (!strictly && node.immediate() == 0);
            case EXP, INV_LOGIT, PHI, COSH -> true;
            case SQRT, ABS -> !strictly || isPositive(node.argument(0), true, depth - 1);
            case INTEGER_POW ->
                (!strictly && node.immediate() % 2 == 0) || isPositive(node.argument(0), strictly, depth - 1);
            case SUB ->
                node.argument(0).is(1)
                        && (node.argument(1).op() == Op.INV_LOGIT
                                || node.argument(1).op() == Op.PHI);
            case ADD, MUL, DIV, MIN, SELECT ->
                isPositive(node.argument(node.arity() - 2), strictly, depth - 1)
                        && isPositive(node.argument(node.arity() - 1), strictly, depth - 1);
            default -> false;
        };
    }
}
