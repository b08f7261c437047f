package org.mixrate.lang.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.quantile.Quantiles;

/**
 * One loop over lanes in a {@link Routine}. A register is named by twice its position, plus 1 for its twin, or by the
 * complement of a temporary's number. s and t are numbers that all lanes share.
 */
final class Instruction {
    enum Form {
        /** s. */
        FILL,
        /** s·a + t. */
        SCALE,
        /** s·a + t·b. */
        SCALE_ADD,
        /** s·a·b + t. */
        PRODUCT,
        /** s·a·b + t·c. */
        PRODUCT_ADD,
        /** exp(−|a|). */
        DECAY,
        /** The logistic function of s·a, where s is ±1 and b is the decay of a. */
        LOGISTIC,
        /** max(s·a, 0) + log(1 + b). */
        SOFTPLUS,
        /** max(a, b) + log(1 + c). */
        SOFT_MAXIMUM,
        /** Φ(−|a|). */
        NORMAL_TAIL,
        /** Φ(s·a), where s is ±1 and b is the normal tail of a. */
        NORMAL,
        /** Whether the primitive of s·a is less than b, where s is ±1. */
        COIN,
        /** Flags the lanes in which |a| is below s, or infinite. The other flags stay. */
        WATCH,
        /** A primitive of the operands. s is the sign of 0, and for a comparison 1 if a zero may be an underflow. */
        PRIMITIVE
    }

    final Form form;
    final int[] operands;
    int out;
    int s;
    int t;
    /** Whether a product with a zero factor is zero whatever the others are. */
    boolean absorbing;
    /** Whether its last operand is a running sum, to which it adds the rest. */
    boolean accumulates;

    Op op = Op.CONSTANT;
    double immediate;

    Instruction(Form form, int out, int... operands) {
        this.form = form;
        this.out = out;
        this.operands = operands;
    }

    /** The register that a call binds to a name that is no temporary's. */
    static int register(int name, int[] code, int at) {
        return code[at + (name >> 1)] + (name & 1);
    }

    boolean isArithmetic() {
        return form == Form.FILL || form == Form.SCALE || multiplies() || adds();
    }

    /** Whether s is followed by two registers. */
    boolean multiplies() {
        return form == Form.PRODUCT || form == Form.PRODUCT_ADD;
    }

    /** Whether t is followed by a register. */
    boolean adds() {
        return form == Form.SCALE_ADD || form == Form.PRODUCT_ADD;
    }

    int cost() {
        if (form == Form.DECAY || form == Form.SOFTPLUS || form == Form.SOFT_MAXIMUM) return 20;
        if (form == Form.NORMAL_TAIL) return 48;
        if (form == Form.COIN) return 12;
        return switch (op) {
            case CONSTANT, MAX, MIN, ABS, INTEGER_POW -> 2;
            case DIV, ABSORBING_DIV, SQRT, SELECT, LESS, LESS_EQUAL, SIGN, LOG_RATIO, GAMMA_DEVIANCE -> 6;
            case EXP, LOG, LOG1P, EQUAL, FLOOR -> 20;
            case QUANTILE, QUANTILE_SLOPE -> Quantiles.family(op, immediate).cost();
            case LOGIT_PHI -> 30;
            case PHI, MILLS -> 50;
            case LOG_PHI -> 70;
            case LGAMMA, POLYGAMMA -> 400;
            default -> 100;
        };
    }

    /** Lets temporaries share registers, points s and t at the scalar evaluator's values, and counts the registers. */
    static int link(Instruction[] instructions, ScalarEvaluator scalars) {
        Map<Integer, Instruction> lastReader = new HashMap<>();
        for (Instruction instruction : instructions) {
            for (int operand : instruction.operands) lastReader.put(operand, instruction);
        }
        Map<Integer, Integer> assigned = new HashMap<>();
        Deque<Integer> free = new ArrayDeque<>();
        int count = 0;
        for (Instruction instruction : instructions) {
            instruction.s = scalars.result(instruction.s);
            instruction.t = scalars.result(instruction.t);
            if (instruction.out < 0) {
                int register = free.isEmpty() ? ~count++ : free.pop();
                assigned.put(instruction.out, register);
                instruction.out = register;
            }
            for (int k = 0; k < instruction.operands.length; k++) {
                int operand = instruction.operands[k];
                if (operand >= 0) continue;
                instruction.operands[k] = Objects.requireNonNull(assigned.get(operand));
                if (lastReader.remove(operand, instruction)) free.push(instruction.operands[k]);
            }
        }
        return count;
    }
}
