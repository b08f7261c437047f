package org.mixrate.lang.solver;

import java.util.Arrays;
import java.util.List;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Lanes;

/**
 * The implicit Runge–Kutta method Radau IIA of order 5, for stiff equations, with the simplified Newton iteration, the
 * error estimate and the tolerances of Hairer and Wanner (1996, IV.8). The tangents iterate with the same matrix as
 * the states, and converge one round behind them.
 */
final class Radau implements StepMethod {

    private static final int STAGES = 3;
    private static final int MOST_ITERATIONS = 12;
    private static final double ROOT = Math.sqrt(6);
    private static final double[] NODES = {(4 - ROOT) / 10, (4 + ROOT) / 10, 1};
    private static final double[][] WEIGHTS = {
        {(88 - 7 * ROOT) / 360, (296 - 169 * ROOT) / 1800, (-2 + 3 * ROOT) / 225},
        {(296 + 169 * ROOT) / 1800, (88 + 7 * ROOT) / 360, (-2 - 3 * ROOT) / 225},
        {(16 - ROOT) / 36, (16 + ROOT) / 36, 1.0 / 9}
    };
    private static final double[] ERROR = {-(13 + 7 * ROOT) / 3, (-13 + 7 * ROOT) / 3, -1.0 / 3};

    /** The real eigenvalue of the inverse of the weights. */
    private static final double GAMMA = 30 / (6 + Math.cbrt(81) - Math.cbrt(9));

    private final Trajectories paths;
    private final int n;
    private final double relative;
    private final double absolute;

    /** The error of the iteration at which it ends, in those tolerances. */
    private final double settled;

    /** For each stage: its distance from the present rows, the derivatives there, and the last correction. */
    private final double[][][] z = new double[STAGES][][];

    private final double[][][] slopes = new double[STAGES][][];
    private final double[][][] change = new double[STAGES][][];

    /** For each group, n lanes in which the tangents are the columns of ∂f/∂y. */
    private final double[][] probes;

    private final double[][] columns;
    private final LinearSystem[] systems;
    private final LinearSystem filter;
    private final double[] vector;

    Radau(Trajectories paths) {
        this.paths = paths;
        n = paths.states;
        InitialValueProblem.Control control = paths.problem.control;
        relative = Math.max(control.relative(), 0.1 * Math.pow(control.relative(), 2.0 / 3));
        absolute = relative * control.absolute() / control.relative();
        settled = Math.max(10 * Math.ulp(1.0) / relative, Math.min(0.03, Math.sqrt(relative)));
        for (double[][][] all : List.of(z, slopes, change)) Arrays.setAll(all, stage -> paths.newRows());
        probes = new double[2 * (1 + n + paths.problem.f.parameters)][n * paths.groups.size()];
        for (int lane = 0; lane < probes[0].length; lane++) probes[probes.length / 2 + 1 + lane % n][lane] = 1;
        columns = new double[2 * n][probes[0].length];
        systems = new LinearSystem[paths.groups.size()];
        Arrays.setAll(systems, g -> new LinearSystem(STAGES * n));
        filter = new LinearSystem(n);
        vector = new double[STAGES * n];
    }

    @Override
    public int order() {
        return 4;
    }

    @Override
    public void attempt(double[][] next, double[][] nextSlope, double[] errors) {
        int lanes = paths.lanes();
        factorise();
        boolean[] converged = iterate(next);
        for (int r = 0; r < paths.rows; r++) {
            Lanes.plusScaled(lanes, paths.y[r], 1, z[STAGES - 1][r], next[r]);
            Lanes.product(lanes, 1, paths.step, paths.slope[r], change[0][r]);
            for (int j = 0; j < STAGES; j++) Lanes.plusScaled(lanes, change[0][r], ERROR[j], z[j][r], change[0][r]);
        }
        paths.evaluate(1, next, nextSlope);
        for (int g = 0; g < paths.groups.size(); g++) {
            for (int k = 0; k < n * n; k++)
                filter.set(k / n, k % n, (k / n == k % n ? GAMMA : 0) - bend(g, k / n, k % n));
            filter.factorise();
            solve(filter, g, 1);
        }
        paths.measure(next, relative, absolute, errors, change[0]);
        for (int g = 0; g < paths.groups.size(); g++) errors[g] = converged[g] ? errors[g] * caution(g) : Double.NaN;
    }

    /**
     * The estimate is of order 3, and exceeds the error by about (h‖∂f/∂y‖)⁻², which the wider tolerances allow for. In a
     * stiff step it does not, and this factor brings them back to those that were asked.
     */
    private double caution(int group) {
        double norm = 0;
        for (int row = 0; row < n; row++) {
            double sum = 0;
            for (int column = 0; column < n; column++) sum += Math.abs(bend(group, row, column));
            norm = Math.max(norm, sum);
        }
        return Math.max(1, Math.min(1, norm * norm) * relative / paths.problem.control.relative());
    }

    /** An entry of the step times ∂f/∂y. One that is not finite, as of a root at 0, counts as 0. */
    private double bend(int group, int row, int column) {
        double entry = columns[n + row][group * n + column];
        return Double.isFinite(entry) ? paths.step[group * paths.width] * entry : 0;
    }

    private void factorise() {
        int count = paths.groups.size();
        for (int lane = 0; lane < count * n; lane++) {
            int first = lane / n * paths.width;
            probes[0][lane] = paths.time[first];
            for (int r = 0; r < n; r++) probes[1 + r][lane] = paths.y[r][first];
            for (int k = 0; k < paths.problem.f.parameters; k++) probes[1 + n + k][lane] = paths.parameters[k][first];
        }
        Pool<TapeEvaluator> pool = paths.problem.f.evaluators(true);
        TapeEvaluator evaluator = pool.take();
        evaluator.run(count * n, probes, columns);
        pool.release(evaluator);
        for (int g = 0; g < count; g++) {
            for (int a = 0; a < STAGES * n; a++) {
                for (int b = 0; b < STAGES * n; b++)
                    systems[g].set(a, b, (a == b ? 1 : 0) - WEIGHTS[a / n][b / n] * bend(g, a % n, b % n));
            }
            systems[g].factorise();
        }
    }

    /** A group that has converged or diverged is left alone while the others go on. */
    private boolean[] iterate(double[][] scratch) {
        int count = paths.groups.size();
        boolean[] converged = new boolean[count];
        boolean[] ended = new boolean[count];
        double[] last = new double[count];
        double[] sizes = new double[count];
        for (int round = 0, left = count; round < MOST_ITERATIONS && left > 0; round++) {
            residuals(round, scratch);
            correct(ended);
            paths.measure(scratch, relative, absolute, sizes, change);
            for (int g = 0; g < count; g++) {
                if (ended[g]) continue;
                double size = sizes[g];
                double ratio = round < 2 ? 0.5 : size / last[g];
                last[g] = size;
                converged[g] = round > 0 && (size <= settled || (ratio < 1 && size * ratio / (1 - ratio) <= settled));
                ended[g] = converged[g] || !Double.isFinite(size) || (round > 2 && ratio >= 1);
                if (ended[g]) left--;
            }
        }
        return converged;
    }

    /** The first round takes the derivatives at the start for those of every stage. The scratch is left at the last stage. */
    private void residuals(int round, double[][] scratch) {
        int lanes = paths.lanes();
        for (int j = 0; j < STAGES; j++) {
            for (int r = 0; r < paths.rows; r++) {
                if (round == 0) Arrays.fill(z[j][r], 0, lanes, 0);
                Lanes.plusScaled(lanes, paths.y[r], 1, z[j][r], scratch[r]);
            }
            if (round == 0) Lanes.copy(paths.slope, 0, slopes[j], 0, lanes);
            else paths.evaluate(NODES[j], scratch, slopes[j]);
        }
        for (int i = 0; i < STAGES; i++) {
            for (int r = 0; r < paths.rows; r++) {
                double[] sum = change[i][r];
                Lanes.scaled(lanes, WEIGHTS[i][0], slopes[0][r], sum);
                for (int j = 1; j < STAGES; j++) Lanes.plusScaled(lanes, sum, WEIGHTS[i][j], slopes[j][r], sum);
                Lanes.product(lanes, 1, paths.step, sum, sum);
                Lanes.difference(lanes, sum, z[i][r], sum);
            }
        }
    }

    /** Makes one Newton step in each group that has not ended. */
    private void correct(boolean[] ended) {
        for (int g = 0; g < ended.length; g++) {
            if (ended[g]) continue;
            solve(systems[g], g, STAGES);
            for (int j = 0; j < STAGES; j++) {
                for (int r = 0; r < paths.rows; r++) {
                    for (int lane = g * paths.width; lane < (g + 1) * paths.width; lane++)
                        z[j][r][lane] += change[j][r][lane];
                }
            }
        }
    }

    /** Divides the first few of the changes, as one vector, by a system: in each lane the states, and then the tangents. */
    private void solve(LinearSystem system, int group, int stages) {
        for (int first = 0; first < paths.rows; first += n) {
            for (int lane = group * paths.width; lane < (group + 1) * paths.width; lane++) {
                for (int j = 0; j < stages; j++) {
                    for (int r = 0; r < n; r++) vector[j * n + r] = change[j][first + r][lane];
                }
                system.solve(vector);
                for (int j = 0; j < stages; j++) {
                    for (int r = 0; r < n; r++) change[j][first + r][lane] = vector[j * n + r];
                }
            }
        }
    }
}
