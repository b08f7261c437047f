package org.mixrate.lang.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/** Straight-line code for some nodes: all that they need, in order, with a register for each. Immutable. */
public final class RegisterCode {
    /** In place of a register, for a constant that is only ever a scalar operand. */
    static final int NO_REGISTER = -1;

    final Step[] steps;
    final Step[] outputs;
    final int registers;
    /** One more than the highest number of an input. */
    final int inputs;

    /** One node, and where its operands are. */
    static final class Step {
        final int index;
        final Op op;
        final double immediate;
        final Step[] operands;
        int register = NO_REGISTER;
        /** Whether a later step could turn its overflow into a plausible number. */
        boolean mustBeFinite;
        /** The same for its underflow. */
        boolean mustNotVanish;

        /** Whether it is no product or function, so that a zero of it cannot be an underflow. */
        boolean zeroIsExact;

        private int lastUse;
        private boolean needsRegister;

        private Step(int index, Node node) {
            this.index = index;
            this.op = node.op();
            this.immediate = node.immediate();
            this.operands = new Step[node.arity()];
            this.needsRegister = op != Op.CONSTANT;
        }

        /** Whether operand k is passed to the loop as one number. */
        boolean takesScalar(int k) {
            if (operands[k].op != Op.CONSTANT || (k == 1 && operands[0].op == Op.CONSTANT)) return false;
            return switch (op) {
                case ADD, SUB, MUL, ABSORBING_DIV -> k == 0;
                case DIV -> true;
                default -> false;
            };
        }
    }

    public RegisterCode(Node... roots) {
        List<Node> nodes = Node.schedule(roots);
        Map<Node, Step> stepOf = new HashMap<>();
        steps = new Step[nodes.size()];
        int highestInput = 0;
        for (int i = 0; i < steps.length; i++) {
            Node node = nodes.get(i);
            Step step = new Step(i, node);
            for (int k = 0; k < node.arity(); k++) {
                Step operand = Objects.requireNonNull(stepOf.get(node.argument(k)));
                step.operands[k] = operand;
                operand.lastUse = i;
                operand.needsRegister |= !step.takesScalar(k);
            }
            if (step.op == Op.INPUT) highestInput = Math.max(highestInput, (int) step.immediate);
            step.zeroIsExact = zeroIsExact(step);
            markHazards(step);
            stepOf.put(node, step);
            steps[i] = step;
        }
        outputs = new Step[roots.length];
        for (int i = 0; i < roots.length; i++) {
            outputs[i] = Objects.requireNonNull(stepOf.get(roots[i]));
            outputs[i].lastUse = steps.length;
            outputs[i].needsRegister = true;
        }
        registers = allocate(steps);
        inputs = highestInput + 1;
    }

    /** How many operations one lane costs. */
    public int size() {
        return steps.length;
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

    /** Constants keep their registers. A result never shares one with its operands, so loops may work in stages. */
    private static int allocate(Step[] steps) {
        int count = 0;
        Deque<Step> dead = new ArrayDeque<>();
        for (Step step : steps) {
            if (!step.needsRegister) continue;
            step.register = step.operands.length == 0 || dead.isEmpty() ? count++ : dead.pop().register;
            for (Step operand : step.operands) {
                if (operand.lastUse == step.index && operand.operands.length > 0) {
                    dead.push(operand);
                    operand.lastUse = -1;
                }
            }
        }
        return count;
    }
}
