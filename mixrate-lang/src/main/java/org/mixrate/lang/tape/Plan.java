package org.mixrate.lang.tape;

import java.util.List;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.run.Routine;

/**
 * The calls that some results need, in the order of a replay, with their registers. Immutable, so threads share it.
 *
 * <p>An entry of the code is an action, the call, the number of registers that it binds, and those registers.
 */
public final class Plan {
    /** The actions that are not routines. */
    static final int MULTIPLY = -1;

    static final int MULTIPLY_BACK = -2;
    static final int CHECK = -3;

    /** The registers that every plan has: zeros, the target, and the least margin of each kind of check. */
    static final int ZERO = 0;

    static final int TARGET = 2;
    static final int MARGIN = 4;
    static final int STRICT_MARGIN = 6;
    static final int ALARM = 8;
    /** The inputs follow them. */
    static final int FIRST_INPUT = 10;

    /** One evaluator's registers and their twins take at most about this much, unless the batch is the narrowest. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int WIDEST = 512;
    private static final int NARROWEST = 2;

    final Tape tape;
    final int[] code;
    final int registers;

    /** What the target starts from. */
    final double constant;

    final int[] results;
    final boolean hasChecks;
    final boolean mayNeedCare;

    private final ExpressionGraph graph;
    private final Planner.Action[] actions;
    private final Routine[][] routines = new Routine[2][0];

    private Plan(ExpressionGraph graph, Tape tape, Planner planner, double constant) {
        this.constant = constant;
        this.graph = graph;
        this.tape = tape;
        code = planner.code.toArray();
        registers = planner.nextRegister / 2;
        results = planner.results.toArray();
        actions = planner.actions.toArray(new Planner.Action[0]);
        hasChecks = planner.hasChecks;
        // Infinite data, such as an open end of a truncation, make 0 × ∞ in the chain rule.
        boolean mayNeed = tape.hasInfiniteData();
        for (Planner.Action action : actions) mayNeed |= action.function().mayNeedCare;
        mayNeedCare = mayNeed;
    }

    /** Its results are one part of the target, and with {@code gradient} that part's derivative in each input. */
    public static Plan ofTarget(ExpressionGraph graph, Tape tape, TapePartition partition, int part, boolean gradient) {
        synchronized (graph) {
            Planner planner = Planner.ofTarget(tape, call -> partition.holds(part, call), gradient);
            return new Plan(graph, tape, planner, part == 0 ? tape.constant : 0);
        }
    }

    /** Its results are some slots. It makes the checks among the first {@code checked} calls. */
    public static Plan ofSlots(ExpressionGraph graph, Tape tape, List<Integer> slots, int checked) {
        synchronized (graph) {
            return new Plan(graph, tape, Planner.ofSlots(tape, slots, checked), 0);
        }
    }

    /** The widest batch that pays and fits, if so many such plans are run together. */
    public int lanes(int plans) {
        long fitting = MOST_BYTES / plans / (2L * Double.BYTES * registers);
        return Integer.highestOneBit((int) Math.max(NARROWEST, Math.min(WIDEST, fitting)));
    }

    /** Roughly how many arithmetic operations one lane takes. */
    public long cost() {
        Routine[] plain = routines(false);
        long cost = 0;
        for (int at = 3; at <= code.length; at += code[at - 1] + 3) {
            int call = code[at - 2];
            if (code[at - 3] >= 0) cost += plain[code[at - 3]].cost();
            else if (tape.operations[call] instanceof Operation.Solve solve) cost += solve.procedure.cost() / 2;
            else cost += 1 + tape.firstNumbers[call + 1] - tape.firstNumbers[call];
        }
        return cost;
    }

    Routine[] routines(boolean dual) {
        synchronized (graph) {
            int index = dual ? 1 : 0;
            if (routines[index].length < actions.length) {
                Routine[] built = new Routine[actions.length];
                for (int i = 0; i < built.length; i++)
                    built[i] = actions[i].function().routine(actions[i].pass(), dual);
                routines[index] = built;
            }
            return routines[index];
        }
    }
}
