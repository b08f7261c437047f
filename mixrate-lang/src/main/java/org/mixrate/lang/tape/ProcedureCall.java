package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.tape.Procedure.Solution;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * One call of a {@link Procedure} on a batch, which keeps its solutions for the reverse pass. Tangents are central
 * differences. Not thread-safe.
 */
final class ProcedureCall {

    /** The cube root of the rounding error, at which a central difference errs least. */
    private static final double RELATIVE_STEP = 6e-6;

    /** For an operand that happens to be near 0. */
    private static final double LEAST_STEP = 1e-7;

    /** What a lane that fails gets for each result. A NaN would make the evaluator run it again. */
    private static final double STAND_IN = 1;

    private final Procedure procedure;
    private final int arity;
    private final boolean dual;
    private final boolean slopes;

    /** For each lane its own; or with tangents three: at the point, and a step ahead of it and behind it. */
    private Solution[] solutions = {};

    private double[] steps = {};

    ProcedureCall(Procedure procedure, int arity, boolean dual, boolean slopes) {
        this.procedure = procedure;
        this.arity = arity;
        this.dual = dual;
        this.slopes = slopes;
    }

    /** The code lists, from {@code at}, the registers of the operands, of the margin and of the results. */
    void forward(int lanes, IntFunction<double[]> registers, int[] code, int at) {
        solve(lanes, registers, code, at);
        for (int r = 0; r <= procedure.results(); r++) {
            double[] out = registers.apply(code[at + arity + r]);
            for (int i = 0; i < lanes; i++) {
                boolean solved = isSolved(i);
                out[i] = r == 0 ? (solved ? 1 : -1) : solved ? value(i, 0, r - 1) : STAND_IN;
                if (!dual) continue;
                registers.apply(code[at + arity + r] + 1)[i] =
                        r > 0 && solved ? (value(i, 1, r - 1) - value(i, 2, r - 1)) / (2 * steps[i]) : 0;
            }
        }
    }

    /** The code lists the adjoints of the margin and the results, and then each operand's with what to add to it. */
    void backward(int lanes, IntFunction<double[]> registers, int[] code, int at) {
        int results = procedure.results();
        for (int i = 0; i < lanes; i++) {
            double[] adjoints = gather(registers, code, at + 1, results, 0, i);
            double[] pulled = pullBack(i, 0, adjoints);
            scatter(pulled, registers, code, at + 1 + results, 0, i);
            if (!dual) continue;
            double[] moved = pullBack(i, 0, gather(registers, code, at + 1, results, 1, i));
            double[] ahead = pullBack(i, 1, adjoints);
            double[] behind = pullBack(i, 2, adjoints);
            for (int k = 0; k < arity; k++) moved[k] += (ahead[k] - behind[k]) / (2 * steps[i]);
            scatter(moved, registers, code, at + 1 + results, 1, i);
        }
    }

    private void solve(int lanes, IntFunction<double[]> registers, int[] code, int at) {
        int together = dual ? 3 : 1;
        List<double[]> points = new ArrayList<>();
        Ints finite = new Ints();
        steps = new double[lanes];
        for (int i = 0; i < lanes; i++) {
            double[] x = gather(registers, code, at, arity, 0, i);
            double[] direction = dual ? gather(registers, code, at, arity, 1, i) : x;
            steps[i] = dual ? step(x, direction) : 1;
            if (!Matrices.isFinite(x) || !Matrices.isFinite(direction)) continue;
            finite.add(i);
            points.add(x);
            for (int side = 1; dual && side >= -1; side -= 2) {
                double step = side * steps[i];
                points.add(Vectors.of(arity, k -> x[k] + step * direction[k]));
            }
        }
        Solution[] found = procedure.solve(points.toArray(new double[0][]), together, slopes);
        solutions = new Solution[lanes * together];
        Arrays.fill(solutions, Solution.FAILED);
        for (int j = 0; j < finite.size(); j++)
            System.arraycopy(found, j * together, solutions, finite.get(j) * together, together);
    }

    /** It changes no operand by more than its share of that operand's size. */
    private static double step(double[] x, double[] direction) {
        double step = 1;
        for (int k = 0; k < x.length; k++) {
            if (direction[k] != 0) step = Math.min(step, RELATIVE_STEP * Math.abs(x[k] / direction[k]));
        }
        return Math.max(step, LEAST_STEP);
    }

    private Solution solution(int lane, int which) {
        return solutions[dual ? 3 * lane + which : lane];
    }

    private boolean isSolved(int lane) {
        return solution(lane, 0).values() != null;
    }

    private double value(int lane, int which, int result) {
        double[] values = solution(lane, which).values();
        return values == null ? Double.NaN : values[result];
    }

    /** Adjoints that are all zero, as in a branch that a lane did not take, give zero whatever the slopes are. */
    private double[] pullBack(int lane, int which, double[] adjoints) {
        Solution solution = solution(lane, which);
        if (solution.values() == null) return Vectors.filled(arity, isSolved(lane) ? Double.NaN : 0);
        for (double adjoint : adjoints) {
            if (adjoint != 0) return solution.pullBack().apply(adjoints);
        }
        return new double[arity];
    }

    private static double[] gather(IntFunction<double[]> registers, int[] code, int at, int count, int twin, int lane) {
        double[] values = new double[count];
        for (int k = 0; k < count; k++) values[k] = registers.apply(code[at + k] + twin)[lane];
        return values;
    }

    private void scatter(double[] values, IntFunction<double[]> registers, int[] code, int at, int twin, int lane) {
        for (int k = 0; k < arity; k++) {
            registers.apply(code[at + 2 * k] + twin)[lane] =
                    registers.apply(code[at + 2 * k + 1] + twin)[lane] + values[k];
        }
    }
}
