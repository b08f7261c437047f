package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.run.Calls;
import org.mixrate.lang.run.Frame;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.run.NarrowCode;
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

    /** The registers that every plan has: zeros and the target. */
    static final int ZERO = 0;

    static final int TARGET = 2;
    /** The inputs follow them. */
    static final int FIRST_INPUT = 4;

    /** One evaluator's registers and their twins take at most about this much, unless the batch is the narrowest. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int WIDEST = 512;
    private static final int WIDE_ENOUGH = 48;
    private static final int NARROWEST = NarrowCode.LANES;

    final Tape tape;
    final int[] code;
    final int registers;

    /** What the target starts from. */
    final double constant;

    final int[] results;
    /** The results that have {@link IntegerRanges}. */
    final BitSet wholeResults;

    /** The inputs that it reads. */
    final int[] inputRows;

    final boolean hasChecks;
    final boolean mayNeedCare;

    private final ExpressionGraph graph;
    private final Planner.Action[] actions;
    private final Routine[][] routines = new Routine[2][0];
    private final @Nullable NarrowPlan[] narrow = new NarrowPlan[2];
    private final boolean canBeNarrow;

    /** One entry for each pass of each. */
    private final List<Procedure> procedures = new ArrayList<>();

    private volatile long routineCost = -1;

    private Plan(ExpressionGraph graph, Tape tape, Planner planner, double constant) {
        this.constant = constant;
        this.graph = graph;
        this.tape = tape;
        code = planner.code.toArray();
        registers = planner.nextRegister / 2;
        results = planner.results.toArray();
        wholeResults = planner.wholeResults;
        actions = planner.actions.toArray(new Planner.Action[0]);
        hasChecks = planner.hasChecks;
        // Infinite data, such as an open end of a truncation, make 0 × ∞ in the chain rule.
        boolean mayNeed = tape.hasInfiniteData();
        for (Planner.Action action : actions) mayNeed |= action.function().mayNeedCare;
        mayNeedCare = mayNeed;
        inputRows = planner.inputsRead.stream().toArray();
        canBeNarrow = NarrowPlan.covers(this);
        for (int at = 3; at <= code.length; at += code[at - 1] + 3) {
            if (tape.operations[code[at - 2]] instanceof Operation.Solve solve) procedures.add(solve.procedure);
        }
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
            Tape inlined = UniformInlining.of(graph, tape, slots);
            return new Plan(graph, inlined, Planner.ofSlots(inlined, slots, checked), 0);
        }
    }

    /** The widest batch that pays and fits, if so many such plans are run together. */
    public int lanes(int plans) {
        long fitting = MOST_BYTES / plans / (2L * Double.BYTES * registers);
        return Integer.highestOneBit((int) Math.max(NARROWEST, Math.min(WIDEST, fitting)));
    }

    /** Roughly how many arithmetic operations one lane takes. */
    public long cost() {
        return routineCost() + procedureCost(Procedure::cost);
    }

    private long procedureCost(ToLongFunction<Procedure> cost) {
        long sum = 0;
        // A procedure's cost covers both of its passes.
        for (Procedure procedure : procedures) sum += cost.applyAsLong(procedure) / 2;
        return sum;
    }

    private long routineCost() {
        if (routineCost >= 0) return routineCost;
        Routine[] plain = routines(false);
        long sum = 0;
        for (int at = 3; at <= code.length; at += code[at - 1] + 3) {
            int call = code[at - 2];
            if (code[at - 3] >= 0) sum += plain[code[at - 3]].cost();
            else if (!(tape.operations[call] instanceof Operation.Solve))
                sum += 1 + tape.firstNumbers[call + 1] - tape.firstNumbers[call];
        }
        routineCost = sum;
        return sum;
    }

    /** Roughly the time of so many lanes together, in the same operations. */
    public long cost(int lanes) {
        return Math.min(wideCost(lanes, false), narrowCost(lanes, false));
    }

    /** The rows of the results that are not always zero. */
    public int[] liveResults(boolean dual) {
        Ints rows = new Ints();
        for (int k = 0; k < (dual ? 2 : 1) * results.length; k++) {
            if (results[k % results.length] != ZERO) rows.add(k);
        }
        return rows.toArray();
    }

    /** Whether loops over so many lanes are quicker than any narrow code can be. */
    boolean isWideEnough(int lanes) {
        return !canBeNarrow || Math.min(lanes, lanes(1)) >= WIDE_ENOUGH;
    }

    long wideCost(int lanes, boolean dual) {
        int width = Math.min(lanes, lanes(1));
        int factor = dual ? 3 : 1;
        long each = Frame.time(factor * routineCost(), width) + procedureCost(one -> one.cost(factor * width));
        return each * ((lanes + width - 1) / width);
    }

    long narrowCost(int lanes, boolean dual) {
        if (isWideEnough(lanes)) return Long.MAX_VALUE;
        return narrow(dual).code.cost() * ((lanes + NarrowCode.LANES - 1) / NarrowCode.LANES);
    }

    /** Whether its narrow code has been compiled. */
    boolean hasNarrow(boolean dual) {
        synchronized (narrow) {
            return narrow[dual ? 1 : 0] != null;
        }
    }

    NarrowPlan narrow(boolean dual) {
        synchronized (narrow) {
            NarrowPlan known = narrow[dual ? 1 : 0];
            if (known == null) known = narrow[dual ? 1 : 0] = new NarrowPlan(this, dual);
            return known;
        }
    }

    /** The inputs are followed by their twins. */
    int inputRegister(int row) {
        return FIRST_INPUT + (row < tape.inputs ? 2 * row : 2 * (row - tape.inputs) + 1);
    }

    /** So are the results. */
    int resultRegister(int row) {
        return row < results.length ? results[row] : results[row - results.length] + 1;
    }

    /** Makes the calls of the entry whose registers start at {@code at}, which is a routine or a matrix product. */
    void compute(int at, Routine[] compiled, int twins, Calls calls) {
        int action = code[at - 3];
        int call = code[at - 2];
        if (action >= 0) calls.run(compiled[action], code, at, tape.numbers, tape.firstNumbers[call]);
        for (int twin = 0; action < 0 && twin < twins; twin++) multiply(action == MULTIPLY_BACK, call, at, twin, calls);
    }

    /** A few terms go to every sum before the next few do, so that they stay in the nearest cache. */
    private void multiply(boolean back, int call, int at, int twin, Calls calls) {
        int rows = ((Operation.Rows) tape.operations[call]).count;
        int columns = tape.arity(call);
        int first = tape.firstNumbers[call];
        int terms = back ? rows : columns;
        for (int done = 0; done < terms; done += Calls.COLUMNS) {
            int count = Math.min(Calls.COLUMNS, terms - done);
            for (int k = 0; back && k < columns; k++) {
                int pair = at + rows + 2 * k;
                int addend = code[done == 0 ? pair + 1 : pair];
                calls.combine(
                        code,
                        at + done,
                        count,
                        twin,
                        tape.numbers,
                        first + done * columns + k,
                        columns,
                        addend,
                        code[pair]);
            }
            for (int r = 0; !back && r < rows; r++) {
                int out = code[at + columns + r];
                calls.combine(
                        code,
                        at + done,
                        count,
                        twin,
                        tape.numbers,
                        first + r * columns + done,
                        1,
                        done == 0 ? ZERO : out,
                        out);
            }
        }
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
