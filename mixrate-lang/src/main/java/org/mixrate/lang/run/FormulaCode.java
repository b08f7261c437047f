package org.mixrate.lang.run;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/** Straight-line code for some nodes of a formula: all that they need, in order. Immutable. */
public final class FormulaCode {
    final Step[] steps;
    final Step[] outputs;
    /** One more than the highest number of an input. */
    final int inputs;

    /** The numbers of the inputs that it reads. */
    final int[] read;

    private @Nullable Routine routine;

    /** One node, and where its operands are. */
    static final class Step {
        final int index;
        final Op op;
        final double immediate;
        final Step[] operands;
        /** Whether a later step could turn its overflow into a plausible number. */
        boolean mustBeFinite;
        /** The same for its underflow. */
        boolean mustNotVanish;

        /** Whether it is no product or function, so that a zero of it cannot be an underflow. */
        boolean zeroIsExact;

        private Step(int index, Node node) {
            this.index = index;
            this.op = node.op();
            this.immediate = node.immediate();
            this.operands = new Step[node.arity()];
        }
    }

    public FormulaCode(Node... roots) {
        List<Node> nodes = Node.schedule(roots);
        Map<Node, Step> stepOf = new HashMap<>();
        steps = new Step[nodes.size()];
        BitSet numbers = new BitSet();
        for (int i = 0; i < steps.length; i++) {
            Node node = nodes.get(i);
            Step step = new Step(i, node);
            Arrays.setAll(step.operands, k -> Objects.requireNonNull(stepOf.get(node.argument(k))));
            if (step.op == Op.INPUT) numbers.set((int) step.immediate);
            step.zeroIsExact = zeroIsExact(step);
            markHazards(step);
            stepOf.put(node, step);
            steps[i] = step;
        }
        outputs = new Step[roots.length];
        Arrays.setAll(outputs, i -> Objects.requireNonNull(stepOf.get(roots[i])));
        inputs = Math.max(1, numbers.length());
        read = numbers.stream().toArray();
    }

    /** How many operations one lane costs. */
    public int size() {
        return steps.length;
    }

    /** Its loops, which code that runs at single points never needs. */
    synchronized Routine routine() {
        if (routine == null) routine = Transcription.of(this);
        return routine;
    }

    private static boolean zeroIsExact(Step step) {
        Step[] operands = step.operands;
        return switch (step.op) {
            case CONSTANT, INPUT, LESS, LESS_EQUAL, EQUAL -> true;
            case ADD, SUB, MAX, MIN -> operands[0].zeroIsExact && operands[1].zeroIsExact;
            case SELECT -> operands[1].zeroIsExact && operands[2].zeroIsExact;
            default -> false;
        };
    }

    /** 2x / (1 + x²) is a quiet 0 once x² overflows, so the arguments of operations that shrink are watched. */
    private static void markHazards(Step step) {
        switch (step.op) {
            case DIV, ABSORBING_DIV -> watch(step.operands[1], true);
            case LOG, SQRT, CBRT, STIRLING_REST -> watch(step.operands[0], true);
            case LOG1P, ASINH -> watch(step.operands[0], false);
            case POW -> {
                watch(step.operands[0], true);
                watch(step, true);
            }
            default -> {}
        }
    }

    private static void watch(Step step, boolean underflowToo) {
        if (step.operands.length == 0) return;
        step.mustBeFinite = true;
        step.mustNotVanish |= underflowToo;
    }
}
