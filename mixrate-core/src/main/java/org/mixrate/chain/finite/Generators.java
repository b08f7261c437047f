package org.mixrate.chain.finite;

import java.util.stream.IntStream;
import org.mixrate.chain.InputException;

/**
 * Recognises two matrices that are often mistaken for a transition matrix: the generator of a chain in continuous time,
 * and its negative, a Laplacian.
 */
final class Generators {
    /** Rates that were printed with two digits may miss their total by this share. */
    private static final double ROUNDING = 0.05;

    private Generators() {}

    /** For a matrix with a negative entry: refuses it by name if it is one of those. */
    static void refuse(SparseRows matrix) {
        boolean byRows = isGenerator(matrix, 1);
        if (byRows || isGenerator(matrix.transposed(), 1)) {
            String generator = byRows ? "Q" : "Q.T";
            throw new InputException("its " + (byRows ? "rows" : "columns")
                    + " sum to 0, so it is the generator Q of a chain in continuous time, not a transition matrix;"
                    + " choose a time step t and save the matrix exponential, scipy.linalg.expm(t * " + generator
                    + ") in Python or expm::expm(t * " + (byRows ? "Q" : "t(Q)") + ") in R");
        }
        if (isGenerator(matrix, -1)) {
            throw new InputException("its rows sum to 0 and its diagonal is positive, so it is a Laplacian L, not a"
                    + " transition matrix; give the edges to --graph, or save the matrix exponential of the generator,"
                    + " scipy.linalg.expm(-t * L), for a time step t");
        }
    }

    private static boolean isGenerator(SparseRows matrix, int sign) {
        return IntStream.range(0, matrix.size()).allMatch(x -> {
            double exit = -sign * matrix.at(x, x);
            double rates = 0;
            for (int k = matrix.start(x); k < matrix.end(x); k++) {
                if (matrix.column(k) == x) continue;
                if (sign * matrix.value(k) < -TransitionMatrix.NOISE) return false;
                rates += sign * matrix.value(k);
            }
            return Math.abs(rates - exit) <= ROUNDING * exit + TransitionMatrix.NOISE;
        });
    }
}
