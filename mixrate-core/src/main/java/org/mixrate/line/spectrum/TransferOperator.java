package org.mixrate.line.spectrum;

import static org.mixrate.math.SplineSpace.ORDER;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.linsol.chol.LinearSolverChol_DDRM;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Grading;
import org.mixrate.math.Panel;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;

/**
 * A chain's step as a matrix on measures whose densities are splines. A measure is stored as the masses of its basis
 * functions. The Galerkin projection keeps the integral of every spline, and so the total mass and the mean.
 */
public final class TransferOperator {
    /** The errors of all steps may add up to this. The constants here are chosen by judgement. */
    private static final double TOTAL_ERROR = 2e-4;

    /** The tolerance of each step stays between this, which is near rounding, and {@link #COARSEST}. */
    private static final double FINEST = 1e-14;

    private static final double COARSEST = 4e-7;

    /** A shorter relaxation time counts as this, since it may have missed moves that are too rare to be kept. */
    private static final double LEAST_TIME = 1e3;

    private final SplineSpace space;
    private final Galerkin matrices;
    /** ∫ Bᵢ. */
    private final double[] areas;

    private final LinearSolverChol_DDRM gram = new LinearSolverChol_DDRM(new CholeskyDecompositionInner_DDRM(true));
    private final DMatrixRMaj change;

    private TransferOperator(SplineSpace space, Galerkin matrices) {
        this.space = space;
        this.matrices = matrices;
        int size = space.dimension();
        areas = new double[size];
        for (int i = 0; i < size; i++) {
            if (matrices.gram.get(i, i) == 0) {
                // A basis function in a gap of the support gets no mass, and the eigenvalue 0.
                matrices.gram.set(i, i, 1);
                matrices.step.set(i, i, -1);
            }
            for (int j = 0; j < size; j++) areas[i] += matrices.gram.get(i, j);
        }
        change = new DMatrixRMaj(size, size);
        if (gram.setA(matrices.gram.copy())) gram.solve(CommonOps_DDRM.transpose(matrices.step, null), change);
        else change.fill(Double.NaN);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) change.data[i * size + j] *= areas[i] / areas[j];
        }
    }

    /**
     * On a mesh whose splines may jump at {@code breaks}; empty if some step from it cannot be computed. Moves that
     * leave the mesh stop at its end. Unless some steps reach the ends, nothing tells a spline how to behave there, so
     * the mesh is graded toward them down to the {@code stride}.
     */
    public static Optional<TransferOperator> on(
            double[] edges, double[] breaks, double stride, Survey survey, OneStepLaws steps, double tolerance) {
        Grading graded = new Grading(edges).toward(edges[0], stride, 4).toward(edges[edges.length - 1], stride, 4);
        SplineSpace space = new SplineSpace(graded.edges(), breaks, SplineSpace.Tail.CONSTANT);
        Galerkin.Nodes nodes = new Galerkin.Nodes();
        for (int i = 0; i + 2 < space.cells(); i++) {
            if (survey.contains(space.edge(i) / 2 + space.edge(i + 1) / 2))
                nodes.addCell(space.edge(i), space.edge(i + 1));
        }
        Galerkin matrices = new Galerkin(
                space,
                nodes.x.toArray(),
                nodes.weight.toArray(),
                steps,
                new Accuracy(tolerance),
                Galerkin.Kind.GENERATOR);
        if (!(matrices.error < Accuracy.UNRESOLVED)) return Optional.empty();
        TransferOperator transfer = new TransferOperator(space, matrices);
        return Double.isFinite(CommonOps_DDRM.elementSum(transfer.change)) ? Optional.of(transfer) : Optional.empty();
    }

    /**
     * The tolerance for each step at which moves too rare to be kept do not add up over this many steps. They may be all
     * that joins two modes.
     */
    public static double toleranceFor(double steps) {
        return steps > 0 ? Math.max(FINEST, Math.min(COARSEST, TOTAL_ERROR / steps)) : FINEST;
    }

    /** The number of steps over which errors are taken to add up, in a chain with this relaxation time. */
    public static double memory(double time) {
        return 100 * Math.max(LEAST_TIME, Math.abs(time));
    }

    public SplineSpace space() {
        return space;
    }

    /** What one step adds to a measure: P − I. */
    public DMatrixRMaj change() {
        return change.copy();
    }

    /** The coefficients of a measure's density. */
    public void density(double[] masses, double[] coefficients) {
        for (int i = 0; i < areas.length; i++) coefficients[i] = masses[i] / areas[i];
    }

    /** The projection of the moves that are accepted. */
    public double[] project(OneStepLaw stepLaw) {
        return project(stepLaw.x(), stepLaw.moves(), x -> 1);
    }

    /** The projection of a law that is multiplied by a function. */
    public double[] project(PiecewiseLaw law, DoubleUnaryOperator factor) {
        List<MeasurePiece> pieces = new ArrayList<>();
        for (PiecewiseLaw.Part part : law.parts())
            pieces.add(new MeasurePiece(Panel.positions(part.from, part.to), part.mass));
        return project(0, pieces, factor);
    }

    private double[] project(double origin, List<MeasurePiece> pieces, DoubleUnaryOperator factor) {
        DMatrixRMaj integrals = new DMatrixRMaj(areas.length, 1);
        double[] basis = new double[ORDER];
        for (MeasurePiece whole : pieces) {
            MeasurePiece rest = whole;
            for (int cell = space.cellOf(origin + whole.from()); ; cell++) {
                boolean last = cell + 1 == space.cells() || space.edge(cell) - origin >= whole.to();
                if (!last && space.edge(cell) - origin <= rest.from()) continue;
                MeasurePiece[] parts = last ? new MeasurePiece[] {rest} : rest.cutAt(space.edge(cell) - origin);
                for (int j = 1; j <= Panel.NODES; j++) {
                    double mass = Panel.weight(j) * parts[0].mass[j];
                    if (mass == 0) continue;
                    mass *= factor.applyAsDouble(origin + parts[0].shift[j]);
                    space.basisAt(cell, space.coordinate(cell, origin, parts[0].shift[j]), basis);
                    for (int i = 0; i < ORDER; i++) integrals.data[space.firstBasis(cell) + i] += mass * basis[i];
                }
                if (last) break;
                rest = parts[1];
            }
        }
        DMatrixRMaj masses = new DMatrixRMaj(areas.length, 1);
        gram.solve(integrals, masses);
        for (int i = 0; i < areas.length; i++) masses.data[i] *= areas[i];
        return masses.data;
    }

    /** The measure that a step leaves as it is; NaN if there is not exactly one. */
    public double[] stationary() {
        return solve(new double[areas.length], 1);
    }

    /** Σ μPⁿ over all n ≥ 0, for a measure μ of total 0. */
    public double[] accumulate(double[] measure) {
        return solve(Vectors.map(measure, mass -> -mass), 0);
    }

    /** Solves μ(P − I) = {@code right} for μ of the given total. The equations sum to 0, so the total replaces one. */
    private double[] solve(double[] right, double total) {
        int size = areas.length;
        DMatrixRMaj system = change.copy();
        DMatrixRMaj known = DMatrixRMaj.wrap(size, 1, right);
        int replaced = 0;
        for (int i = 0; i < size; i++) {
            if (Math.abs(i - size / 2) < Math.abs(replaced - size / 2) && matrices.step.get(i, i) != -1) replaced = i;
        }
        for (int j = 0; j < size; j++) system.set(replaced, j, 1);
        known.data[replaced] = total;
        DMatrixRMaj solution = new DMatrixRMaj(size, 1);
        if (!CommonOps_DDRM.solve(system, known, solution)) solution.fill(Double.NaN);
        return solution.data;
    }

    /** A measure of total 1 as a law. */
    public PiecewiseLaw law(double[] masses) {
        return new PiecewiseLaw(parts(masses));
    }

    private List<PiecewiseLaw.Part> parts(double[] masses) {
        double[] coefficients = new double[areas.length];
        density(masses, coefficients);
        Spline density = new Spline(space, coefficients);
        List<PiecewiseLaw.Part> parts = new ArrayList<>();
        for (int cell = 1; cell + 1 < space.cells(); cell++) {
            double half = (space.edge(cell) - space.edge(cell - 1)) / 2;
            double[] mass = new double[Panel.WIDTH];
            for (int j = 0; j < Panel.WIDTH; j++) mass[j] = half * density.atCoordinate(cell, Panel.position(j));
            parts.add(new PiecewiseLaw.Part(space.edge(cell - 1), space.edge(cell), mass));
        }
        return parts;
    }

    /** The integral of a function that is smooth on each cell. */
    public double integral(double[] masses, DoubleUnaryOperator function) {
        double sum = 0;
        for (PiecewiseLaw.Part part : parts(masses)) sum += part.integral(function);
        return sum;
    }

    /** The largest modulus of an eigenvalue of the step, apart from the 1; NaN if it cannot be had. */
    double secondEigenvalue() {
        return Eigenvalues.secondLargest(matrices.step, matrices.gram);
    }

    /** The largest error in the probabilities of any step. */
    double error() {
        return matrices.error;
    }

    /** The longest move of any step. */
    double reach() {
        return matrices.reach;
    }
}
