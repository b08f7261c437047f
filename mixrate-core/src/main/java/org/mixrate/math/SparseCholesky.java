package org.mixrate.math;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.decomposition.chol.CholeskyUpLooking_DSCC;
import org.ejml.sparse.csc.misc.ColumnCounts_DSCC;
import org.ejml.sparse.csc.misc.TriangularSolver_DSCC;

/**
 * The factor L Lᵀ of a sparse symmetric matrix. Rows with fewer entries are eliminated first, so the Hessian of a
 * hierarchical model, whose few global parameters meet all the others, takes time in proportion to its entries.
 */
public final class SparseCholesky {
    private final int[] places;
    private final DMatrixSparseCSC lower;

    private SparseCholesky(int[] places, DMatrixSparseCSC lower) {
        this.places = places;
        this.lower = lower;
    }

    /** The entries of a symmetric matrix that lie off its diagonal, in the order of elimination. */
    public static final class OffDiagonal {
        private final int[] places;
        private final DMatrixSparseCSC upper;

        /** Column j holds {@code values[j][i]} in the row {@code rows[j][i]}, which is not j. */
        public OffDiagonal(int[][] rows, double[][] values) {
            int n = rows.length;
            int[] order = IntStream.range(0, n)
                    .boxed()
                    .sorted(Comparator.comparingInt(j -> rows[j].length))
                    .mapToInt(j -> j)
                    .toArray();
            places = new int[n];
            for (int place = 0; place < n; place++) places[order[place]] = place;
            upper = new DMatrixSparseCSC(
                    n, n, n + Arrays.stream(rows).mapToInt(row -> row.length).sum());
            for (int place = 0; place < n; place++) {
                int j = order[place];
                for (int i = 0; i < rows[j].length; i++) {
                    if (places[rows[j][i]] < place) append(places[rows[j][i]], values[j][i]);
                }
                append(place, 0);
                upper.col_idx[place + 1] = upper.nz_length;
            }
        }

        private void append(int row, double value) {
            upper.nz_rows[upper.nz_length] = row;
            upper.nz_values[upper.nz_length++] = value;
        }

        /** The arithmetic of a factorisation: the sum of the squared lengths of the factor's columns. */
        public double operations() {
            int n = places.length;
            int[] parents = new int[n];
            int[] post = new int[n];
            int[] counts = new int[n];
            TriangularSolver_DSCC.eliminationTree(upper, false, parents, null);
            TriangularSolver_DSCC.postorder(parents, n, post, null);
            new ColumnCounts_DSCC(false).process(upper, parents, post, counts);
            return Arrays.stream(counts)
                    .mapToDouble(count -> (double) count * count)
                    .sum();
        }

        /** With this number all along the diagonal; empty unless the matrix is then positive definite. */
        public Optional<SparseCholesky> factor(double diagonal) {
            for (int j = 0; j < places.length; j++) upper.nz_values[upper.col_idx[j + 1] - 1] = diagonal;
            CholeskyUpLooking_DSCC cholesky = new CholeskyUpLooking_DSCC();
            if (!cholesky.decompose(upper)) return Optional.empty();
            return Optional.of(new SparseCholesky(places, cholesky.getL()))
                    .filter(found -> Double.isFinite(found.logDeterminant()));
        }
    }

    /** The diagonal entry of L at which this row of the matrix is eliminated. */
    public double pivot(int row) {
        return lower.nz_values[lower.col_idx[places[row]]];
    }

    public double logDeterminant() {
        return IntStream.range(0, places.length)
                .mapToDouble(row -> 2 * Math.log(pivot(row)))
                .sum();
    }

    /** (L Lᵀ)⁻¹ b. */
    public double[] solve(double[] b) {
        double[] y = new double[b.length];
        for (int row = 0; row < b.length; row++) y[places[row]] = b[row];
        TriangularSolver_DSCC.solveL(lower, y);
        return backSolve(y);
    }

    /** This row's column of L⁻ᵀ. Those columns are orthonormal in the matrix's inner product. */
    public double[] conjugateDirection(int row) {
        double[] y = new double[places.length];
        y[places[row]] = 1;
        return backSolve(y);
    }

    private double[] backSolve(double[] y) {
        TriangularSolver_DSCC.solveTranL(lower, y);
        return Vectors.of(y.length, row -> y[places[row]]);
    }
}
