package org.mixrate.line.kernel;

import static org.mixrate.line.kernel.MatrixRow.MOMENTS;
import static org.mixrate.math.SplineSpace.ORDER;

import java.util.Arrays;
import org.mixrate.math.SplineSpace;

/**
 * Sums over {@link MatrixRow}s of the differences D = B(z) − B(x) of the basis functions: the mean ∫ D, and the form ∫ D Dᵀ.
 * The form is both the Dirichlet form of a chain and the Hessian of W_g in log g.
 */
public final class DirichletForms {
    /** A vector that is zero outside the indices from {@code first} up to {@code end}. */
    public static final class Band {
        public final double[] entries;
        public int first;
        public int end;

        public Band(int dimension) {
            entries = new double[dimension];
        }

        public double dot(double[] other) {
            double sum = 0;
            for (int i = first; i < end; i++) sum += entries[i] * other[i];
            return sum;
        }
    }

    private final SplineSpace space;
    private final int stride;
    private final double[] cellMoments;
    private final double[] atHome = new double[ORDER];
    /** Half of the form's cross terms; the other half is its transpose. */
    private final double[] cross;

    public DirichletForms(SplineSpace space) {
        this.space = space;
        stride = space.dimension();
        cellMoments = new double[space.cells() * MOMENTS];
        cross = new double[stride * stride];
    }

    /** The basis functions of the row's home cell, at its x. The array is reused. */
    public double[] basisAtHome(MatrixRow row) {
        space.basisAt(row.home, row.homeCoordinate, atHome);
        return atHome;
    }

    /** Writes {@code scale} · ∫ D into {@code mean}, and adds {@code weight} · {@code scale} · ∫ D Dᵀ to the form. */
    public void add(MatrixRow row, double scale, double weight, Band mean) {
        double total = mean(row, scale, mean);
        for (int run = 0; run < row.runs; run++) {
            addScaled(row.moments, run * MOMENTS, weight * scale, cellMoments, row.runCell[run] * MOMENTS, MOMENTS);
        }
        // ∫ D Dᵀ = ∫ B Bᵀ − c B(x)ᵀ − B(x) cᵀ, with c = ∫ D + total B(x) / 2.
        int homeFirst = space.firstBasis(row.home);
        for (int j = 0; j < ORDER; j++) {
            int at = (homeFirst + j) * stride;
            addScaled(mean.entries, mean.first, -weight * atHome[j], cross, at + mean.first, mean.end - mean.first);
            addScaled(atHome, 0, -weight * atHome[j] * total / 2, cross, at + homeFirst, ORDER);
        }
    }

    /** Writes {@code scale} · ∫ D into {@code mean}, and returns the scaled total. */
    public double mean(MatrixRow row, double scale, Band mean) {
        double[] entries = mean.entries;
        Arrays.fill(entries, mean.first, mean.end, 0);
        int homeFirst = space.firstBasis(row.home);
        mean.first = homeFirst;
        mean.end = homeFirst + ORDER;
        double total = 0;
        for (int run = 0; run < row.runs; run++) {
            int cell = row.runCell[run];
            int first = space.firstBasis(cell);
            mean.first = Math.min(mean.first, first);
            mean.end = Math.max(mean.end, first + ORDER);
            total += scale * row.moments[run * MOMENTS];
            space.addBasisIntegrals(cell, row.moments, run * MOMENTS, scale, entries, 0);
        }
        addScaled(basisAtHome(row), 0, -total, entries, homeFirst, ORDER);
        return total;
    }

    /** to += factor · from, over {@code length} entries. */
    public static void addScaled(double[] from, int fromStart, double factor, double[] to, int toStart, int length) {
        for (int i = 0; i < length; i++) to[toStart + i] += factor * from[fromStart + i];
    }

    /** Adds the form to a row-major matrix with rows of the given length, and starts afresh. */
    public void drainInto(double[] matrix, int rowLength) {
        for (int i = 0; i < stride; i++) {
            for (int j = 0; j < stride; j++) matrix[i * rowLength + j] += cross[i * stride + j] + cross[j * stride + i];
        }
        double[] product = new double[ORDER];
        for (int cell = 0; cell < space.cells(); cell++) {
            int first = space.firstBasis(cell);
            for (int i = 0; i < ORDER; i++) {
                // ∫ Bᵢ tᵖ for each p, from which ∫ Bᵢ Bⱼ follows as for any measure.
                Arrays.fill(product, 0);
                int powers = space.isTail(cell) ? 2 : ORDER;
                for (int p = 0; p < powers; p++) {
                    addScaled(cellMoments, cell * MOMENTS + p, space.basis(cell, i, p), product, 0, powers);
                }
                space.addBasisIntegrals(cell, product, 0, 1, matrix, (first + i) * rowLength);
            }
        }
        Arrays.fill(cross, 0);
        Arrays.fill(cellMoments, 0);
    }
}
