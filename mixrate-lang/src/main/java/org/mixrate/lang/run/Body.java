package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.ir.Op;

/**
 * A {@link Routine} without its additions to running sums, so that its calls can run in any order. An operand is the
 * index of an input, or the complement of an earlier instruction's.
 */
final class Body {
    /** In place of a factor that is absent. */
    static final int NO_FACTOR = Integer.MIN_VALUE;

    /**
     * out = addend + weight · a · b. The weight is one of the routine's scalars. A factor is a register's name, or the
     * complement of an export's index.
     */
    record Addition(int out, int addend, int weight, int a, int b) {}

    /** The register of this name gets an export. */
    record Write(int name, int export) {}

    final List<Instruction> instructions = new ArrayList<>();
    final List<int[]> operands = new ArrayList<>();
    /** The names of the registers that the instructions read. */
    final List<Integer> inputs = new ArrayList<>();
    /** The instructions whose results are read elsewhere. */
    final List<Integer> exports = new ArrayList<>();

    final List<Write> writes = new ArrayList<>();
    final List<Addition> additions = new ArrayList<>();
    /** Whether it only multiplies and adds. */
    final boolean isArithmetic;
    /** Whether it does no more than that, but for quotients and square roots. */
    final boolean isAlgebraic;

    /** For each name, the last instruction that wrote it. */
    private final Map<Integer, Integer> writers = new HashMap<>();

    Body(Routine routine) {
        boolean arithmetic = true;
        boolean algebraic = true;
        for (Instruction instruction : routine.instructions) {
            int[] names = instruction.operands;
            if (instruction.accumulates) {
                int last = names.length - 1;
                additions.add(new Addition(
                        instruction.out,
                        names[last],
                        last == 0 ? instruction.t : instruction.s,
                        last > 0 ? factor(names[0]) : NO_FACTOR,
                        last > 1 ? factor(names[1]) : NO_FACTOR));
                continue;
            }
            int[] read = new int[names.length];
            for (int k = 0; k < read.length; k++) {
                Integer writer = writers.get(names[k]);
                read[k] = writer == null ? indexIn(inputs, names[k]) : ~writer;
            }
            writers.put(instruction.out, instructions.size());
            if (instruction.out >= 0) writes.add(new Write(instruction.out, indexIn(exports, instructions.size())));
            instructions.add(instruction);
            operands.add(read);
            arithmetic &= instruction.isArithmetic();
            Op op = instruction.op;
            algebraic &= instruction.isArithmetic() || op == Op.DIV || op == Op.ABSORBING_DIV || op == Op.SQRT;
        }
        isArithmetic = arithmetic;
        isAlgebraic = algebraic;
    }

    private int factor(int name) {
        Integer writer = writers.get(name);
        return writer == null ? name : ~indexIn(exports, writer);
    }

    private static int indexIn(List<Integer> list, int entry) {
        if (!list.contains(entry)) list.add(entry);
        return list.indexOf(entry);
    }
}
