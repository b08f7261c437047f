package org.mixrate.line.spectrum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The functions that a reversible chain is slowest to average out, by the Rayleigh–Ritz method.
 *
 * @param functions the one at the positive end of the spectrum, then any other that may decide
 * @param firstEigenvalue that of the first function, unchecked; NaN if the solver failed
 * @param spares the next modes at the positive end, in case the first is an artefact of the quadrature
 */
record SlowestModes(List<Spline> functions, double firstEigenvalue, List<Mode> spares) {
    private static final int SPARES = 3;

    record Mode(Spline function, double eigenvalue) {}

    private static final SlowestModes FAILED = new SlowestModes(List.of(), Double.NaN, List.of());

    /** Keeps the Gram matrix definite; directions that it alone supports get the eigenvalue 0 and are not chosen. */
    private static final double RIDGE = 1e-11;

    /** A mode this far past −1 is an error of quadrature in the far tails, and would hide the true negative end. */
    private static final double OVERSHOOT = 1e-9;

    /** The most negative eigenvalue is tried too if its size is within this of the slowest mode's, by judgement. */
    private static final double RIVAL = 0.01;

    /** Rounding cannot tell a smaller gap from 0, which leaves it open which vector is the constant. */
    private static final double LEAST_GAP = 1e-8;

    static SlowestModes on(DepthMesh mesh, OneStepLaws steps) {
        double[] edges = mesh.edges();
        SplineSpace space = new SplineSpace(edges, mesh.breaksAndCutoffs(), SplineSpace.Tail.ZERO);
        Galerkin.Nodes nodes = new Galerkin.Nodes();
        for (int i = 0; i + 1 < edges.length; i++) {
            if (!mesh.isDeep(edges[i], edges[i + 1])) nodes.addCell(edges[i], edges[i + 1]);
        }
        double[] weight = mesh.logDensities(nodes.x.toArray());
        for (int i = 0; i < weight.length; i++) weight[i] = Math.exp(weight[i]) * nodes.weight.get(i);
        // A move out of the mesh stands for the move back in as well, whose start is not among the nodes.
        Galerkin matrices = new Galerkin(
                space, nodes.x.toArray(), weight, steps, new Accuracy(Accuracy.ROUGH, mesh), Galerkin.Kind.INCREMENTS);
        return extremes(space, matrices.gram, matrices.step);
    }

    /** Solves increments · v = 2 (1 − λ) gram · v through the Cholesky factor of the scaled Gram matrix. */
    private static SlowestModes extremes(SplineSpace space, DMatrixRMaj gram, DMatrixRMaj increments) {
        int size = space.dimension();
        double[] scale = Vectors.of(size, i -> gram.get(i, i) > 1e-290 ? 1 / Math.sqrt(gram.get(i, i)) : 0);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                gram.data[i * size + j] *= scale[i] * scale[j];
                increments.data[i * size + j] *= scale[i] * scale[j] / 2;
            }
            gram.data[i * size + i] += RIDGE;
            increments.data[i * size + i] += RIDGE;
        }
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(gram)) return FAILED;
        TriangularSolver_DDRM.solveL(gram.data, increments.data, size, size);
        CommonOps_DDRM.transpose(increments);
        TriangularSolver_DDRM.solveL(gram.data, increments.data, size, size);
        SymmetricQRAlgorithmDecomposition_DDRM eigen = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        if (!Double.isFinite(CommonOps_DDRM.elementSum(increments)) || !eigen.decompose(increments)) return FAILED;
        double[] gaps = Vectors.of(size, i -> eigen.getEigenvalue(i).real);
        int constant = least(gaps, -1, 1);
        int slowest = least(gaps, constant, 1);
        for (int i = 0; i < size; i++) gaps[i] = gaps[i] > 2 + OVERSHOOT ? 1 : gaps[i];
        int mostAlternating = least(gaps, -1, -1);
        List<Integer> chosen = new ArrayList<>(List.of(slowest));
        if (gaps[slowest] > 2 - gaps[mostAlternating] - RIVAL) chosen.add(mostAlternating);
        if (gaps[slowest] < LEAST_GAP) chosen.add(constant);
        IntFunction<Spline> function = index -> {
            double[] vector = eigen.getEigenVector(index).data.clone();
            TriangularSolver_DDRM.solveTranL(gram.data, vector, size);
            for (int i = 0; i < size; i++) vector[i] *= scale[i];
            return new Spline(space, vector);
        };
        List<Spline> functions = new ArrayList<>();
        for (int index : chosen) functions.add(function.apply(index));
        List<Mode> spares = new ArrayList<>();
        for (int index : Statistics.order(gaps)) {
            if (index != constant && index != slowest && spares.size() < SPARES)
                spares.add(new Mode(function.apply(index), 1 - gaps[index]));
        }
        return new SlowestModes(functions, 1 - gaps[slowest], spares);
    }

    private static int least(double[] values, int except, int sign) {
        int least = except == 0 ? 1 : 0;
        for (int i = 0; i < values.length; i++) {
            if (i != except && sign * values[i] < sign * values[least]) least = i;
        }
        return least;
    }
}
