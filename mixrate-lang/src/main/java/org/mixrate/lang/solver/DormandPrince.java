package org.mixrate.lang.solver;

import java.util.Arrays;

/** The explicit Runge–Kutta pair of orders 5 and 4 of Dormand and Prince (1980). Its last stage is the next step's first. */
final class DormandPrince implements StepMethod {

    private static final double[] NODES = {1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};
    private static final double[][] WEIGHTS = {
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}
    };

    /** The weights of order 5 less those of order 4. */
    private static final double[] ERROR = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40
    };

    /**
     * The method is stable while the step times the largest eigenvalue of ∂f/∂y is below 3.3. Above this, by judgement,
     * a step is too long to follow that mode, which has therefore died out.
     */
    private static final double STIFF = 1.5;

    private final Trajectories paths;
    private final double[][][] stages = new double[ERROR.length][][];
    private final double[][] sum;
    private final double[] zeros;

    /** The rows at the last stage but one, which has the same time as the last. */
    private final double[][] before;

    DormandPrince(Trajectories paths) {
        this.paths = paths;
        Arrays.setAll(stages, k -> k == 0 ? paths.slope : paths.newRows());
        sum = paths.newRows();
        before = paths.newRows();
        zeros = new double[paths.step.length];
    }

    @Override
    public int order() {
        return 5;
    }

    @Override
    public void attempt(double[][] next, double[][] nextSlope, double[] errors) {
        stages[NODES.length] = nextSlope;
        for (int stage = 0; stage < NODES.length; stage++) {
            double[][] at = stage + 1 < NODES.length ? before : next;
            for (int r = 0; r < paths.rows; r++) combine(WEIGHTS[stage], r, paths.y[r], at[r]);
            paths.evaluate(NODES[stage], at, stages[stage + 1]);
        }
        for (int r = 0; r < paths.rows; r++) combine(ERROR, r, zeros, sum[r]);
        InitialValueProblem.Control control = paths.problem.control;
        paths.measure(next, control.relative(), control.absolute(), errors, sum);
    }

    /** The last two stages give a difference quotient of f, mostly along its fastest mode (Hairer and Wanner 1996, IV.2). */
    @Override
    public boolean isHeldBack(int group, double[][] next) {
        InitialValueProblem.Control control = paths.problem.control;
        int lane = group * paths.width;
        double rise = 0;
        double run = 0;
        for (int r = 0; r < paths.states; r++) {
            double scale = control.absolute() + control.relative() * Math.abs(next[r][lane]);
            rise = Math.max(rise, Math.abs(stages[NODES.length][r][lane] - stages[NODES.length - 1][r][lane]) / scale);
            run = Math.max(run, Math.abs(next[r][lane] - before[r][lane]) / scale);
        }
        return Math.abs(paths.step[lane]) * rise > STIFF * run;
    }

    /** out = start + step · Σ weights[k] · stage k, in one row. Three terms are the most that vectorise in one loop. */
    private void combine(double[] weights, int r, double[] start, double[] out) {
        int lanes = paths.lanes();
        double[] total = start;
        // The second stage has no weight in the solution or in its error.
        int skipped = weights.length > 1 && weights[1] == 0 ? 1 : 0;
        for (int k = 0; k < weights.length; k += 3 + skipped, skipped = 0, total = out) {
            int second = Math.min(k + skipped + 1, weights.length - 1);
            int third = Math.min(k + skipped + 2, weights.length - 1);
            double v = second > k ? weights[second] : 0;
            double w = third > second ? weights[third] : 0;
            addThree(
                    lanes, paths.step, total, weights[k], stages[k][r], v, stages[second][r], w, stages[third][r], out);
        }
    }

    private static void addThree(
            int lanes,
            double[] step,
            double[] start,
            double u,
            double[] a,
            double v,
            double[] b,
            double w,
            double[] c,
            double[] out) {
        for (int i = 0; i < lanes; i++)
            out[i] = Math.fma(step[i], Math.fma(w, c[i], Math.fma(v, b[i], u * a[i])), start[i]);
    }
}
