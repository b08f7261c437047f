package org.mixrate.lang.tape;

import org.mixrate.lang.run.Dataflow;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.run.NarrowCode;
import org.mixrate.lang.run.Routine;

/** A {@link Plan} as {@link NarrowCode}, with the places of its rows and its margins. Immutable, so threads share it. */
final class NarrowPlan {
    /** Its code takes some fifty bytes for each operand and number on the tape, so a longer tape gets none. */
    private static final int MOST_ENTRIES = 3_000_000;

    final NarrowCode code;
    final int[] inputs;
    final int[] results;
    /** The calls that are checks, and the places of their margins. */
    final int[] checks;

    final int[] margins;

    NarrowPlan(Plan plan, boolean dual) {
        int twins = dual ? 2 : 1;
        Dataflow flow = new Dataflow(plan.registers);
        inputs = new int[twins * plan.tape.inputs];
        for (int k = 0; k < inputs.length; k++) inputs[k] = flow.input(plan.inputRegister(k));
        flow.constant(Plan.TARGET, plan.constant);
        Routine[] routines = plan.routines(dual);
        Ints checked = new Ints();
        Ints wanted = new Ints();
        for (int at = 3; at <= plan.code.length; at += plan.code[at - 1] + 3) {
            if (plan.code[at - 3] == Plan.CHECK) {
                checked.add(plan.code[at - 2]);
                wanted.add(flow.content(plan.code[at]));
            } else {
                plan.compute(at, routines, twins, flow);
            }
        }
        checks = checked.toArray();
        margins = wanted.toArray();
        results = new int[twins * plan.results.length];
        for (int k = 0; k < results.length; k++) {
            results[k] = flow.content(plan.resultRegister(k));
            wanted.add(results[k]);
        }
        code = new NarrowCode(flow, wanted.toArray());
        for (int[] values : new int[][] {inputs, results, margins}) {
            for (int k = 0; k < values.length; k++) values[k] = code.place(values[k]);
        }
    }

    /** Whether a plan is short enough, and has only routines, matrix products and checks. */
    static boolean covers(Plan plan) {
        for (int at = 3; at <= plan.code.length; at += plan.code[at - 1] + 3) {
            Operation operation = plan.tape.operations[plan.code[at - 2]];
            if (!(operation instanceof TapeFunction
                    || operation instanceof Operation.Rows
                    || operation instanceof Check)) return false;
        }
        return plan.tape.entries() <= MOST_ENTRIES;
    }
}
