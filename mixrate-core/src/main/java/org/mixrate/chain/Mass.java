package org.mixrate.chain;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;

/**
 * The mass matrix of a sampler in R^d. The sampler runs in the coordinates that its inverse whitens, by the lower
 * Cholesky factor. Distances do not depend on it.
 */
public sealed interface Mass {
    /** From the diagonal of the inverse, which is CmdStan's {@code inv_metric}. */
    static Given ofInverse(double[] variances) {
        return new Given(new double[][] {variances}, false);
    }

    /** From the inverse, which is CmdStan's {@code inv_metric}. */
    static Given ofInverse(double[][] covariance) {
        return new Given(covariance, true);
    }

    /** The masses that need no figures. */
    enum Named implements Mass {
        /** The inverse is the covariance that a pilot run finds. */
        DENSE,
        /** The inverse holds the variances that a pilot run finds. */
        DIAGONAL,
        IDENTITY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A mass with its figures. */
    final class Given implements Mass {
        /** CmdStan prints six digits, which may differ across the diagonal. */
        private static final double ASYMMETRY = 1e-5;

        private final double[][] rows;
        private final boolean dense;

        private Given(double[][] given, boolean dense) {
            this.dense = dense;
            rows = new double[given.length][];
            for (int i = 0; i < rows.length; i++) rows[i] = given[i].clone();
            if (rows.length == 0 || rows[0].length == 0) throw new InputException("the inverse metric is empty");
            if (dense) checkDense();
            for (int k = 0; k < dimension(); k++) {
                if (!(inverse(k, k) > 0 && Double.isFinite(inverse(k, k)))) {
                    throw new InputException("the inverse metric must have a positive, finite diagonal; entry "
                            + (k + 1) + " is " + Numbers.text(inverse(k, k)));
                }
            }
            if (dense && Matrices.cholesky(rows).isEmpty()) {
                throw new InputException("the inverse metric is not positive definite; write it with more digits");
            }
        }

        private void checkDense() {
            for (int i = 0; i < rows.length; i++) {
                if (rows[i].length != rows.length) {
                    throw new InputException("the inverse metric must be square; it has " + rows.length
                            + " rows, and row " + (i + 1) + " has " + rows[i].length + " entries");
                }
                for (int j = 0; j < i; j++) {
                    if (Math.abs(rows[i][j] - rows[j][i]) > ASYMMETRY * Math.sqrt(rows[i][i] * rows[j][j])) {
                        throw new InputException("the inverse metric must be symmetric; row " + (i + 1) + ", column "
                                + (j + 1) + " differs from its mirror image");
                    }
                }
            }
        }

        public int dimension() {
            return rows[0].length;
        }

        public boolean isDense() {
            return dense;
        }

        /** The square roots of the inverse's diagonal. */
        public double[] scales() {
            double[] scales = new double[dimension()];
            Arrays.setAll(scales, k -> Math.sqrt(inverse(k, k)));
            return scales;
        }

        /** The lower Cholesky factor of the inverse, if that is dense. */
        public Optional<double[][]> denseFactor() {
            return dense ? Matrices.cholesky(rows) : Optional.empty();
        }

        /** An entry of the inverse. */
        public double inverse(int row, int column) {
            if (dense) return rows[row][column];
            return row == column ? rows[0][row] : 0;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Given given && dense == given.dense && Arrays.deepEquals(rows, given.rows);
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(rows);
        }

        @Override
        public String toString() {
            return dense ? "given dense" : "given diagonal";
        }
    }
}
