package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.FormulaCode.Step;
import org.mixrate.lang.run.Instruction.Form;

/**
 * Turns {@link FormulaCode} into a {@link Routine} with one loop for each step. Unlike {@link Fusion} it moves no factor, since
 * a formula is read out to the ends of the doubles, where the order decides what overflows.
 *
 * <p>The inputs have the first positions, then come the outputs, and last the flags of the lanes that left the range of doubles.
 */
final class Transcription {
    private static final int NONE = Integer.MIN_VALUE;

    private final List<Instruction> instructions = new ArrayList<>();
    private final Doubles scalars = new Doubles();

    /** For each step, the register of its value. */
    private final int[] names;

    private Transcription(int steps) {
        names = new int[steps];
        Arrays.fill(names, NONE);
    }

    static Routine of(FormulaCode code) {
        Transcription loops = new Transcription(code.steps.length);
        for (int k = 0; k < code.outputs.length; k++) {
            if (code.outputs[k].operands.length > 0) loops.names[code.outputs[k].index] = output(code, k);
        }
        for (Step step : code.steps) {
            if (step.operands.length == 0) continue;
            loops.translate(step);
            if (step.mustBeFinite)
                loops.emit(Form.WATCH, flags(code), step.mustNotVanish ? Double.MIN_NORMAL : 0, 0, loops.name(step));
        }
        for (int k = 0; k < code.outputs.length; k++) {
            int value = loops.name(code.outputs[k]);
            if (value != output(code, k)) loops.emit(Form.SCALE, output(code, k), 1, -0.0, value);
        }
        return new Routine(loops.instructions.toArray(new Instruction[0]), new ScalarEvaluator(loops.scalars.drain()));
    }

    static int output(FormulaCode code, int k) {
        return 2 * (code.inputs + k);
    }

    static int flags(FormulaCode code) {
        return output(code, code.outputs.length);
    }

    /** A constant factor or summand goes with its loop. Neither adding −0 nor a factor of ±1 changes a bit. */
    private void translate(Step step) {
        Step first = step.operands[0];
        Step last = step.operands[step.operands.length - 1];
        int out = names[step.index];
        if (first.op == Op.CONSTANT && step.op == Op.MUL) {
            out = emit(Form.SCALE, out, first.immediate, -0.0, name(last));
        } else if (first.op == Op.CONSTANT && (step.op == Op.ADD || step.op == Op.SUB)) {
            out = emit(Form.SCALE, out, step.op == Op.ADD ? 1 : -1, first.immediate, name(last));
        } else {
            int[] operands = new int[step.operands.length];
            for (int k = 0; k < operands.length; k++) operands[k] = name(step.operands[k]);
            boolean unlikeStan = step.op == Op.SIGN || !(first.zeroIsExact && last.zeroIsExact);
            out = emit(Form.PRIMITIVE, out, unlikeStan ? 1 : 0, 0, operands);
            instructions.get(instructions.size() - 1).op = step.op;
            instructions.get(instructions.size() - 1).immediate = step.immediate;
        }
        names[step.index] = out;
    }

    private int name(Step step) {
        if (step.op == Op.INPUT) return 2 * (int) step.immediate;
        if (names[step.index] == NONE) names[step.index] = emit(Form.FILL, NONE, step.immediate, 0);
        return names[step.index];
    }

    private int emit(Form form, int out, double s, double t, int... operands) {
        Instruction instruction = new Instruction(form, out == NONE ? ~instructions.size() : out, operands);
        instruction.s = scalars.size();
        instruction.t = scalars.size() + 1;
        scalars.add(s);
        scalars.add(t);
        instructions.add(instruction);
        return instruction.out;
    }
}
