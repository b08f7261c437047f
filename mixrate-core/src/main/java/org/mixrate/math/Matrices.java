package org.mixrate.math;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.CholeskyDecomposition_F64;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.mixrate.numerics.Lanes;

/** Dense vectors, and matrices as arrays of rows. */
public final class Matrices {
    private static final int ROWS_AT_ONCE = 32;
    private static final int TERMS_AT_ONCE = 8;
    /** So many samples at a time stay in the cache. */
    private static final int BLOCK = 64;

    private Matrices() {}

    /** The eigenvalues of a symmetric matrix, descending, and a unit eigenvector for each, as a row. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Spectrum(double[] values, double[][] vectors) {
        /** The matrix with the same eigenvectors, and this function of the eigenvalues. */
        public double[][] map(DoubleUnaryOperator function) {
            double[][] weighted = new double[values.length][values.length];
            for (int j = 0; j < values.length; j++) {
                Lanes.scaled(values.length, function.applyAsDouble(values[j]), vectors[j], weighted[j]);
            }
            return times(transpose(vectors), weighted);
        }
    }

    /** The eigendecomposition of the symmetric part of a finite matrix. */
    public static Spectrum spectrum(double[][] matrix) {
        int n = matrix.length;
        EigenDecomposition_F64<DMatrixRMaj> eigen = decompose(matrix, true);
        double[] negated = Vectors.of(n, j -> -eigen.getEigenvalue(j).real);
        int[] order = Statistics.order(negated);
        double[] values = new double[n];
        double[][] vectors = new double[n][];
        for (int j = 0; j < n; j++) {
            values[j] = -negated[order[j]];
            vectors[j] = eigen.getEigenVector(order[j]).getData();
        }
        return new Spectrum(values, vectors);
    }

    /** The matrix must be finite and symmetric. */
    public static double largestEigenvalue(double[][] matrix) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = decompose(matrix, false);
        double largest = Double.NEGATIVE_INFINITY;
        for (int j = 0; j < matrix.length; j++) largest = Math.max(largest, eigen.getEigenvalue(j).real);
        return largest;
    }

    private static EigenDecomposition_F64<DMatrixRMaj> decompose(double[][] matrix, boolean vectors) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(matrix.length, vectors, true);
        if (!eigen.decompose(new DMatrixRMaj(blend(0.5, matrix, 0.5, transpose(matrix))))) {
            throw new IllegalStateException("a symmetric matrix had no eigenvalues");
        }
        return eigen;
    }

    /** The lower triangular L with L Lᵀ = the matrix; empty unless that is positive definite. */
    public static Optional<double[][]> cholesky(double[][] matrix) {
        CholeskyDecomposition_F64<DMatrixRMaj> factor = DecompositionFactory_DDRM.chol(true);
        if (!isFinite(matrix) || !factor.decompose(new DMatrixRMaj(matrix))) return Optional.empty();
        return Optional.of(factor.getT(null).get2DData());
    }

    /** The x for which a x is nearest to b, where a has more rows than columns; NaN if the columns are dependent. */
    public static double[] leastSquares(double[][] a, double[] b) {
        DMatrixRMaj x = new DMatrixRMaj(a[0].length, 1);
        return CommonOps_DDRM.solve(new DMatrixRMaj(a), new DMatrixRMaj(b), x)
                ? x.getData()
                : Vectors.filled(a[0].length, Double.NaN);
    }

    public static double[][] times(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        // A few rows of each factor at a time stay in the cache. The order of every sum is the plain one.
        for (int first = 0; first < a.length; first += ROWS_AT_ONCE) {
            for (int k = 0; k < b.length; k += TERMS_AT_ONCE) {
                for (int i = first; i < Math.min(a.length, first + ROWS_AT_ONCE); i++)
                    Lanes.accumulate(b[0].length, a[i], b, k, Math.min(b.length, k + TERMS_AT_ONCE), product[i]);
            }
        }
        return product;
    }

    public static double[] times(double[][] a, double[] v) {
        double[] product = new double[a.length];
        for (int i = 0; i < a.length; i++) product[i] = dot(a[i], v);
        return product;
    }

    /** Aᵀ v. */
    public static double[] times(double[] v, double[][] a) {
        double[] product = new double[a[0].length];
        Lanes.accumulate(product.length, v, a, 0, a.length, product);
        return product;
    }

    /** The mean of a[i][s + fromA] · b[j][s + fromB] over the first {@code count} values of s. */
    public static double[][] meanProducts(double[][] a, int fromA, double[][] b, int fromB, int count) {
        double[][] sums = new double[a.length][b.length];
        double[][] turned = new double[BLOCK][b.length];
        double[] weights = new double[BLOCK];
        for (int done = 0; done < count; done += BLOCK) {
            int size = Math.min(BLOCK, count - done);
            for (int j = 0; j < b.length; j++) spread(b[j], fromB + done, size, turned, j);
            for (int i = 0; i < a.length; i++) {
                System.arraycopy(a[i], fromA + done, weights, 0, size);
                Lanes.accumulate(b.length, weights, turned, 0, size, sums[i]);
            }
        }
        for (double[] row : sums) Lanes.scaled(row.length, 1.0 / count, row, row);
        return sums;
    }

    private static void spread(double[] row, int from, int size, double[][] turned, int column) {
        for (int s = 0; s < size; s++) turned[s][column] = row[from + s];
    }

    /** The covariance matrix of rows whose means are zero. */
    public static double[][] covariance(double[][] centred) {
        return meanProducts(centred, 0, centred, 0, centred[0].length);
    }

    /** Each row less its mean. */
    public static double[][] centred(double[][] rows) {
        return shifted(rows, -1, Vectors.of(rows.length, k -> Statistics.mean(rows[k])));
    }

    /** A B Aᵀ. */
    public static double[][] sandwich(double[][] a, double[][] b) {
        return times(times(a, b), transpose(a));
    }

    /** u A + v B. */
    public static double[][] blend(double u, double[][] a, double v, double[][] b) {
        double[][] sum = new double[a.length][a[0].length];
        for (int i = 0; i < a.length; i++) {
            Lanes.scaled(sum[i].length, u, a[i], sum[i]);
            Lanes.plusScaled(sum[i].length, sum[i], v, b[i], sum[i]);
        }
        return sum;
    }

    public static double[][] transpose(double[][] a) {
        double[][] turned = new double[a[0].length][];
        for (int j = 0; j < turned.length; j++) turned[j] = Lanes.column(a, j);
        return turned;
    }

    public static double[][] identity(int n) {
        double[][] identity = new double[n][n];
        for (int i = 0; i < n; i++) identity[i][i] = 1;
        return identity;
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    public static double norm(double[] v) {
        return Math.sqrt(dot(v, v));
    }

    /** Of length 1; the first axis for a vector that has no direction. */
    public static double[] unit(double[] v) {
        double length = norm(v);
        double[] unit = new double[v.length];
        if (length > 0 && Double.isFinite(length)) Lanes.scaled(v.length, 1 / length, v, unit);
        else unit[0] = 1;
        return unit;
    }

    public static boolean isFinite(double[] v) {
        for (double entry : v) {
            if (!Double.isFinite(entry)) return false;
        }
        return true;
    }

    public static boolean isFinite(double[][] a) {
        for (double[] row : a) {
            if (!isFinite(row)) return false;
        }
        return true;
    }

    /** Floyd and Warshall's closure: each length in the table becomes that of the shortest path. */
    public static void shortenToPaths(double[][] table) {
        for (int z = 0; z < table.length; z++) {
            double[] onward = table[z];
            for (double[] row : table) {
                double leg = row[z];
                for (int y = 0; y < onward.length; y++) row[y] = Math.min(row[y], leg + onward[y]);
            }
        }
    }

    /** The length of each column. */
    public static double[] columnNorms(double[][] a) {
        double[] norms = new double[a[0].length];
        Lanes.dot(norms.length, a, a, norms);
        Lanes.root(norms.length, norms);
        return norms;
    }

    /** Each row plus a multiple of its entry of the vector. */
    public static double[][] shifted(double[][] rows, double multiple, double[] by) {
        double[][] shifted = new double[by.length][];
        Arrays.setAll(shifted, k -> Statistics.less(rows[k], -multiple * by[k]));
        return shifted;
    }

    /** The columns at the indices, in their order. */
    public static double[][] pick(double[][] rows, int[] columns) {
        return Arrays.stream(rows).map(row -> Vectors.pick(row, columns)).toArray(double[][]::new);
    }
}
