package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Model;

/** Linear Gaussian terms cost the same however many they are, and keep their value. */
class SufficientStatisticsTest {
    private static final int N = 2000;
    private static final String HEAD = """
            data { vector[2000] x; vector[2000] y; }
            transformed data {
              int N = 2000;
              matrix[N, 3] X = append_col(x, append_col(sin(x), 2 * x));
              vector[N] w = exp(cos(x));
              array[N] int g;
              for (n in 1:N) g[n] = n % 3 + 1;
            }
            parameters { real a; vector[3] b; vector<lower=0>[3] s; }
            """;

    private static Model model(String statements, double[] x, double[] y) {
        String data = "{\"x\": " + Arrays.toString(x) + ", \"y\": " + Arrays.toString(y) + "}";
        return Stan.model(HEAD + "model { " + statements + " }", data);
    }

    private static double[] noise(int seed, double centre) {
        Random random = new Random(seed);
        double[] values = new double[N];
        Arrays.setAll(values, i -> centre + random.nextGaussian());
        return values;
    }

    /** The second method is the same program with sinh(asinh(·)) round each mean, which hides that it is linear. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            target += normal_lpdf(y | MEAN, s[1]);                       @ a + X * b
            y ~ normal(MEAN, w);                                         @ a + b[g] + b[1] * x / 3 - 1
            y ~ normal(MEAN, s[1] * w);                                  @ X * b
            target += normal_lpdf(y | MEAN, s[g] ./ sqrt(w));            @ a + b[1] * x
            y ~ normal(MEAN, s[1] * round(50 * w));                      @ a + b[1] * x
            for (n in 1:N) target += w[n] * normal_lpdf(y[n] | MEAN, w[n] * s[2]); @ a + X[n] * b
            vector[N] sd = w * s[3]; y ~ normal(MEAN, sd);                @ a + X * b
            y ~ normal(MEAN, s[g]);                                      @ b[g] + exp(a) * x
            exp(y) ~ lognormal(MEAN, sqrt(s[2]));                        @ X[:, 1:2] * (b[1:2] * a)
            vector[N] r = y - MEAN; r ~ normal(0, s[1]);                 @ a + b[2] * x
            for (n in 1:N) target += w[n] * normal_lpdf(y[n] | MEAN, s[1]); @ a + X[n] * b
            for (n in 1:N) target += x[n] * s[1] * square(y[n] - MEAN);  @ (a + b[3] * w[n])
            """)
    void theTargetIsTheSameAtAFractionOfTheCost(String statements, String mean) {
        double[] x = noise(1, 2);
        double[] y = noise(2, 1);
        Model linear = model(statements.replace("MEAN", "(" + mean + ")"), x, y);
        Model hidden = model(statements.replace("MEAN", "sinh(asinh(" + mean + "))"), x, y);
        assertThat(linear.cost()).isLessThan(N);
        assertThat(hidden.cost()).isGreaterThan(N);
        double[] point = new Random(3).doubles(linear.dimension(), -1, 1).toArray();
        Batch reduced = Batch.at(linear, point);
        Batch whole = Batch.at(hidden, point);
        assertThat(reduced.logDensity()).containsExactly(whole.logDensity(), within(1e-8));
        assertThat(Batch.lane(reduced.gradient(), 0)).containsExactly(Batch.lane(whole.gradient(), 0), within(1e-8));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 3e3, 1e6, 1e12})
    void aMeanThatDwarfsTheSpreadLosesNoDigits(double centre) {
        double[] y = noise(4, centre);
        double a = centre + 0.25;
        BigDecimal sum = BigDecimal.ZERO;
        for (double value : y) sum = sum.add(new BigDecimal(value).subtract(new BigDecimal(a)));
        Batch batch = Batch.at(model("y ~ normal(a, 1);", y, y), a, 0, 0, 0, 0, 0, 0);
        assertThat(batch.gradient()[0][0]).isCloseTo(sum.doubleValue(), within(1e-7));
    }

    /** The far tail of a radial basis function is such a predictor. */
    @ParameterizedTest
    @ValueSource(doubles = {2.5e-162, 1e-160, 1e-200, Double.MIN_VALUE})
    void aPredictorWhoseSquareUnderflowsLeavesItsRowsWeightAlone(double tiny) {
        double[] x = noise(8, 0);
        double[] y = noise(9, 1);
        Arrays.fill(x, 0, 3, tiny);
        double slope = 0;
        for (int n = 0; n < N; n++) slope += y[n] - 3 - 2 * x[n];
        Model model = model("y ~ normal(a * x + b[1] + b[2], 1);", x, y);
        assertThat(model.cost()).isLessThan(N);
        assertThat(Batch.at(model, 2, 1, 2, 0, 0, 0, 0).gradient()[1][0]).isCloseTo(slope, within(1e-8));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e161, 1e-161})
    void aScaleWhoseSquareIsOutOfRangeKeepsTheLikelihood(double unit) {
        double[] y = noise(10, 1);
        double slope = Arrays.stream(y).sum() - 3 * N;
        double[] units = new double[N];
        Arrays.fill(units, unit);
        Arrays.setAll(y, n -> y[n] * unit);
        Batch batch = Batch.at(model("y ~ normal(a * x, x);", units, y), 3, 0, 0, 0, 0, 0, 0);
        assertThat(batch.gradient()[0][0]).isCloseTo(slope, within(1e-8));
    }

    @Test
    void aWeightedScaleMustStillBePositive() {
        double[] x = noise(11, 0);
        Model model = model("y ~ normal(b[1], a * w);", x, x);
        assertThat(model.cost()).isLessThan(N);
        assertThat(Batch.at(model, -1, 0, 0, 0, 0, 0, 0).logDensity()).containsExactly(Double.NEGATIVE_INFINITY);
        assertThat(Batch.at(model("y ~ normal(b[1], s[1] * x);", x, x), new double[7])
                        .logDensity())
                .containsExactly(Double.NEGATIVE_INFINITY);
    }

    /** The posterior is then improper, which rounding must not hide. */
    @Test
    void aPerfectFitKeepsAResidualOfExactlyZero() {
        double[] x = noise(5, 0);
        Model model = model("target += -square((y - a * x) / s[1]);", x, x);
        assertThat(Batch.at(model, 1, 0, 0, 0, -100, 0, 0).logDensity()).containsExactly(-100);
    }

    @Test
    void aDirectionThatTheDataCannotSeeStaysFlat() {
        Model model = model("y ~ normal(a + b[1], 1);", noise(6, 0), noise(7, 1));
        assertThat(model.cost()).isLessThan(N);
        double near = Batch.at(model, 0, 0, 0, 0, 0, 0, 0).logDensity()[0];
        assertThat(Batch.at(model, 0x1p60, -0x1p60, 0, 0, 0, 0, 0).logDensity()[0])
                .isCloseTo(near, within(1e-8));
    }
}
