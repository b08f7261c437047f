package org.mixrate.lang.quantile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mixrate.lang.ir.Op;

/** The quick ways to a quantile against the exact inversion, and that against closed forms. */
class TablesTest {
    private static final double OPEN = Double.POSITIVE_INFINITY;

    private final Quantiles quantiles = new Quantiles(false);

    private static double[] shapes(QuantileFamily family, SplittableRandom random) {
        double spread = 3 * random.nextGaussian();
        return switch (family) {
            case TRUNCATED_NORMAL ->
                random.nextBoolean() ? new double[] {spread, 0, OPEN} : new double[] {spread, -OPEN, 0};
            case POLYA_GAMMA -> new double[] {random.nextInt(4) > 0 ? 1 : 7, spread, 0};
            default -> new double[] {Math.exp(1 + spread / 2), 2, 0};
        };
    }

    @ParameterizedTest
    @EnumSource(names = {"LOG_GAMMA", "TRUNCATED_NORMAL", "INVERSE_GAUSSIAN", "POLYA_GAMMA"})
    void valuesAndSlopesAgreeWithTheInversion(QuantileFamily family) {
        ContinuousLaw law = Objects.requireNonNull(family.law);
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 150; trial++) {
            double z = 1.5 * random.nextGaussian();
            double[] p = shapes(family, random);
            double exact = law.quantile(z, p[0], p[1], p[2]);
            double scale = family == QuantileFamily.LOG_GAMMA ? 1 : Math.abs(exact);
            assertThat(quantiles.apply(Op.QUANTILE, family.code(), z, p[0], p[1], p[2]))
                    .isCloseTo(exact, within(2e-12 * scale));
            for (int k = 0; k < (family == QuantileFamily.LOG_GAMMA ? 2 : 3); k++) {
                double slope = law.slope(k, exact, z, p[0], p[1], p[2]);
                int code = family.code() * Op.QUANTILE_ARITY + k;
                assertThat(quantiles.apply(Op.QUANTILE_SLOPE, code, z, p[0], p[1], p[2]))
                        .isCloseTo(slope, within(1e-8 * (scale + Math.abs(slope))));
            }
        }
    }

    @Test
    void lanesOfTruncatedNormalsAreRightAndAsEachAlone() {
        QuantileFamily family = QuantileFamily.TRUNCATED_NORMAL;
        ContinuousLaw law = Objects.requireNonNull(family.law);
        SplittableRandom random = new SplittableRandom(2);
        int n = 5000;
        double[][] rows = new double[5][n];
        for (int i = 0; i < n; i++) {
            rows[0][i] = 1.5 * random.nextGaussian();
            double[] p = shapes(family, random);
            if (i % 3 == 0) p = new double[] {p[0], 0, Math.exp(2 * random.nextGaussian())};
            for (int k = 0; k < 3; k++) rows[k + 1][i] = p[k];
        }
        quantiles.apply(Op.QUANTILE, family.code(), n, rows[0], rows[1], rows[2], rows[3], rows[4]);
        for (int i = 0; i < n; i++) {
            double exact = law.quantile(rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
            assertThat(rows[4][i])
                    .isCloseTo(exact, within(2e-12 * Math.abs(exact)))
                    .isEqualTo(quantiles.apply(
                            Op.QUANTILE, family.code(), rows[0][i], rows[1][i], rows[2][i], rows[3][i]));
        }
    }

    /** The mean is b tanh(c/2) / 2c, and E exp(−sX) = (cosh(c/2) / cosh √(c²/4 + s/2))ᵇ. */
    @Test
    void polyaGammaHasItsMeanAndLaplaceTransform() {
        ContinuousLaw law = Objects.requireNonNull(QuantileFamily.POLYA_GAMMA.law);
        for (double b : new double[] {0.3, 1, 12.5, 1e4, 1e9}) {
            for (double c : new double[] {1e-9, 3, 1000}) {
                double mean = b * Math.tanh(c / 2) / (2 * c);
                double first = 0;
                double transform = 0;
                for (double z = -8; z <= 8; z += 0.25) {
                    double weight = 0.25 * Math.exp(-z * z / 2 - ContinuousLaw.LOG_ROOT_TWO_PI);
                    double x = law.quantile(z, b, c, 0);
                    first += weight * x;
                    transform += weight * Math.exp(-x / b);
                }
                assertThat(first).as("PG(%s, %s)", b, c).isCloseTo(mean, within(1e-10 * mean));
                if (b > 100) continue;
                double ratio = Math.cosh(c / 2) / Math.cosh(Math.sqrt(c * c / 4 + 0.5 / b));
                assertThat(transform).isCloseTo(Math.pow(ratio, b), within(1e-10));
            }
        }
    }
}
