package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.run.Routine.Result;

/**
 * An expression that is compiled and differentiated once, however many passes of a loop call it. Use it under the
 * graph's lock.
 *
 * <p>A call binds registers in this order: the operands; the result, or the target for a term; the slopes that are
 * kept for the reverse pass; the result's adjoint; then, for each operand with a slope, its adjoint and what to add to.
 */
final class TapeFunction implements Operation {
    /** Which of its routines a call runs. A term's adjoint is known, so it goes forward and back at once. */
    enum Pass {
        VALUE(0),
        FORWARD(1),
        BACKWARD(2);

        final int index;

        Pass(int index) {
            this.index = index;
        }
    }

    final Node node;
    final int arity;
    /** Whether it is added to the target. Its last number is then a weight, which is a factor of the node. */
    final boolean isTerm;
    /** Whether a careful run can repair a NaN in it. */
    final boolean mayNeedCare;

    /**
     * Whether the reverse pass starts again from the operands. The slope of 1/x underflows long before its product with
     * the adjoint does. So a function whose slopes divide keeps none if it is cheap to redo: if a loop's passes share
     * it, or if it is one division.
     */
    final boolean recomputes;

    private final ExpressionGraph graph;
    private final @Nullable Routine[] routines = new Routine[6];
    private final List<Node> kept = new ArrayList<>();
    private final List<Result> adjoints = new ArrayList<>();
    private boolean[] hasSlope = new boolean[0];
    private boolean[] isReadBackward = new boolean[0];

    TapeFunction(ExpressionGraph graph, Node node, int arity, boolean isTerm, boolean isShared) {
        this.graph = graph;
        this.node = node;
        this.arity = arity;
        this.isTerm = isTerm;
        boolean mayNeed = false;
        boolean divides = false;
        for (Node part : Node.schedule(node)) {
            divides |=
                    (part.op() == Op.DIV || part.op() == Op.LOG) && Routine.readsLanes(part.argument(part.arity() - 1));
            mayNeed |= switch (part.op()) {
                case SELECT, LESS, LESS_EQUAL, EQUAL, MAX, MIN, POW, SQRT, LOG_RATIO, LOG_INV_CLOGLOG, ABSORBING_MUL ->
                    true;
                case LOG_SUM_EXP -> !part.argument(0).is(0);
                default -> false;
            };
        }
        mayNeedCare = mayNeed;
        boolean bare = node.op() == Op.DIV
                && node.argument(0).arity() + node.argument(1).arity() == 0;
        recomputes = divides && (isShared || bare) && !isTerm;
    }

    /** Must come before any question about the reverse pass. */
    void differentiate() {
        if (isReadBackward.length > 0) return;
        List<Node> held = new ArrayList<>();
        for (int k = 0; k < arity; k++) held.add(Routine.lanes(graph, k));
        Node start = recomputes ? Routine.lanes(graph, arity + 1) : graph.constant(1);
        List<Node> slopes = new Derivatives(graph).withFiniteRoots().gradient(node, start, held);
        held.add(node);
        hasSlope = new boolean[arity];
        isReadBackward = new boolean[arity + 1];
        for (int k = 0; k < arity; k++) {
            hasSlope[k] = !slopes.get(k).is(0);
            if (recomputes) isReadBackward[k] = true;
            else if (!isTerm) slopes.set(k, fromHeld(slopes.get(k), held));
        }
        Node seed = isTerm || recomputes ? graph.constant(1) : Routine.lanes(graph, held.size());
        int position = isTerm ? held.size() : held.size() + 1;
        for (int k = 0; k < arity; k++) {
            if (!hasSlope[k]) continue;
            adjoints.add(new Result(graph.absorbingMul(seed, slopes.get(k)), position, position + 1));
            position += 2;
        }
        kept.addAll(held.subList(arity + 1, held.size()));
    }

    boolean hasSlope(int operand) {
        return hasSlope[operand];
    }

    /** Whether the reverse pass reads an operand, or the result, whose position is the arity. */
    boolean isReadBackward(int position) {
        return isReadBackward[position];
    }

    int keptSlopes() {
        return kept.size();
    }

    Routine routine(Pass pass, boolean dual) {
        int index = 2 * pass.index + (dual ? 1 : 0);
        Routine routine = routines[index];
        if (routine == null) {
            routine = new Routine(graph, results(pass), dual);
            routines[index] = routine;
        }
        return routine;
    }

    private List<Result> results(Pass pass) {
        if (pass == Pass.BACKWARD) return adjoints;
        List<Result> results = new ArrayList<>(List.of(new Result(node, arity, isTerm ? arity : Routine.NO_ADDEND)));
        if (pass == Pass.VALUE) return results;
        for (int j = 0; j < kept.size(); j++) results.add(new Result(kept.get(j), arity + 1 + j, Routine.NO_ADDEND));
        if (isTerm) results.addAll(adjoints);
        return results;
    }

    /** A slope as data times one register. What no register holds yet joins those that are held. */
    private Node fromHeld(Node slope, List<Node> held) {
        if (!Routine.readsLanes(slope)) return slope;
        int position = held.indexOf(slope);
        for (int k = 0; position < 0 && k < 2 && (slope.op() == Op.MUL || slope.op() == Op.ABSORBING_MUL); k++) {
            Node factor = slope.argument(k);
            if (!Routine.readsLanes(factor)) return graph.absorbingMul(factor, fromHeld(slope.argument(1 - k), held));
        }
        if (position < 0) {
            position = held.size();
            held.add(slope);
        }
        if (position <= arity) isReadBackward[position] = true;
        return Routine.lanes(graph, position);
    }
}
