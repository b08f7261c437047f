package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.lang.run.Frame;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.tape.VectorPlan.Calls;
import org.mixrate.lang.tape.VectorPlan.Product;
import org.mixrate.lang.tape.VectorPlan.Step;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/**
 * Runs a {@link VectorPlan}. The forward pass keeps each call's slopes, and the reverse pass only multiplies and adds. It
 * leaves every doubtful case to a {@link TapeEvaluator}. Not thread-safe.
 */
public final class VectorReplay {

    /** With fewer columns than this, a product's reverse pass is quicker by columns than by rows. */
    private static final int LONG_ROW = 12;

    private final VectorPlan plan;
    private final Step[] steps;
    private final Frame frame;

    /** For each step of calls, the registers at its routine's positions, and the numbers that its calls share. */
    private final int[][] codes;

    private final double[][] shared;
    private final double[] values;
    private final double[] adjoints;
    private final double[] row;
    private final double[] lanes = new double[VectorPlan.WIDTH];
    private double target;

    public VectorReplay(VectorPlan plan) {
        this.plan = plan;
        steps = plan.steps.toArray(new Step[0]);
        values = new double[plan.size];
        adjoints = new double[plan.size];
        codes = new int[steps.length][];
        shared = new double[steps.length][];
        int longest = 0;
        int common = 0;
        for (Step step : steps) {
            if (step instanceof Product product) longest = Math.max(longest, product.sources().length);
            else common = Math.max(common, 2 * ((Calls) step).sources().length + 1);
        }
        row = new double[longest];
        int registers = common;
        List<Routine> routines = new ArrayList<>();
        for (int s = 0; s < steps.length; s++) {
            if (!(steps[s] instanceof Calls calls)) continue;
            routines.addAll(calls.routines());
            registers = allocate(s, calls, registers);
        }
        frame = new Frame(VectorPlan.WIDTH, registers, false, routines.toArray(new Routine[0]));
        for (int s = 0; s < steps.length; s++) {
            if (steps[s] instanceof Calls calls) load(s, calls);
        }
    }

    /** Data, and slopes that wait for the reverse pass, get registers of their own. Returns how many there then are. */
    private int allocate(int s, Calls calls, int registers) {
        int arity = calls.sources().length;
        int result = arity + calls.numbers().length;
        int next = registers;
        codes[s] = new int[result + 1 + arity];
        for (int k = 0; k < arity; k++) {
            codes[s][k] = 2 * (1 + 2 * k);
            codes[s][result + 1 + k] = 2 * (calls.function().isTerm ? 2 + 2 * k : next++);
        }
        for (int k = arity; k < result; k++) {
            if (calls.numbers()[k - arity].length > 1) codes[s][k] = 2 * next++;
        }
        return next;
    }

    private void load(int s, Calls calls) {
        int arity = calls.sources().length;
        shared[s] = new double[arity + calls.numbers().length];
        for (int k = arity; k < shared[s].length; k++) {
            double[] numbers = calls.numbers()[k - arity];
            if (numbers.length == 1) shared[s][k] = numbers[0];
            else System.arraycopy(numbers, 0, frame.register(codes[s][k]), 0, numbers.length);
        }
    }

    /** Fills the gradient at x, and returns the target: −∞ if x is rejected, and NaN if the case is doubtful. */
    public double run(double[] x, double[] gradient) {
        System.arraycopy(x, 0, values, 0, x.length);
        Arrays.fill(adjoints, 0);
        target = plan.tape.constant;
        for (int s = 0; s < steps.length; s++) {
            if (steps[s] instanceof Calls calls) forward(s, calls);
            else forward((Product) steps[s]);
        }
        double penalty = penalty();
        if (penalty != 0) return penalty;
        for (int s = steps.length - 1; s >= 0; s--) {
            if (steps[s] instanceof Product product) backward(product);
            else if (!((Calls) steps[s]).function().isTerm) backward(s, (Calls) steps[s]);
        }
        System.arraycopy(adjoints, 0, gradient, 0, gradient.length);
        return Double.isFinite(target) && !Matrices.isFinite(gradient) ? Double.NaN : target;
    }

    private double penalty() {
        double penalty = 0;
        for (int call : plan.checks) {
            Check check = (Check) plan.tape.operations[call];
            double margin = values[plan.places[plan.tape.operand(call, 0)]];
            if (check.passes(margin)) continue;
            if (check.penalty() != Check.Penalty.REJECTION || Double.isNaN(margin)) return Double.NaN;
            penalty = Double.NEGATIVE_INFINITY;
        }
        return penalty;
    }

    private void run(int s, Calls calls, int routine) {
        int[][] sources = calls.sources();
        for (int k = 0; k < sources.length; k++) {
            if (sources[k].length == 1)
                Arrays.fill(frame.register(codes[s][k]), 0, calls.count(), values[sources[k][0]]);
            else gather(sources[k], frame.register(codes[s][k]));
        }
        frame.begin(calls.count(), false);
        frame.run(calls.routines().get(routine), codes[s], 0, shared[s], 0);
    }

    private void forward(int s, Calls calls) {
        int[][] sources = calls.sources();
        run(s, calls, 0);
        double[] result = frame.register(0);
        if (calls.function().isTerm) {
            target += sum(calls.count(), result);
            for (int k = 0; k < sources.length; k++) scatter(calls.count(), slope(s, k), sources[k]);
        } else {
            System.arraycopy(result, 0, values, calls.first(), calls.count());
        }
    }

    private void backward(int s, Calls calls) {
        double[] seed = frame.register(0);
        System.arraycopy(adjoints, calls.first(), seed, 0, calls.count());
        if (calls.function().recomputes) run(s, calls, 1);
        for (int k = 0; k < calls.sources().length; k++) {
            double[] slope = slope(s, k);
            if (!calls.function().recomputes) Lanes.product(calls.count(), 1, seed, slope, slope);
            scatter(calls.count(), slope, calls.sources()[k]);
        }
    }

    private double[] slope(int s, int operand) {
        return frame.register(codes[s][shared[s].length + 1 + operand]);
    }

    private void forward(Product product) {
        gather(product.sources(), row);
        Lanes.combine(product.rows().length, row, product.columns(), 0, product.sources().length, lanes);
        System.arraycopy(lanes, 0, values, product.first(), product.rows().length);
    }

    private void backward(Product product) {
        int count = product.rows().length;
        int[] sources = product.sources();
        System.arraycopy(adjoints, product.first(), lanes, 0, count);
        if (sources.length >= LONG_ROW) {
            Lanes.combine(sources.length, lanes, product.rows(), 0, count, row);
        } else {
            double[] terms = frame.register(0);
            for (int k = 0; k < sources.length; k++) {
                Lanes.product(count, 1, lanes, product.columns()[k], terms);
                row[k] = sum(count, terms);
            }
        }
        scatter(sources.length, row, sources);
    }

    private void gather(int[] sources, double[] into) {
        for (int i = 0; i < sources.length; i++) into[i] = values[sources[i]];
    }

    /** Adds so many terms to the adjoints at these places, or all of them at the one. */
    private void scatter(int count, double[] terms, int[] places) {
        if (places.length == 1) adjoints[places[0]] += sum(count, terms);
        else for (int i = 0; i < count; i++) adjoints[places[i]] += terms[i];
    }

    /** In four parts, since each addition to a single sum would wait for the one before. */
    private static double sum(int count, double[] terms) {
        double a = 0, b = 0, c = 0, d = 0;
        int i = 0;
        for (; i + 4 <= count; i += 4) {
            a += terms[i];
            b += terms[i + 1];
            c += terms[i + 2];
            d += terms[i + 3];
        }
        for (; i < count; i++) a += terms[i];
        return (a + b) + (c + d);
    }
}
