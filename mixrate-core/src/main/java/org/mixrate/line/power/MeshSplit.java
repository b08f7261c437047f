package org.mixrate.line.power;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.math.Vectors;

/**
 * Splits uₙ = Kⁿ u into a piecewise polynomial B cₙ and a remainder wₙ. With any matrix A and any functionals L,
 *
 * <pre>cₙ₊₁ = A cₙ + L wₙ,    wₙ₊₁ = (KB − BA) cₙ + (K − BL) wₙ,    c₀ = 0, w₀ = u</pre>
 *
 * holds exactly. By induction |wₙ| ≤ ρⁿ g for every ρ ≥ σ with Q g ≤ ρ g, where
 *
 * <pre>Q(x, ·) = |K − BL|(x, ·) + Σⱼ |(KB − BA)(x) Aʲ L| / σʲ⁺¹.</pre>
 *
 * So Q is the whole discretisation error, and is computed at each x from the step itself. A and L interpolate K at the
 * mesh's nodes, which makes Q little more than the rejection atom there. Beyond the mesh B is 0, and |K| is left.
 */
final class MeshSplit {
    final Elements mesh;
    final MatrixPowers powers;

    private final double[][] step;
    private final double[][] entry;

    /** The most that the atoms of K, other than the rejection, weigh at any node. */
    private final double movingMass;

    /**
     * Q(x, ·) on the mesh, without its atoms.
     *
     * @param approximation the coefficients of the density (BL)(x)
     * @param series the coefficients of the density of the sum over j
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Residual(MeshRow row, double[] approximation, double[] series) {}

    private MeshSplit(Elements mesh, double[][] step, double[][] entry, MatrixPowers powers, double movingMass) {
        this.movingMass = movingMass;
        this.mesh = mesh;
        this.step = step;
        this.entry = entry;
        this.powers = powers;
    }

    /** From the rows at the mesh's nodes; empty if no power of A contracts by the rate that goes with its radius. */
    static Optional<MeshSplit> of(Elements mesh, List<MeshRow> atNodes, DoubleUnaryOperator rateAbove) {
        double[][] step = mesh.interpolate(atNodes.stream().map(MeshRow::image).toArray(double[][]::new));
        double[][] entry = entry(mesh, atNodes);
        double movingMass = Vectors.largest(Vectors.of(atNodes, MeshRow::movingMass));
        return MatrixPowers.of(step, entry, rateAbove)
                .map(powers -> new MeshSplit(mesh, step, entry, powers, movingMass));
    }

    /** L, as the coefficients of a density for each basis function. */
    static double[][] entry(Elements mesh, List<MeshRow> atNodes) {
        return mesh.interpolate(atNodes.stream().map(MeshRow::density).toArray(double[][]::new));
    }

    List<Residual> residuals(List<MeshRow> rows) {
        if (rows.isEmpty()) return List.of();
        double[][] series = powers.series(
                rows.stream()
                        .map(row -> Vectors.plus(row.image(), -1, mesh.at(row.x, step)))
                        .toArray(double[][]::new),
                movingMass);
        List<Residual> residuals = new ArrayList<>();
        for (MeshRow row : rows) residuals.add(new Residual(row, mesh.at(row.x, entry), series[residuals.size()]));
        return residuals;
    }
}
