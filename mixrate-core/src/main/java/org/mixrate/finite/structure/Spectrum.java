package org.mixrate.finite.structure;

import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * The second largest absolute eigenvalue of a chain, from below. The eigenvalues of a chain are those of its classes.
 *
 * @param lower no more than that eigenvalue; missing if no class could be analysed
 * @param sharp whether it is that eigenvalue, up to rounding
 */
public record Spectrum(OptionalDouble lower, boolean sharp) {

    /**
     * An eigenvalue counts as known if its error is below this share of the spectral gap. It is chosen by judgement.
     */
    private static final double SHARP_SHARE = 1e-3;
    /** All the eigenvalues of a class that is not reversible take a dense matrix and cubic time. */
    public static final int MOST_DENSE_STATES = 600;

    /** The size of the random perturbation that tests how sensitive the eigenvalues are to rounding. */
    private static final double NUDGE = 1e-13;

    /** For a chain with one closed class. */
    public static Spectrum of(ClassDecomposition classes) {
        OptionalDouble lower = OptionalDouble.empty();
        boolean sharp = true;
        for (int[] states : classes.all()) {
            Spectrum own = of(classes.matrix(states));
            sharp &= own.sharp;
            if (own.lower.orElse(-1) > lower.orElse(-1)) lower = own.lower;
        }
        return new Spectrum(lower, sharp);
    }

    private static Spectrum of(ClassMatrix matrix) {
        if (matrix.size() == 1) return new Spectrum(OptionalDouble.of(matrix.closed ? 0 : matrix.stay[0]), true);
        if (matrix.isReversible()) return new Lanczos(matrix).run();
        if (matrix.size() > MOST_DENSE_STATES) return new Spectrum(OptionalDouble.empty(), false);
        // A perturbation ε moves a k-fold eigenvalue by about the k-th root of ε, and its modulus shows about 1/k of
        // that.
        double modulus = modulus(matrix, 0);
        double error = matrix.size() * (Math.abs(modulus(matrix, NUDGE) - modulus) + Math.ulp(1.0));
        if (Double.isNaN(error)) return new Spectrum(OptionalDouble.empty(), false);
        return new Spectrum(OptionalDouble.of(Math.max(0, modulus - error)), error <= SHARP_SHARE * (1 - modulus));
    }

    private static double modulus(ClassMatrix matrix, double nudge) {
        int size = matrix.size();
        SplittableRandom random = new SplittableRandom(size);
        DMatrixRMaj dense = new DMatrixRMaj(size, size);
        for (int x = 0; x < size; x++) {
            for (int y = 0; y < size; y++) {
                // Taking the same row from every row turns the eigenvalue 1 into 0, and keeps the others.
                double entry = (x == y ? matrix.stay[x] : matrix.moves.at(x, y)) - (matrix.closed ? 1.0 / size : 0);
                dense.set(x, y, entry + nudge * random.nextDouble(-1, 1) / Math.sqrt(size));
            }
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, false, false);
        if (!eigen.decompose(dense)) return Double.NaN;
        return IntStream.range(0, size)
                .mapToDouble(i -> eigen.getEigenvalue(i).getMagnitude())
                .max()
                .orElseThrow();
    }
}
