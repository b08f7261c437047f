package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.tape.TapeFunction.Pass;

/**
 * Schedules the calls of a tape and allocates their registers. A call runs when a term first needs it, and its reverse
 * pass runs as soon as its adjoint is complete. So a regression holds only a few observations at a time.
 */
final class Planner {
    record Action(TapeFunction function, Pass pass) {}

    private final Tape tape;
    private final UseCounts uses;
    private final boolean gradient;
    /** For each slot, the registers of its value and of its adjoint; 0 until it has them. */
    private final int[] values;

    private final int[] adjoints;
    /** For each call, where its registers are in the code; 0 until it has run. */
    private final int[] entries;

    final Ints code = new Ints();
    private final Ints free = new Ints();
    private final Ints pending = new Ints();
    private final Ints complete = new Ints();
    private final Ints checks = new Ints();
    final List<Action> actions = new ArrayList<>();
    private final Map<TapeFunction, int[]> numbers = new HashMap<>();
    final Ints results = new Ints();
    final BitSet wholeResults = new BitSet();
    final BitSet inputsRead = new BitSet();
    int nextRegister;
    boolean hasChecks;

    private Planner(Tape tape, UseCounts uses, boolean gradient) {
        this.tape = tape;
        this.uses = uses;
        this.gradient = gradient;
        values = new int[tape.size];
        adjoints = new int[gradient ? tape.size : 0];
        entries = new int[tape.size];
        nextRegister = Plan.FIRST_INPUT + 2 * tape.inputs;
        // What becomes of a lane that fails a check that does not reject depends on all its inputs.
        boolean readsAll = !tape.onlyRejects();
        for (int call = 1; call < tape.size; call++) {
            if (!(tape.operations[call] instanceof Operation.Input)) continue;
            values[call] = Plan.FIRST_INPUT + 2 * (int) tape.number(call, 0);
            if (readsAll || uses.reads[call] > 0) inputsRead.set((int) tape.number(call, 0));
            entries[call] = 1;
        }
    }

    static Planner ofTarget(Tape tape, IntPredicate wanted, boolean gradient) {
        Planner planner = new Planner(tape, new UseCounts(tape, List.of(), wanted, gradient), gradient);
        for (int call = 1; call < tape.size; call++) {
            if (tape.isTerm(call) && wanted.test(call)) planner.reach(call);
        }
        planner.finishChecks(wanted);
        planner.results.add(Plan.TARGET);
        for (int call = 1; gradient && call < tape.size; call++) {
            if (tape.operations[call] instanceof Operation.Input) planner.results.add(planner.adjoints[call]);
        }
        return planner;
    }

    static Planner ofSlots(Tape tape, List<Integer> slots, int checked) {
        IntegerRanges ranges = new IntegerRanges(tape);
        IntPredicate wanted = call -> call <= checked && !tape.isTerm(call) && !ranges.alwaysPasses(call);
        Planner planner = new Planner(tape, new UseCounts(tape, slots, wanted, false), false);
        // In the order of the text, a result is mostly computed while its operands are in the nearest cache.
        slots.stream().sorted().forEach(slot -> planner.reach(tape.owner(slot)));
        for (int slot : slots) {
            planner.wholeResults.set(planner.results.size(), ranges.isKnown(slot));
            planner.results.add(planner.values[slot]);
        }
        planner.finishChecks(wanted);
        return planner;
    }

    private void finishChecks(IntPredicate wanted) {
        for (int call = 1; call < tape.size; call++) {
            if (tape.operations[call] instanceof Check && wanted.test(call)) reach(call);
        }
    }

    /** Runs a call after all that it needs, and then whatever has become due. */
    private void reach(int root) {
        pending.add(root);
        while (pending.size() > 0) {
            int call = pending.last();
            int waiting = pending.size();
            for (int k = tape.arity(call) - 1; k >= 0 && entries[call] == 0; k--) {
                int operand = tape.owner(tape.operand(call, k));
                if (entries[operand] == 0) pending.add(operand);
            }
            if (pending.size() > waiting) continue;
            if (entries[pending.pop()] == 0) forward(call);
            while (complete.size() > 0) backward(complete.pop());
            if (pending.size() == 0 && checks.size() > 0) pending.add(checks.pop());
        }
    }

    private void forward(int call) {
        Operation operation = tape.operations[call];
        if (operation instanceof TapeFunction function) {
            boolean returns = gradient && (function.isTerm || uses.contributions[call] > 0);
            open(action(function, returns ? Pass.FORWARD : Pass.VALUE), call);
            values[call] = function.isTerm ? Plan.TARGET : take();
            code.add(values[call]);
            for (int j = 0; returns && j < function.keptSlopes(); j++) code.add(take());
            if (returns && function.isTerm) contribute(call);
        } else if (!(operation instanceof Check)) {
            open(Plan.MULTIPLY, call);
            for (int r = 0; r < tape.results(call); r++) {
                values[call + r] = take();
                code.add(values[call + r]);
            }
            for (int r = 0; r < tape.results(call); r++) {
                if (uses.reads[call + r] == 0) free.add(values[call + r]);
            }
        } else {
            open(Plan.CHECK, call);
            hasChecks = true;
        }
        close(entries[call]);
        for (int k = 0; k < tape.arity(call); k++) release(tape.operand(call, k));
        if (operation instanceof Check) return;
        for (int check = uses.followers[call]; check != 0; check = uses.followers[check]) checks.add(check);
    }

    private void backward(int call) {
        TapeFunction function = tape.operations[call] instanceof TapeFunction known ? known : null;
        int rows = tape.results(call);
        int held = function == null ? 0 : function.arity + 1 + function.keptSlopes();
        int entry = header(function == null ? Plan.MULTIPLY_BACK : action(function, Pass.BACKWARD), call);
        for (int j = 0; j < held; j++) code.add(code.get(entries[call] + j));
        for (int r = 0; r < rows; r++) code.add(adjoints[call + r]);
        contribute(call);
        close(entry);
        for (int r = 0; r < rows; r++) {
            if (adjoints[call + r] != Plan.ZERO) free.add(adjoints[call + r]);
        }
        for (int j = 0; function != null && j < held; j++) {
            if (j > function.arity) free.add(code.get(entry + j));
            else if (function.isReadBackward(j)) release(j < function.arity ? tape.operand(call, j) : call);
        }
    }

    /** Binds the adjoints of a call's operands. The first contribution to one is added to zero. */
    private void contribute(int call) {
        for (int k = 0; k < tape.arity(call); k++) {
            if (tape.operations[call] instanceof TapeFunction function && !function.hasSlope(k)) continue;
            int slot = tape.operand(call, k);
            int addend = adjoints[slot];
            if (addend == Plan.ZERO) adjoints[slot] = take();
            code.add(adjoints[slot]);
            code.add(addend);
            int owner = tape.owner(slot);
            if (--uses.contributions[owner] == 0 && !isInput(owner)) complete.add(owner);
        }
    }

    private void open(int action, int call) {
        entries[call] = header(action, call);
        for (int k = 0; k < tape.arity(call); k++) code.add(values[tape.operand(call, k)]);
    }

    private int header(int action, int call) {
        code.add(action);
        code.add(call);
        code.add(0);
        return code.size();
    }

    private void close(int entry) {
        code.set(entry - 1, code.size() - entry);
    }

    private int action(TapeFunction function, Pass pass) {
        int[] known = numbers.get(function);
        if (known == null) {
            known = new int[] {-1, -1, -1};
            numbers.put(function, known);
        }
        if (known[pass.index] < 0) {
            known[pass.index] = actions.size();
            actions.add(new Action(function, pass));
        }
        return known[pass.index];
    }

    private int take() {
        if (free.size() > 0) return free.pop();
        nextRegister += 2;
        return nextRegister - 2;
    }

    private void release(int slot) {
        if (--uses.reads[slot] == 0 && !isInput(slot)) free.add(values[slot]);
    }

    private boolean isInput(int slot) {
        return tape.operations[slot] instanceof Operation.Input;
    }
}
