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
    /** All the eigenvalues of a class that is not reversible take a dense matrix and cubic time. */
    public static final int MOST_DENSE_STATES = 600;

    private static final double NUDGE = 1e-13;

    /** For a chain with one closed class. */
    public static Spectrum of(ClassDecomposition classes) {
        OptionalDouble lower = OptionalDouble.empty();
        boolean sharp = true;
        for (int[] states : classes.all()) {
            Spectrum own = of(classes.block(states));
            sharp &= own.sharp;
            if (own.lower.orElse(-1) > lower.orElse(-1)) lower = own.lower;
        }
        return new Spectrum(lower, sharp);
    }

    private static Spectrum of(ClassMatrix block) {
        if (block.size() == 1) return new Spectrum(OptionalDouble.of(block.closed ? 0 : block.stay[0]), true);
        if (block.isReversible()) return new Lanczos(block).run();
        if (block.size() > MOST_DENSE_STATES) return new Spectrum(OptionalDouble.empty(), false);
        // Rounding moves a k-fold eigenvalue by its k-th root. A nudge shows that, at about one part in k of its size.
        double modulus = modulus(block, 0);
        double error = block.size() * (Math.abs(modulus(block, NUDGE) - modulus) + Math.ulp(1.0));
        if (Double.isNaN(error)) return new Spectrum(OptionalDouble.empty(), false);
        return new Spectrum(OptionalDouble.of(Math.max(0, modulus - error)), error <= 1e-3 * (1 - modulus));
    }

    private static double modulus(ClassMatrix block, double nudge) {
        int size = block.size();
        SplittableRandom random = new SplittableRandom(size);
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        for (int x = 0; x < size; x++) {
            for (int y = 0; y < size; y++) {
                // Taking the same row from every row turns the eigenvalue 1 into 0, and keeps the others.
                double entry = (x == y ? block.stay[x] : block.moves.at(x, y)) - (block.closed ? 1.0 / size : 0);
                matrix.set(x, y, entry + nudge * random.nextDouble(-1, 1) / Math.sqrt(size));
            }
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, false, false);
        if (!eigen.decompose(matrix)) return Double.NaN;
        return IntStream.range(0, size)
                .mapToDouble(i -> eigen.getEigenvalue(i).getMagnitude())
                .max()
                .orElseThrow();
    }
}
