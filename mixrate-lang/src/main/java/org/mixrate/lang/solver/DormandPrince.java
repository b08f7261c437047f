package org.mixrate.lang.solver;

import java.util.Arrays;
import org.mixrate.numerics.Lanes;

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

    private final Trajectories paths;
    private final double[][][] stages = new double[ERROR.length][][];
    private final double[][] sum;

    DormandPrince(Trajectories paths) {
        this.paths = paths;
        Arrays.setAll(stages, k -> k == 0 ? paths.slope : paths.newRows());
        sum = paths.newRows();
    }

    @Override
    public int order() {
        return 5;
    }

    @Override
    public void attempt(double[][] next, double[][] nextSlope, double[] errors) {
        int lanes = paths.lanes();
        stages[NODES.length] = nextSlope;
        for (int stage = 0; stage < NODES.length; stage++) {
            combine(WEIGHTS[stage]);
            for (int r = 0; r < paths.rows; r++) Lanes.plusProduct(lanes, paths.y[r], paths.step, sum[r], next[r]);
            paths.evaluate(NODES[stage], next, stages[stage + 1]);
        }
        combine(ERROR);
        for (double[] row : sum) Lanes.product(lanes, 1, paths.step, row, row);
        InitialValueProblem.Control control = paths.problem.control;
        for (int g = 0; g < paths.groups.size(); g++)
            errors[g] = paths.size(g, sum, next, control.relative(), control.absolute());
    }

    private void combine(double[] weights) {
        int lanes = paths.lanes();
        for (int r = 0; r < paths.rows; r++) {
            Lanes.scaled(lanes, weights[0], stages[0][r], sum[r]);
            for (int k = 1; k < weights.length; k++) {
                if (weights[k] != 0) Lanes.plusScaled(lanes, sum[r], weights[k], stages[k][r], sum[r]);
            }
        }
    }
}
