package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;

/** Any text is refused, or else it can be evaluated. For a longer run, give -Dscale=100 and another -Dseed. */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("scale", 1);
    private static final String FUNCTION = "functions { real f(real u) { if (u > 1) return f(u - 1); return u; } }";
    private static final String PARAMETERS = "parameters { real a; vector[2] v; }";
    private static final String JSON = """
            {"N": 2, "k": [1, 0], "X": [[1, 0.2], [1e-3, -4]], "top": "Inf", "e": [], "note": {"a": [true, null]}}""";
    private static final String DATA = """
            data { int<lower=0> N; array[N] int<lower=0, upper=1> k; matrix[N, 2] X; real top; vector[0] e; }
            """;
    private static final String REGRESSION = DATA + """
            parameters { vector<upper=top>[2] b; } model { k ~ bernoulli_logit(X * b); }""";
    private static final List<String> MODELS = List.of(REGRESSION, DATA + """
            parameters { simplex[N] p; ordered[2] c; cholesky_factor_corr[2] L; real<offset=1, multiplier=2> m; }
            transformed parameters { cov_matrix[2] C = L * L'; }
            model { for (n in 1:N) X[n] ~ multi_normal(c, C); m ~ cauchy(0, p[1]) T[-5, ]; }""", DATA + """
            parameters { real<lower=0, upper=1> t; }
            model { for (y in k) if (t < 0.5) y ~ bernoulli(t); else target += log1m(t) * X[y + 1, 2]; }""");
    private static final List<String> CHAINS = List.of(DATA + """
            parameters { real mu; real<lower=0> v; }
            update { mu = normal_rng(mean(X[:, 1]), sqrt(v / N)); v = inv_gamma_rng(N, dot_self(X[1] - mu)); }""", DATA + """
            parameters { real z; }
            update { real y = normal_rng(z, 1); if (uniform_rng(0, 1) < exp(z - y)) z = y + categorical_rng([0.5, 0.5]'); }""");

    private final Babble babble = new Babble(new SplittableRandom(Long.getLong("seed", 1)));

    @Test
    void formulas() {
        List<String> seeds = List.of(
                "x > 0 && x < 2 ? log(exp(-x^2) + 0.5 * abs(x - 1)) : -1e3",
                "log_mix(0.3, gamma_lpdf(x | 2, 1), student_t_lpdf(x | 3, 0, 1)) - floor(x) / 2");
        fuzz(150, 10, b -> b.mutated(b.oneOf(seeds)), text -> Exercise.target(Formula.logDensity(text, Support.LINE)));
    }

    @Test
    void settings() {
        fuzz(200, 5, b -> b.mutated("hmc(step = 1 / 4, leapfrogs = 2 * 2)"), Formula::sampler);
        fuzz(200, 5, b -> b.mutated("hmc(leapfrogs = 5 + 1)"), Formula::samplerFamily);
        fuzz(200, 5, b -> b.mutated("independence(proposal = pareto(1 + 2, 3 / 4))"), Formula::sampler);
        fuzz(
                200,
                5,
                b -> b.mutated("uniform(-1 / 2, 3 * 4)"),
                text -> Formula.distribution(text).atScore(1));
        fuzz(200, 5, b -> b.mutated("gamma(1 + 2, 3 / 4)"), Formula::start);
        fuzz(200, 5, b -> b.mutated("[-inf, 2 * pi())"), Formula::support);
        fuzz(200, 5, b -> b.mutated("b[1] - b[2] > 0"), text -> Formula.function(text, List.of("b[1]", "b[2]")));
    }

    @Test
    void updates() {
        List<String> seeds = List.of(
                "real y = normal_rng(x, 1); if (log(uniform_rng(0, 1)) < (x^2 - y^2) / 2) x = y; else x *= 0.5;",
                "int k = binomial_rng(10, inv_logit(x)); for (i in 1:2) { x += k > i ? gamma_rng(k + 1, 2) : -abs(x); }");
        fuzz(400, 20, b -> b.mutated(b.oneOf(seeds)), text -> {
            Update update = Formula.update(text);
            Exercise.update(update);
            update.landmarks();
        });
    }

    @Test
    void mutatedPrograms() {
        fuzz(500, 10, b -> b.mutated(b.oneOf(MODELS)), text -> Exercise.model(Stan.model(text, JSON)));
        fuzz(400, 10, b -> b.mutated(b.oneOf(CHAINS)), text -> Exercise.sweep(Stan.sweep(text, JSON)));
    }

    @Test
    void data() {
        fuzz(400, 10, b -> b.mutated(JSON), json -> Exercise.model(Stan.model(REGRESSION, json)));
    }

    @Test
    void generatedModels() {
        String head = FUNCTION + Babble.DATA + PARAMETERS + "model {" + Babble.LOCALS;
        fuzz(
                600,
                50,
                b -> head + b.statement(b.oneOf(List.of(0, 0, 1, 2)), false) + " target += s * sum(w) + sum(M); }",
                text -> {
                    Model model = Stan.model(text);
                    Exercise.model(model);
                    slopesAreThoseOfTheDensity(model);
                });
    }

    /** A parameter goes down both arms and onto a tape, then into a formula; a number takes one arm at once. */
    @Test
    void aParameterActsAsTheNumberThatItHolds() {
        String body = "vector[2] v = [1.3 - a, 0.9 * a]';" + Babble.LOCALS + "%s target += s * sum(w) + sum(M); }";
        String head = FUNCTION + Babble.DATA + "parameters { real %s; } model {";
        // Under a condition on a parameter, ~ drops its constants.
        fuzz(300, 20, b -> b.statement(b.oneOf(List.of(0, 1, 2)), false).replace("~", "!"), statement -> {
            Model varying = Stan.model(head.formatted("a") + body.formatted(statement));
            for (double a : new double[] {0.37, 0.83}) {
                double density = Batch.at(varying, a).logDensity()[0];
                if (!Double.isFinite(density)) continue;
                Model fixed = Stan.model(head.formatted("z") + "real a = " + a + ";" + body.formatted(statement));
                Offset<Double> rounding = within(1e-9 * (1 + Math.abs(density)));
                assertThat(Batch.at(fixed, 0).logDensity()[0]).isCloseTo(density, rounding);
                if (varying.cost() > 300) continue;
                assertThat(Jet.of(varying.onLine().orElseThrow().evaluator(), a).value())
                        .isCloseTo(density, rounding);
            }
        });
    }

    @Test
    void generatedChains() {
        String head =
                FUNCTION + Babble.DATA + "parameters { real a; } update { vector[2] v = [a, 1 - a]';" + Babble.LOCALS;
        fuzz(
                200,
                10,
                b -> head + b.statement(b.oneOf(List.of(0, 1, 2)), true) + " a = s; }",
                text -> Exercise.sweep(Stan.sweep(text)));
    }

    /** Wherever differences at two widths agree, and so are to be trusted. */
    private static void slopesAreThoseOfTheDensity(Model model) {
        double[] point = Batch.lane(Exercise.points(model.dimension()), 0);
        double[] steps = {0, 1e-5, -1e-5, 3e-5, -3e-5};
        for (int k = 0; k < point.length; k++) {
            double[][] x = new double[point.length][steps.length];
            for (int i = 0; i < point.length; i++) {
                for (int lane = 0; lane < steps.length; lane++) x[i][lane] = point[i] + (i == k ? steps[lane] : 0);
            }
            Batch batch = Batch.of(model, x);
            double[] f = batch.logDensity();
            double slope = (f[1] - f[2]) / (2 * steps[1]);
            double tolerance = 1e-6 * (1 + Math.abs(slope) + Math.abs(f[0]));
            if (!(Math.abs(slope - (f[3] - f[4]) / (2 * steps[3])) < tolerance)) continue;
            assertThat(batch.gradient()[k][0]).isCloseTo(slope, within(10 * tolerance));
        }
    }

    private void fuzz(int trials, int leastRead, Function<Babble, String> writer, Consumer<String> reader) {
        int read = 0;
        for (int trial = 0; trial < trials * SCALE; trial++) {
            String text = writer.apply(babble);
            try {
                reader.accept(text);
                read++;
            } catch (InputException refusal) {
                assertThat(refusal).as(text).hasMessageContaining("line ");
            } catch (RuntimeException | AssertionError | StackOverflowError fault) {
                throw new AssertionError(text, fault);
            }
        }
        assertThat(read).isGreaterThan(leastRead);
    }
}
