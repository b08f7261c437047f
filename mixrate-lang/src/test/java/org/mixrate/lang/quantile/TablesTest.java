package org.mixrate.lang.quantile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.mixrate.lang.ir.Op;
import org.mixrate.numerics.Lanes;

/** The quick ways to a quantile against the exact inversion, and that against closed forms. */
class TablesTest {
    private static final double OPEN = Double.POSITIVE_INFINITY;

    private final Quantiles quantiles = Quantiles.quickest();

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
        SplittableRandom random = new SplittableRandom(2);
        int n = 5000;
        double[][] rows = new double[4][n];
        for (int i = 0; i < n; i++) {
            rows[0][i] = 1.5 * random.nextGaussian();
            double[] p = shapes(family, random);
            if (i % 3 == 0) p = new double[] {p[0], 0, Math.exp(2 * random.nextGaussian())};
            for (int k = 0; k < 3; k++) rows[k + 1][i] = p[k];
        }
        assertLanes(family, rows, 2e-12, 0);
    }

    /** Every lane has the same bound, and the other side is open, as in a probit model. */
    @ParameterizedTest
    @CsvSource({"0, 1e300", "-1e300, 0"})
    void lanesWithOneBoundAreRightAndAsAmongOthers(double lower, double upper) {
        SplittableRandom random = new SplittableRandom(3);
        double[][] rows = new double[4][3000];
        for (int i = 0; i < rows[0].length; i++)
            Lanes.setColumn(rows, i, new double[] {2 * random.nextGaussian(), 3 * random.nextGaussian(), lower, upper});
        double[] alike = assertLanes(QuantileFamily.TRUNCATED_NORMAL, rows, 2e-12, 0);
        Lanes.setColumn(rows, 0, new double[] {0, 0, -1, 1});
        assertThat(Arrays.copyOfRange(lanes(QuantileFamily.TRUNCATED_NORMAL, rows), 1, alike.length))
                .containsExactly(Arrays.copyOfRange(alike, 1, alike.length));
    }

    /** The shapes and scores lie on both sides of the ends of the series and of the tables. */
    @ParameterizedTest
    @CsvSource({"GAMMA, 2e-12, 0", "LOG_GAMMA, 1e-14, 2e-12", "LOGIT_BETA, 1e-14, 2e-12", "INVERSE_GAUSSIAN, 2e-12, 0"})
    void lanesAreRightAndAsEachAlone(QuantileFamily family, double relative, double absolute) {
        SplittableRandom random = new SplittableRandom(4);
        double[][] rows = new double[4][600];
        for (int i = 0; i < rows[0].length; i++) {
            rows[0][i] = (i % 10 == 0 ? 8 : 2) * random.nextGaussian();
            for (int k = 1; k < 3; k++) rows[k][i] = Math.exp(random.nextDouble(1, 9));
        }
        assertLanes(family, rows, relative, absolute);
    }

    @Test
    void theSeriesKeepTheirBoundWhereTheyEnd() {
        double[][] rows = new double[4][82];
        for (int i = 0; i < rows[0].length; i++) {
            double variance = 0.9999 * Truncation.LONG.mostVariance();
            double skew = 0.999 * ((i >> 1) - 20) / 20;
            rows[0][i] = (i % 2 - 0.5) * 1.9999 * Truncation.LONG.reach() / Math.sqrt(variance);
            rows[1][i] = 2 / (variance * (1 + skew));
            rows[2][i] = 2 / (variance * (1 - skew));
        }
        assertLanes(QuantileFamily.LOGIT_BETA, rows, 0, 4e-13);
        for (int i = 0; i < rows[0].length; i++) {
            rows[1][i] = Math.pow(1.1, i >> 1) / Truncation.SHORT.mostVariance();
            rows[0][i] = (i % 2 - 0.5) * 1.9999 * Truncation.SHORT.reach() * Math.sqrt(rows[1][i]);
        }
        assertLanes(QuantileFamily.LOG_GAMMA, rows, 0, 4e-13);
        assertLanes(QuantileFamily.GAMMA, rows, 4e-13, 0);
    }

    /** From mpmath, with 40 digits. */
    @ParameterizedTest
    @CsvSource({
        "GAMMA, -3.5, 64, 0, 39.675430205122744",
        "GAMMA, 3.5, 64, 0, 95.80445415419143",
        "GAMMA, 0.3, 251, 0, 255.44600068673824",
        "GAMMA, -30, 10000.0, 0, 7291.918899873165",
        "LOGIT_BETA, -3.3, 50, 50, -0.6676872395751214",
        "LOGIT_BETA, 3.3, 26, 900, -2.958233497286746",
        "LOGIT_BETA, 1.2, 201, 301, -0.2953592907748481"
    })
    void largeShapesHaveTheirReferenceValues(QuantileFamily family, double z, double a, double b, double expected) {
        assertThat(quantiles.apply(Op.QUANTILE, family.code(), z, a, b, 0))
                .isCloseTo(expected, within(4e-13 * Math.max(1, Math.abs(expected))));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAMMA", "LOG_GAMMA", "LOGIT_BETA", "INVERSE_GAUSSIAN"})
    void impossibleShapesGiveNaN(QuantileFamily family) {
        double[][] rows = {{0, 0, 0, Double.NaN}, {-100, Double.NaN, -100, 100}, {100, 100, -100, 100}, new double[4]};
        assertThat(Arrays.stream(lanes(family, rows)).allMatch(Double::isNaN)).isTrue();
    }

    private double[] lanes(QuantileFamily family, double[][] rows) {
        double[] out = new double[rows[0].length];
        quantiles.apply(Op.QUANTILE, family.code(), out.length, rows[0], rows[1], rows[2], rows[3], out);
        return out;
    }

    private double[] assertLanes(QuantileFamily family, double[][] rows, double relative, double absolute) {
        double[] out = lanes(family, rows);
        for (int i = 0; i < out.length; i++) {
            double[] p = Lanes.column(rows, i);
            double exact = Objects.requireNonNull(family.law).quantile(p[0], p[1], p[2], p[3]);
            assertThat(out[i])
                    .as("%s at %s", family, Arrays.toString(p))
                    .isCloseTo(exact, within(absolute + relative * Math.abs(exact)))
                    .isEqualTo(quantiles.apply(Op.QUANTILE, family.code(), p[0], p[1], p[2], p[3]));
        }
        return out;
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
