package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.run.Frame;
import org.mixrate.lang.run.Routine;
import org.mixrate.numerics.LaneFlags;

/** Runs the code of one plan on one batch of lanes. Not thread-safe. */
final class Replay implements Batches {
    final Plan plan;
    private final int width;
    /** After a careful run, for each lane: the first check that it failed, or 0. */
    final int[] failedCheck;
    /** After a careful run of one lane: the term that made its target infinite or NaN, or 0. */
    int failedTerm;

    private final Frame frame;
    private final Margins margins;
    private final Routine[] routines;
    private final int twins;
    private final Map<Integer, ProcedureCall> procedures = new HashMap<>();
    private final boolean borrows;

    /** Those results of the last batch that may not be finite. */
    private final List<double[]> filled = new ArrayList<>();

    /** Its inputs, if they were not copied. */
    private double @Nullable [][] borrowed;

    /** With {@code dual}, the twins carry the derivative of everything along a direction. See {@link TapeEvaluator#borrowRows}. */
    Replay(Plan plan, int width, boolean dual, boolean borrows) {
        this.borrows = borrows && !dual;
        this.plan = plan;
        this.width = width;
        routines = plan.routines(dual);
        twins = dual ? 2 : 1;
        frame = new Frame(width, plan.registers, dual, routines);
        margins = new Margins(width);
        failedCheck = new int[width];
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public void run(int start, int lanes, double[][] inputs, int[] rows, double[][] results) {
        borrowed = null;
        if (borrows && start == 0 && areApart(inputs, results)) {
            runOn(lanes, inputs, rows, results);
            return;
        }
        load(start, lanes, inputs);
        run(lanes, false);
        for (int row : rows) System.arraycopy(result(row), 0, results[row], start, lanes);
        note(rows);
    }

    private void note(int[] rows) {
        filled.clear();
        for (int row : rows) {
            if (frame.mayHaveComparedNaN() || !plan.wholeResults.get(row)) filled.add(result(row));
        }
    }

    private static boolean areApart(double[][] inputs, double[][] results) {
        for (int row = 0; row < Math.min(inputs.length, results.length); row++) {
            if (inputs[row] == results[row]) return false;
        }
        return true;
    }

    /** With the caller's arrays as registers. A result that is an input, or is another result too, is copied. */
    private void runOn(int lanes, double[][] inputs, int[] rows, double[][] results) {
        for (int row : plan.inputRows) frame.lend(plan.inputRegister(row), inputs[row]);
        for (int row : rows) {
            if (plan.resultRegister(row) >= plan.inputRegister(0) + 2 * plan.tape.inputs)
                frame.lend(plan.resultRegister(row), results[row]);
        }
        run(lanes, false);
        for (int row : rows) {
            if (result(row) != results[row]) System.arraycopy(result(row), 0, results[row], 0, lanes);
        }
        note(rows);
        frame.giveBack();
        borrowed = inputs;
    }

    void load(int start, int lanes, double[][] inputs) {
        for (int k : plan.inputRows) {
            for (int row = k; row < inputs.length; row += plan.tape.inputs)
                System.arraycopy(inputs[row], start, input(row), 0, lanes);
        }
    }

    @Override
    public Margins margins() {
        return margins;
    }

    @Override
    public void flagNotFinite(int lanes, int[] rows, double[] flags) {
        LaneFlags.addNotFinite(lanes, filled.toArray(new double[0][]), flags);
    }

    @Override
    public void copyInput(int row, int[] lanes, double[] into) {
        double[] input = borrowed == null ? input(row) : borrowed[row];
        for (int j = 0; j < lanes.length; j++) into[j] = input[lanes[j]];
    }

    double[] input(int row) {
        return register(plan.inputRegister(row));
    }

    double[] result(int row) {
        return register(plan.resultRegister(row));
    }

    private double[] register(int index) {
        return frame.register(index);
    }

    /** The inputs must be in their registers. */
    void run(int lanes, boolean careful) {
        begin(lanes, careful);
        Tape tape = plan.tape;
        int[] code = plan.code;
        for (int at = 3; at <= code.length; at += code[at - 1] + 3) {
            int action = code[at - 3];
            int call = code[at - 2];
            if (action == Plan.CHECK) {
                check(lanes, call, register(code[at]), careful);
            } else if (tape.operations[call] instanceof Operation.Solve solve) {
                boolean slopes = plan.results[0] == Plan.TARGET && plan.results.length > 1;
                ProcedureCall kept = procedures.computeIfAbsent(
                        call, key -> new ProcedureCall(solve.procedure, tape.arity(call), twins == 2, slopes));
                if (action == Plan.MULTIPLY) kept.forward(lanes, this::register, code, at);
                else kept.backward(lanes, this::register, code, at);
            } else {
                plan.compute(at, routines, twins, frame);
                if (careful && failedTerm == 0 && tape.isTerm(call) && !Double.isFinite(register(Plan.TARGET)[0]))
                    failedTerm = call;
            }
        }
    }

    private void begin(int lanes, boolean careful) {
        frame.begin(lanes, careful);
        Arrays.fill(register(Plan.TARGET), 0, lanes, plan.constant);
        if (twins == 2) Arrays.fill(register(Plan.TARGET + 1), 0, lanes, 0);
        if (plan.hasChecks) margins.reset(lanes);
        if (!careful) return;
        Arrays.fill(failedCheck, 0);
        failedTerm = 0;
    }

    private void check(int lanes, int call, double[] margin, boolean careful) {
        Check check = (Check) plan.tape.operations[call];
        lower(lanes, margin, margins.of(check));
        for (int i = 0; careful && i < lanes; i++) {
            if (!check.passes(margin[i]) && (failedCheck[i] == 0 || call < failedCheck[i])) failedCheck[i] = call;
        }
    }

    private static void lower(int lanes, double[] margin, double[] least) {
        for (int i = 0; i < lanes; i++) least[i] = Math.min(least[i], margin[i]);
    }
}
