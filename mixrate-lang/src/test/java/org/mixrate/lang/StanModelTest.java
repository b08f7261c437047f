package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Model;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Target;

class StanModelTest {
    private static final String DATA = "data { int N; vector[N] y; array[N] int z; } ";

    @Test
    void namesAndValuesAreInCmdStansOrder() {
        Model model = Stan.model("""
                parameters { array[2] vector[2] a; matrix<lower=0>[2, 2] m; simplex[2] s; }
                transformed parameters { real t = a[1, 2] + 10; real fixed = 7; }""");
        assertThat(String.join(" ", model.coordinates()))
                .isEqualTo("a[1,1] a[1,2] a[2,1] a[2,2] m[1,1] m[2,1] m[1,2] m[2,2] s[1]");
        assertThat(String.join(" ", model.outputs()))
                .isEqualTo("a[1,1] a[2,1] a[1,2] a[2,2] m[1,1] m[2,1] m[1,2] m[2,2] s[1] s[2] t fixed");
        double[][] outputs = new double[12][1];
        model.evaluator(1).constrain(1, Batch.column(1, 2, 3, 4, 0, Math.log(2), 0, 0, 0), outputs);
        assertThat(Batch.lane(outputs, 0))
                .containsExactly(new double[] {1, 3, 2, 4, 1, 2, 1, 1, 0.5, 0.5, 12, 7}, within(1e-15));
        assertThat(Formula.function("m[2, 1] * t + (a[1,1] > 1/2)", model.outputs())
                        .applyAsDouble(Batch.lane(outputs, 0)))
                .isCloseTo(25, within(1e-13));
        assertThatThrownBy(() -> Formula.function("s[3]", model.outputs()))
                .hasMessageContainingAll("unknown name 's[3]'", "s[2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            model { 0 ~ normal(0, x); }                       @ normal needs sigma > 0
            model { x ~ exponential(1); }                     @ exponential needs y >= 0
            model { x ~ normal(0, 1) T[0, ]; }                @ the variate lies below its truncation
            model { if (x < 0) reject("negative"); }          @ the program calls reject: negative
            model { target += log(x); }                       @ a term of the log density is not a number (NaN)
            transformed parameters { real<lower=0> y = x; }   @ y must be at least 0
            """)
    void aRejectionMarksItsLaneAlone(String block, String cause) {
        Model model = Stan.model("parameters { real x; }\n" + block);
        double[] logDensity = Batch.of(model, new double[][] {{1, -1, 2}}).logDensity();
        assertThat(new double[] {logDensity[0], logDensity[2]}).doesNotContain(Double.NaN, Double.NEGATIVE_INFINITY);
        assertThat(logDensity[1] > Double.NEGATIVE_INFINITY).isFalse();
        assertThat(model.evaluator(1).fault(new double[] {-1})).contains(cause + " (line 2 of the program)");
        assertThat(model.evaluator(1).fault(new double[] {1})).isEmpty();
    }

    /** Each row is a model block, and its slope at x = 2. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            int n = 4; for (i in 1:n) { n -= 1; target += x; }                        @ 2
            real jacobian = x; jacobian += x; target += jacobian;                     @ 2
            real old[2] = {x, 3}; target += old[1] * old[2];                          @ 3
            target += abs(x - 2) + fmax(2, x) + fmin(not_a_number(), x);              @ 2
            real y = x; while (y < 1000) y += 1; target += y;                         @ 1
            target += reduce_sum(part_lupdf, {1.0, 5.0}, 1, x);                       @ 2
            target += gamma_p(1, x) + gamma_q(1, x) / 2 - exp(-2) / 2 * x;            @ 0
            target += inc_beta(2, 1, x / 4) + student_t_lcdf(x | 1, 2, 1) * pi();     @ 2.25
            0 ~ normal(0, x) T[negative_infinity(), ];                                @ -0.5
            target += double_exponential_lcdf(x | 2, 1);                              @ 1
            target += gp_exponential_cov({x, 3}, 1, 1) * e();                         @ 2
            """)
    void cornersOfTheLanguage(String body, double slope) {
        Model model = Stan.model("functions { real part_lpdf(array[] real y, int from, int to, real mu) {"
                + " return (to - from) * normal_lupdf(y | mu, 1); } } parameters { real x; } model { " + body + " }");
        assertThat(Batch.at(model, 2).gradient()[0][0]).isCloseTo(slope, within(1e-12));
    }

    /** The loops of a program are not those of a formula, so each checks the other, over many scales. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "lgamma(x)",
                "digamma(x)",
                "lbeta(x, 2.5)",
                "lbeta(x, x / 3)",
                "log1p_exp(x)",
                "log1p_exp(-x)",
                "inv_logit(-x)",
                "log_sum_exp(x, 1 / x)",
                "lgamma(0.3 - x)"
            })
    void functionsAgreeWithFormulas(String formula) {
        Model model = Stan.model("parameters { real x; } model { target += " + formula + "; }");
        double[] x =
                new SplittableRandom(1).doubles(300, -12, 12).map(Math::exp).toArray();
        assertSame(Model.asTarget(model), Formula.logDensity(formula), x, 2e-11);
    }

    @Test
    void aHundredThousandObservationsFit() {
        int n = 100_000;
        String json = json(n);
        Model regression = Stan.model(
                DATA + "parameters { real a, b; } model { for (n in 1:N) z[n] ~ bernoulli_logit(a + b * y[n]); }",
                json);
        Model recursion = Stan.model(DATA + """
                parameters { real a; }
                model { real level = 0; for (n in 1:N) { level = a * level + 1; y[n] ~ normal(level, 1); } }""", json);
        assertThat(regression.lanes()).isEqualTo(512);
        assertThat(recursion.lanes()).isBetween(2, 32);
        double[] y = observations(n);
        double slope = 0;
        double tilt = 0;
        for (int i = 0; i < n; i++) {
            slope += (i % 2 - 0.5) * y[i];
            if (i > 0) tilt += y[i] - 1;
        }
        assertThat(Batch.at(regression, 0, 0).gradient()[1][0]).isCloseTo(slope, within(1e-8));
        assertThat(Batch.at(recursion, 0).gradient()[0][0]).isCloseTo(tilt, within(1e-8));
    }

    @Test
    void whatIsCompiledDoesNotGrowWithTheData() {
        String program = DATA
                + "parameters { real a; real<lower=0> s; } model { for (n in 1:N) y[n] ~ student_t(3, a * z[n], s); }";
        List<Integer> nodes = List.of(20, 2000).stream()
                .map(n -> (StanModel) Stan.model(program, json(n)))
                .map(model ->
                        model.cost() > 0 ? model.program.recording(0).graph().size() : -1)
                .toList();
        assertThat(nodes.get(1)).isPositive().isEqualTo(nodes.get(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parameters { real m; } model { y ~ normal(m, 2); }",
                "parameters { real<lower=0> s; } model { y ~ normal(1, s); }",
                "parameters { real m; } model { y ~ normal(m, exp(m / 9)); target += -dot_self(y - m) / 7 + dot_self(y .* y * m) / 9999; }",
                "parameters { real m; } model { y ~ cauchy(m, 1); }",
                "parameters { real b; } transformed parameters { vector[N] p = inv_logit(b * y); } model { z ~ bernoulli(p); }",
                "parameters { real<lower=0, upper=1> t; } model { for (v in y) target += log_mix(t, normal_lpdf(v | 0, 1), normal_lpdf(v | 1, 2)); }"
            })
    void oneParameterWithManyObservationsHasFewLandmarks(String blocks) {
        Model model = Stan.model(DATA + blocks, json(2000));
        Target target = model.onLine().orElseThrow();
        assertSame(target, Model.asTarget(model), new double[] {-1.5, -0.2, 0.4, 2}, 1e-11);
        var landmarks = target.landmarks().orElseThrow();
        assertThat(landmarks.complete()).isTrue();
        assertThat(landmarks.breaks()).isEmpty();
        assertThat(landmarks.centres()).hasSizeBetween(1, 6);
        assertThat(landmarks.centres())
                .anyMatch(x -> Math.abs(Batch.at(model, x).gradient()[0][0]) < 1e-7);
    }

    @Test
    void aNarrowModeAndAKinkAmongManyTermsAreFound() {
        Model model = Stan.model(DATA + """
                parameters { real m; }
                model { y ~ cauchy(m, 1); target += 5 * exp(-square((m - 1.3) / 1e-6)) - abs(m - 0.25); }""", json(2000));
        var landmarks = model.onLine().orElseThrow().landmarks().orElseThrow();
        assertThat(landmarks.centres()).anyMatch(x -> Math.abs(x - 1.3) < 1e-7);
        assertThat(landmarks.breaks()).containsExactly(0.25);
    }

    @Test
    void theLineKeepsTheTailsThatATransformRoundsAway() {
        Model coin = Stan.model("parameters { real<lower=0, upper=1> theta; } model { 3 ~ binomial(10, theta); }");
        double[] slope = new double[2];
        coin.onLine().orElseThrow().evaluator().evaluate(2, new double[] {-1e6, 50}, null, slope, null);
        assertThat(slope).containsExactly(new double[] {4, -8}, within(1e-12));
        Observable heads = Stan.observable(coin, "theta > 3/4");
        assertThat(heads.landmarks().breaks())
                .singleElement()
                .satisfies(x -> assertThat(x).isCloseTo(Math.log(3), within(1e-12)));
        assertThat(heads.function().applyAsDouble(2)).isEqualTo(1);
    }

    @Test
    void anOpenLoopOnTheLineIsABlackBox() {
        Target target = Stan.model(
                        "parameters { real x; } model { real y = x; while (y > 1) y -= 1; target += y - x^2; }")
                .onLine()
                .orElseThrow();
        double[] value = new double[1];
        target.evaluator().evaluate(1, new double[] {100.5}, value, null, null);
        assertThat(value[0]).isEqualTo(0.5 - 100.5 * 100.5);
        assertThat(target.landmarks()).isEmpty();
    }

    private static void assertSame(Target actual, Target expected, double[] x, double tolerance) {
        double[][] a = new double[3][x.length];
        double[][] b = new double[3][x.length];
        actual.evaluator().evaluate(x.length, x, a[0], a[1], a[2]);
        expected.evaluator().evaluate(x.length, x, b[0], b[1], b[2]);
        for (int order = 0; order < 3; order++) {
            for (int i = 0; i < x.length; i++) {
                assertThat(a[order][i])
                        .as("order %d at %s", order, x[i])
                        .isCloseTo(b[order][i], within(tolerance * (1 + Math.abs(b[order][i]))));
            }
        }
    }

    private static double[] observations(int n) {
        SplittableRandom random = new SplittableRandom(1);
        double[] y = new double[n];
        for (int i = 0; i < n; i++) y[i] = i % 2 + 2 * random.nextGaussian();
        return y;
    }

    private static String json(int n) {
        int[] z = new int[n];
        for (int i = 0; i < n; i++) z[i] = i % 2;
        return "{\"N\": " + n + ", \"y\": " + Arrays.toString(observations(n)) + ", \"z\": " + Arrays.toString(z) + "}";
    }
}
