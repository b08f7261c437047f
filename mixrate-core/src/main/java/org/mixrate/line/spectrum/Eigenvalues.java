package org.mixrate.line.spectrum;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.eig.WatchedDoubleStepQRDecomposition_DDRM;

/** The spectrum of a chain that is not reversible, from its Galerkin matrices. */
final class Eigenvalues {
    private Eigenvalues() {}

    /** The largest |1 + μ| over generator · v = μ gram · v, apart from the μ nearest to 0; NaN if the solver fails. */
    static double secondLargest(DMatrixRMaj generator, DMatrixRMaj gram) {
        int size = gram.numRows;
        double[] scale = balancing(generator, gram);
        DMatrixRMaj operator = new DMatrixRMaj(size, size);
        WatchedDoubleStepQRDecomposition_DDRM eigen = new WatchedDoubleStepQRDecomposition_DDRM(false);
        if (!CommonOps_DDRM.solve(scaled(gram, scale), scaled(generator, scale), operator)) return Double.NaN;
        if (!Double.isFinite(CommonOps_DDRM.elementSum(operator)) || !eigen.decompose(operator)) return Double.NaN;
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

    /** Drift makes the matrices far from normal. This diagonal similarity evens out the flow up and down. */
    private static double[] balancing(DMatrixRMaj generator, DMatrixRMaj gram) {
        double[] scale = new double[gram.numRows];
        scale[0] = 1;
        for (int i = 1; i < scale.length; i++) {
            double down = 0;
            double up = 0;
            for (int j = 0; j < i; j++) {
                down += Math.abs(generator.get(i, j) + gram.get(i, j)) / scale[j];
                up += Math.abs(generator.get(j, i) + gram.get(j, i)) * scale[j];
            }
            scale[i] = up > 0 && down > 0 ? Math.sqrt(up / down) : scale[i - 1];
        }
        return scale;
    }

    private static DMatrixRMaj scaled(DMatrixRMaj matrix, double[] scale) {
        DMatrixRMaj similar = matrix.copy();
        for (int i = 0; i < scale.length; i++) {
            for (int j = 0; j < scale.length; j++) similar.data[i * scale.length + j] *= scale[i] / scale[j];
        }
        return similar;
    }
}
