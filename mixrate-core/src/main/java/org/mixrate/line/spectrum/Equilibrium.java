package org.mixrate.line.spectrum;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.eig.WatchedDoubleStepQRDecomposition_DDRM;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.survey.Law;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.Grading;
import org.mixrate.numerics.Panel;
import org.mixrate.numerics.Spline;
import org.mixrate.numerics.SplineSpace;

/**
 * The stationary law and the second eigenvalue of a chain that is not reversible, from Galerkin matrices on two meshes.
 *
 * @param laws the law on the coarser mesh and on the finer
 * @param secondEigenvalue its modulus, less what the two meshes differ by
 */
public record Equilibrium(List<Law> laws, double secondEigenvalue) {
    private static final int MOST_CELLS = 320;
    private static final int CELLS_PER_WIDENING = 5;
    private static final double MASS_AT_RIM = 1e-6;

    /** Empty if the mass does not stay within any mesh that is tried, or the meshes do not agree. */
    public static Optional<Equilibrium> of(Survey survey, double[] hints, double stride, Steps steps) {
        DepthMesh start = new DepthMesh(survey, 26, 4, hints);
        double[] edges = start.edges();
        Optional<Solution> previous = Optional.empty();
        while (edges.length > 1 && edges.length <= MOST_CELLS) {
            // Unless some steps reach the ends of the mesh, nothing tells a function how to behave there.
            double[] graded = new Grading(edges)
                    .toward(edges[0], stride, 3)
                    .toward(edges[edges.length - 1], stride, 3)
                    .edges();
            Optional<Solution> solved =
                    solve(new SplineSpace(graded, start.breaks(), SplineSpace.Tail.CONSTANT), survey, steps);
            if (solved.isEmpty()) break;
            Solution solution = solved.get();

            double[] wider = widened(edges, solution.law, survey);
            if (wider.length > edges.length) {
                edges = wider;
                previous = Optional.empty();
                continue;
            }
            if (previous.isPresent()) {
                Law coarse = previous.get().law;
                double eigenvalue = solution.secondEigenvalue();
                double change = Math.abs(eigenvalue - previous.get().secondEigenvalue());
                double drift =
                        Math.abs(coarse.mean() - solution.law.mean()) + Math.abs(coarse.sd() - solution.law.sd());
                boolean finest = 2 * edges.length > MOST_CELLS;
                if (drift < 1e-4 * solution.law.sd() && (finest || change < 2e-4 * (1 - eigenvalue))) {
                    double bound = eigenvalue - 2 * change - 100 * solution.matrices.error - 1e-6 * (1 - eigenvalue);
                    boolean settled = change < 2e-3 * (1 - eigenvalue) && bound > 0;
                    return Optional.of(new Equilibrium(List.of(coarse, solution.law), settled ? bound : 0));
                }
            }
            previous = solved;
            edges = DoubleList.halved(edges);
        }
        return Optional.empty();
    }

    /** Goes half as far again on each side where the outermost cell holds mass. */
    private static double[] widened(double[] edges, Law law, Survey survey) {
        DoubleList wider = new DoubleList().addAll(edges);
        int last = edges.length - 1;
        double step = (edges[last] - edges[0]) / 4 / CELLS_PER_WIDENING;
        for (int side = -1; side <= 1; side += 2) {
            double rim = side < 0 ? law.cumulative(edges[0] + 3 * step) : 1 - law.cumulative(edges[last] - 3 * step);
            if (rim < MASS_AT_RIM) continue;
            for (int k = 1; k <= CELLS_PER_WIDENING; k++) {
                double edge = edges[side < 0 ? 0 : last] + side * k * step;
                wider.add(Math.max(survey.hull().lower(), Math.min(survey.hull().upper(), edge)));
            }
        }
        return wider.toSortedSet();
    }

    private static Optional<Solution> solve(SplineSpace space, Survey survey, Steps steps) {
        Galerkin.Nodes nodes = new Galerkin.Nodes();
        for (int i = 0; i + 2 < space.cells(); i++) {
            if (survey.contains(space.edge(i) / 2 + space.edge(i + 1) / 2))
                nodes.addCell(space.edge(i), space.edge(i + 1));
        }
        Galerkin matrices =
                new Galerkin(space, nodes.x.toArray(), nodes.weight.toArray(), steps, new Accuracy(1e-11), 1);
        if (!(matrices.error < 1e-5)) return Optional.empty();
        int size = space.dimension();
        DMatrixRMaj balance = new DMatrixRMaj(size, size);
        int heaviest = space.firstBasis(space.cellOf(survey.law().quantile(0.4))) + 2;
        for (int j = 0; j < size; j++) {
            if (matrices.gram.get(j, j) == 0) {
                // A basis function in a gap of the support: give it no mass and the eigenvalue 0.
                matrices.gram.set(j, j, 1);
                matrices.generator.set(j, j, -1);
            }
        }
        // The density Σ aᵢ Bᵢ keeps the mean of every Bⱼ. Those equations sum to zero, so one gives way to ∫ = 1.
        CommonOps_DDRM.transpose(matrices.generator, balance);
        for (int i = 0; i < size; i++) {
            double integral = 0;
            for (int j = 0; j < size; j++) integral += matrices.gram.get(i, j);
            balance.set(heaviest, i, integral);
        }
        DMatrixRMaj unit = new DMatrixRMaj(size, 1);
        unit.set(heaviest, 0, 1);
        DMatrixRMaj density = new DMatrixRMaj(size, 1);
        if (!CommonOps_DDRM.solve(balance, unit, density) || !Double.isFinite(CommonOps_DDRM.elementSum(density))) {
            return Optional.empty();
        }
        return Optional.of(new Solution(matrices, lawOf(new Spline(space, density.data))));
    }

    private static Law lawOf(Spline density) {
        SplineSpace space = density.space();
        List<Law.Part> parts = new ArrayList<>();
        for (int cell = 1; cell + 1 < space.cells(); cell++) {
            double half = (space.edge(cell) - space.edge(cell - 1)) / 2;
            double[] mass = new double[Panel.WIDTH];
            for (int j = 0; j < Panel.WIDTH; j++) mass[j] = half * density.atCoordinate(cell, Panel.position(j));
            parts.add(new Law.Part(space.edge(cell - 1), space.edge(cell), mass));
        }
        return new Law(parts);
    }

    private record Solution(Galerkin matrices, Law law) {
        /** Drift makes the matrices far from normal; scaling by the root of the density undoes that. */
        private void balance(DMatrixRMaj generator, DMatrixRMaj gram) {
            int size = gram.numRows;
            double[] scale = new double[size];
            scale[0] = 1;
            for (int i = 1; i < size; i++) {
                double down = 0;
                double up = 0;
                for (int j = 0; j < i; j++) {
                    down += Math.abs(generator.get(i, j) + gram.get(i, j)) / scale[j];
                    up += Math.abs(generator.get(j, i) + gram.get(j, i)) * scale[j];
                }
                scale[i] = up > 0 && down > 0 ? Math.sqrt(up / down) : scale[i - 1];
            }
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) {
                    generator.data[i * size + j] *= scale[i] / scale[j];
                    gram.data[i * size + j] *= scale[i] / scale[j];
                }
            }
        }

        double secondEigenvalue() {
            int size = matrices.gram.numRows;
            DMatrixRMaj operator = new DMatrixRMaj(size, size);
            WatchedDoubleStepQRDecomposition_DDRM eigen = new WatchedDoubleStepQRDecomposition_DDRM(false);
            DMatrixRMaj gram = matrices.gram.copy();
            DMatrixRMaj generator = matrices.generator.copy();
            balance(generator, gram);
            if (!CommonOps_DDRM.solve(gram, generator, operator) || !eigen.decompose(operator)) return Double.NaN;
            int constant = 0;
            for (int i = 0; i < size; i++) {
                if (eigen.getEigenvalue(i).getMagnitude()
                        < eigen.getEigenvalue(constant).getMagnitude()) constant = i;
            }
            double largest = 0;
            for (int i = 0; i < size; i++) {
                double modulus = Math.hypot(1 + eigen.getEigenvalue(i).real, eigen.getEigenvalue(i).imaginary);
                if (i != constant) largest = Math.max(largest, modulus);
            }
            return largest;
        }
    }
}
