package org.mixrate.line.weight;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;
import org.mixrate.line.kernel.DirichletForms;
import org.mixrate.line.kernel.MatrixRow;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;

/**
 * Minimises the largest log W_g(xᵢ) over splines log g, by a primal–dual barrier method (Boyd and Vandenberghe, Convex
 * Optimization, chapter 11).
 *
 * <p>Each log W_g(xᵢ) is a log of a sum of exponentials of the coefficients, so the problem is convex in any basis.
 * Unlike an eigenvalue solver it needs no boundary condition, tolerates a kernel that is far from normal, and has a
 * solution where the tails set the rate and no Perron eigenfunction exists. The constants are chosen by judgement; the
 * weight is checked afterwards, so they decide only how good it is.
 */
final class Minimax {
    private static final int MOST_STEPS = 250;
    private static final int SHARES = 12;
    /** The gradients of so many rows stay in the cache while the Hessian passes through it. */
    private static final int BLOCK = 16;
    /** A step whose squared Newton decrement per row is below this ends near enough to the central path. */
    private static final double CENTRED = 1.5;

    /** The barrier is lowered until it costs this share of the tolerance. */
    private static final double LAST_BARRIER = 0.6;

    /** The search then ends once the squared Newton decrement per row is below this. */
    private static final double CONVERGED = 0.2;

    /** The level is found to this share of its height above the worst row. */
    private static final double LEVEL_TOLERANCE = 1e-4;

    /** A step must gain this share of its predicted decrease (Armijo's rule), less {@link #MERIT_NOISE}. */
    private static final double ARMIJO = 0.02;

    private static final double MERIT_NOISE = 1e-3;

    private final SplineSpace space;
    private final List<MatrixRow> rows;
    private final WeightPenalty penalty;
    private final DoublePredicate refinable;
    private final Workers workers;
    private final MatrixRow.Scratch[] scratch = new MatrixRow.Scratch[SHARES];
    private final int size;
    private final DirichletForms forms;
    private final DirichletForms.Band[] gradients;
    private final double[] polynomials;
    private final double[] logW;
    private final double[] totals;
    private final double[] duals;
    private final double[][] outer;
    private final DMatrixRMaj hessian;
    private final DMatrixRMaj descent;
    private final DMatrixRMaj newton;
    private final LinearSolverChol_DDRM solver = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM(true));
    private double[] coefficients;
    /** The upper bound on every log W_g, which is the objective. */
    private double level;
    /** The barrier's strength μ; the level is within about μ per row of its minimum. */
    private double barrier;

    Minimax(Spline start, List<MatrixRow> rows, WeightPenalty penalty, DoublePredicate mayRefine, Workers workers) {
        refinable = mayRefine;
        this.workers = workers;
        for (int share = 0; share < SHARES; share++) scratch[share] = new MatrixRow.Scratch();
        space = start.space();
        this.rows = rows;
        this.penalty = penalty;
        size = space.dimension();
        forms = new DirichletForms(space);
        gradients = new DirichletForms.Band[rows.size()];
        for (int i = 0; i < gradients.length; i++) gradients[i] = new DirichletForms.Band(size);
        polynomials = new double[space.cells() * SplineSpace.ORDER];
        logW = new double[rows.size()];
        totals = new double[rows.size()];
        duals = new double[rows.size()];
        outer = new double[size][size];
        hessian = new DMatrixRMaj(size + 1, size + 1);
        descent = new DMatrixRMaj(size + 1, 1);
        newton = new DMatrixRMaj(size + 1, 1);
        coefficients = start.coefficients();
        evaluate(coefficients);
    }

    /**
     * Goes from about {@code excess} above the minimum to the accuracy that the goal asks for, or, if the mesh may be
     * refined, only until its coarseness is what holds the rate up. Returns how far above the minimum it stops.
     */
    double solve(double excess, RateTolerance goal, boolean mayRefine) {
        barrier = Math.max(excess, 1e-15) / rows.size();
        level = centredLevel();
        for (int i = 0; i < duals.length; i++) duals[i] = barrier / (level - logW[i]);
        for (int step = 0; step < MOST_STEPS; step++) {
            double decrement = step();

            if (!(decrement >= 0)) break;
            if (decrement > CENTRED * rows.size()) continue;
            if (goal.suffices(Math.exp(worst()))) break;
            double tolerance = goal.tolerance(Math.exp(worst())) / Math.exp(worst());
            double above = rows.size() * barrier;
            if (mayRefine && loss() > Math.max(above / 3, tolerance)) break;
            // A price on the constant holds the level farther up, and is lowered in smaller steps so that it stays
            // high.
            boolean priced = goal.seeksConstant();
            if (above > LAST_BARRIER * tolerance && worst() < (priced ? 30 : 3) * above)
                barrier = Math.max(above / (priced ? 3 : 8), tolerance / 2) / rows.size();
            else if (decrement < CONVERGED * rows.size()) break;
        }
        return rows.size() * barrier;
    }

    /** The largest log W_g(xᵢ). */
    double worst() {
        return Arrays.stream(logW).max().orElse(Double.NEGATIVE_INFINITY);
    }

    Spline spline() {
        return new Spline(space, coefficients);
    }

    /**
     * How much each cell's coarseness adds to log ρ. The duals approximate the left Perron measure, under which W_g
     * averages to about the best rate. The loss is the amount by which a cell's rows lie below its worst one.
     */
    double[] losses() {
        double[] dual = new double[space.cells()];
        double[] slack = new double[space.cells()];
        double[] least = Vectors.filled(space.cells(), Double.POSITIVE_INFINITY);
        int[] count = new int[space.cells()];
        for (int i = 0; i < duals.length; i++) {
            int cell = rows.get(i).home;
            dual[cell] += duals[i];
            slack[cell] += level - logW[i];
            least[cell] = Math.min(least[cell], level - logW[i]);
            count[cell]++;
        }
        double[] losses = new double[space.cells()];
        for (int cell = 1; cell < losses.length - 1; cell++) {
            if (count[cell] == 0 || !refinable.test(space.edge(cell - 1) / 2 + space.edge(cell) / 2)) continue;
            losses[cell] = Math.max(0, dual[cell] * (slack[cell] / count[cell] - least[cell]) - count[cell] * barrier);
        }
        return losses;
    }

    double loss() {
        return Arrays.stream(losses()).reduce(0, Double::sum);
    }

    private void evaluate(double[] at) {
        space.polynomials(at, polynomials);
        workers.forEach(scratch.length, share -> {
            for (int i = share * logW.length / SHARES; i < (share + 1) * logW.length / SHARES; i++) {
                totals[i] = rows.get(i).tilt(polynomials, scratch[share]);
                logW[i] = Math.log(totals[i]);
            }
        });
    }

    /** The level that minimises the barrier function for the present weight: Σ μ / (level − log Wᵢ) = 1. */
    private double centredLevel() {
        double worst = worst();
        double above = barrier;
        for (int iteration = 0; iteration < 50; iteration++) {
            double sum = 0;
            double slope = 0;
            for (double value : logW) {
                double inverse = 1 / (above + (worst - value));
                sum += inverse;
                slope += inverse * inverse;
            }
            // Newton's method on 1 / sum, which is concave, rises to the root without overshooting.
            double rise = (barrier * sum - 1) * sum / slope;
            above += rise;
            if (!(rise > LEVEL_TOLERANCE * above)) break;
        }
        return Math.max(worst + above, Math.nextUp(worst));
    }

    /** The barrier function in units of μ, less {@code reference} / μ. */
    private double merit(double[] at, double atLevel, double reference) {
        double merit = (atLevel - reference) / barrier + penalty.cost(at);
        for (double value : logW) merit -= Math.log(atLevel - value);
        return merit;
    }

    /** One damped Newton step. Returns the squared Newton decrement, or NaN if no step helps. */
    private double step() {
        double[] direction = direction();
        double decrement = 0;
        for (int j = 0; j <= size; j++) decrement += descent.data[j] * direction[j] / barrier;
        double[] newDuals = new double[duals.length];
        for (int i = 0; i < duals.length; i++) {
            double slack = level - logW[i];
            newDuals[i] = (barrier + duals[i] * (gradients[i].dot(direction) - direction[size])) / slack;
        }
        double before = merit(coefficients, level, level);
        double[] trial = new double[size];
        double length = penalty.longestStep(coefficients, direction);
        for (int halvings = 0; halvings < 30 && decrement >= 0; halvings++, length /= 2) {
            for (int j = 0; j < size; j++) trial[j] = coefficients[j] + length * direction[j];
            evaluate(trial);
            double trialLevel = centredLevel();
            if (!(merit(trial, trialLevel, level) <= before - ARMIJO * length * decrement + MERIT_NOISE)) continue;
            coefficients = trial;
            level = trialLevel;
            for (int i = 0; i < duals.length; i++) {
                double central = barrier / (level - logW[i]);
                double moved = duals[i] + length * (newDuals[i] - duals[i]);
                duals[i] = Math.max(central / 5, Math.min(5 * central, moved));
            }
            return decrement;
        }
        evaluate(coefficients);
        return Double.NaN;
    }

    /** Newton's direction in the coefficients and, last, the level. */
    private double[] direction() {
        double[] matrix = hessian.data;
        double[] right = descent.data;
        int stride = size + 1;
        Arrays.fill(matrix, 0);
        Arrays.fill(right, 0);
        right[size] = -1;
        for (int from = 0; from < duals.length; from += BLOCK) {
            int to = Math.min(duals.length, from + BLOCK);
            for (int i = from; i < to; i++) addRow(i, matrix, right);
            addOuterProducts(from, to);
        }
        for (int j = 0; j < size; j++) {
            System.arraycopy(outer[j], j, matrix, j * stride + j, size - j);
            Arrays.fill(outer[j], j, size, 0);
        }
        forms.drainInto(matrix, stride);
        penalty.addDerivatives(coefficients, barrier, matrix, stride, right);
        // Adding a constant to log g changes nothing, so one coefficient is held in place.
        matrix[size / 2 * (stride + 1)] *= 2;
        for (double ridge = 1e-13; ridge < 1; ridge *= 100) {
            DMatrixRMaj damped = hessian.copy();
            for (int j = 0; j <= size; j++) damped.data[j * (stride + 1)] += ridge * Math.abs(matrix[j * (stride + 1)]);
            if (solver.setA(damped)) {
                solver.solve(descent, newton);
                return newton.data;
            }
        }
        newton.fill(Double.NaN);
        return newton.data;
    }

    /** Fills the upper triangle, which is all that the solver reads. */
    private void addOuterProducts(int from, int to) {
        int first = size;
        int end = 0;
        for (int i = from; i < to; i++) {
            first = Math.min(first, gradients[i].first);
            end = Math.max(end, gradients[i].end);
        }
        for (int j = first; j < end; j++) {
            for (int i = from; i < to; i++) {
                DirichletForms.Band g = gradients[i];
                if (j < g.first) continue;
                double factor = (duals[i] / (level - logW[i]) - duals[i]) * g.entries[j];
                addScaled(g.entries, factor, outer[j], j, g.end);
            }
        }
    }

    /** Both arrays have the same index, without which the loop is not vectorised. */
    private static void addScaled(double[] from, double factor, double[] to, int first, int end) {
        for (int k = first; k < end; k++) to[k] += factor * from[k];
    }

    /** All that a row adds, but for the outer product of its gradient. */
    private void addRow(int i, double[] matrix, double[] right) {
        int stride = size + 1;
        DirichletForms.Band gradient = gradients[i];
        forms.add(rows.get(i), 1 / totals[i], duals[i], gradient);
        double slack = level - logW[i];
        double stiffness = duals[i] / slack;
        double[] g = gradient.entries;
        for (int j = gradient.first; j < gradient.end; j++) {
            matrix[j * stride + size] -= stiffness * g[j];
            right[j] -= barrier / slack * g[j];
        }
        matrix[size * stride + size] += stiffness;
        right[size] += barrier / slack;
    }
}
