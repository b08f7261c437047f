package org.mixrate.lang.tape;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.mixrate.lang.run.Frame;
import org.mixrate.lang.run.Routine;

/** Runs the code of one plan on one batch of lanes. Not thread-safe. */
final class Replay {
    final Plan plan;
    final int width;
    /** After a careful run, for each lane: the first check that it failed, or 0. */
    final int[] failedCheck;
    /** The same for the term that made its target infinite or NaN. */
    final int[] failedTerm;

    private final Frame frame;
    private final Routine[] routines;
    private final int twins;
    private final Map<Integer, ProcedureCall> procedures = new HashMap<>();

    /** With {@code dual}, the twins carry the derivative of everything along a direction. */
    Replay(Plan plan, int width, boolean dual) {
        this.plan = plan;
        this.width = width;
        routines = plan.routines(dual);
        twins = dual ? 2 : 1;
        frame = new Frame(width, plan.registers, dual, routines);
        failedCheck = new int[width];
        failedTerm = new int[width];
    }

    double[] register(int index) {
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
            if (action >= 0) {
                frame.run(routines[action], code, at, tape.numbers, tape.firstNumbers[call]);
                if (careful && tape.isTerm(call)) blameTerm(lanes, call);
            } else if (action == Plan.CHECK) {
                check(lanes, call, register(code[at]), careful);
            } else if (tape.operations[call] instanceof Operation.Solve solve) {
                boolean slopes = plan.results[0] == Plan.TARGET && plan.results.length > 1;
                ProcedureCall kept = procedures.computeIfAbsent(
                        call, key -> new ProcedureCall(solve.procedure, tape.arity(call), twins == 2, slopes));
                if (action == Plan.MULTIPLY) kept.forward(lanes, this::register, code, at);
                else kept.backward(lanes, this::register, code, at);
            } else {
                for (int twin = 0; twin < twins; twin++) multiply(action == Plan.MULTIPLY_BACK, call, at, twin);
            }
        }
    }

    /** Whether a lane passed every check that rejects, and whether it passed all others. */
    boolean isAccepted(int lane) {
        return register(Plan.MARGIN)[lane] >= 0 && register(Plan.STRICT_MARGIN)[lane] > 0;
    }

    boolean isInDoubt(int lane) {
        return !(register(Plan.ALARM)[lane] >= 0)
                || Double.isNaN(register(Plan.MARGIN)[lane] + register(Plan.STRICT_MARGIN)[lane]);
    }

    private void begin(int lanes, boolean careful) {
        frame.begin(lanes, careful);
        Arrays.fill(register(Plan.TARGET), 0, lanes, plan.constant);
        if (twins == 2) Arrays.fill(register(Plan.TARGET + 1), 0, lanes, 0);
        for (int margin = Plan.MARGIN; plan.hasChecks && margin <= Plan.ALARM; margin += 2) {
            Arrays.fill(register(margin), 0, lanes, 1);
        }
        if (!careful) return;
        Arrays.fill(failedCheck, 0);
        Arrays.fill(failedTerm, 0);
    }

    /** A few terms go to every sum before the next few do, so that they stay in the nearest cache. */
    private void multiply(boolean back, int call, int at, int twin) {
        Tape tape = plan.tape;
        int[] code = plan.code;
        int rows = ((Operation.Rows) tape.operations[call]).count;
        int columns = tape.arity(call);
        int first = tape.firstNumbers[call];
        int terms = back ? rows : columns;
        for (int done = 0; done < terms; done += Frame.COLUMNS) {
            int count = Math.min(Frame.COLUMNS, terms - done);
            for (int k = 0; back && k < columns; k++) {
                int pair = at + rows + 2 * k;
                int addend = code[done == 0 ? pair + 1 : pair];
                frame.combine(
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
                frame.combine(
                        code,
                        at + done,
                        count,
                        twin,
                        tape.numbers,
                        first + r * columns + done,
                        1,
                        done == 0 ? Plan.ZERO : out,
                        out);
            }
        }
    }

    private void check(int lanes, int call, double[] margin, boolean careful) {
        Check check = (Check) plan.tape.operations[call];
        int kind = check.isStrict() ? Plan.STRICT_MARGIN : Plan.MARGIN;
        lower(lanes, margin, register(check.penalty() == Check.Penalty.REJECTION ? kind : Plan.ALARM));
        for (int i = 0; careful && i < lanes; i++) {
            if (!check.passes(margin[i]) && (failedCheck[i] == 0 || call < failedCheck[i])) failedCheck[i] = call;
        }
    }

    private static void lower(int lanes, double[] margin, double[] least) {
        for (int i = 0; i < lanes; i++) least[i] = Math.min(least[i], margin[i]);
    }

    private void blameTerm(int lanes, int call) {
        double[] target = register(Plan.TARGET);
        for (int i = 0; i < lanes; i++) {
            if (failedTerm[i] == 0 && !Double.isFinite(target[i])) failedTerm[i] = call;
        }
    }
}
