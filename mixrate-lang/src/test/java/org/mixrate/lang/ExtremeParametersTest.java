package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Model;
import org.mixrate.chain.Target;

/** Values and two derivatives on the unconstrained scale, against mpmath, with parameters from e⁻⁷⁰⁰ to e⁷⁰⁰. */
class ExtremeParametersTest {
    /** Terms of the size 700 × a count of 17 cancel, and each is off by a few ulps. */
    private static final double TOLERANCE = 1e-11;
    /** Up to here no power of a parameter overflows, so plain doubles must give every figure. */
    private static final double PLAIN_RANGE = 38;
    /** These run loops. On the line they are the tape again, or a formula whose landmarks take seconds to find. */
    private static final Pattern EXPANSIONS =
            Pattern.compile("(.*gamma|chi_square|student_t|beta|poisson|.*binomial.*)_lc?cdf.*");

    /** The tape has no wider exponent, so far out it may overflow. It may not give a finite number that is wrong. */
    @Test
    void onTheTape() throws IOException {
        List<String> wrong = new ArrayList<>();
        cases().forEach((expression, rows) -> {
            Model.Evaluator evaluator = model(expression).evaluator(1);
            for (double[] row : rows) {
                Batch batch = Batch.of(evaluator, Batch.column(row[0]));
                double[][] second = new double[1][1];
                evaluator.hessianTimes(
                        1, Batch.column(row[0]), Batch.column(1), new double[1], new double[1][1], second);
                double[] found = {batch.logDensity()[0], batch.gradient()[0][0], second[0][0]};
                for (int order = 0; order < found.length; order++) {
                    if (Math.abs(row[0]) > PLAIN_RANGE && !Double.isFinite(found[order])) break;
                    compare(expression, row, order, found[order], wrong);
                }
            }
        });
        assertThat(wrong).isEmpty();
    }

    @Test
    void onTheLine() throws IOException {
        List<String> wrong = new ArrayList<>();
        cases().forEach((expression, rows) -> {
            if (EXPANSIONS.matcher(expression).matches()) return;
            Target.Evaluator evaluator =
                    model(expression).onLine().orElseThrow().evaluator();
            for (double[] row : rows) {
                Jet jet = Jet.of(evaluator, row[0]);
                compare(expression, row, 0, jet.value(), wrong);
                compare(expression, row, 1, jet.gradient(), wrong);
                compare(expression, row, 2, jet.hessian(), wrong);
            }
        });
        assertThat(wrong).isEmpty();
    }

    /** A loop's passes share what depends on the shape alone, and the slope must come back through that. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    neg_binomial_2_log_lpmf({17, 0, 22} | 3, exp(x)); poisson_log_lpmf({17, 0, 22} | 3)
                    neg_binomial_2_lpmf({17, 22} | [20, 9], exp(x)); poisson_lpmf({17, 22} | [20, 9])
                    neg_binomial_lpmf({17, 22} | exp(x), exp(x - 3)); poisson_log_lpmf({17, 22} | 3)
                    student_t_lpdf({1, 4} | exp(x), 2, 3); normal_lpdf({1, 4} | 2, 3)
                    beta_binomial_lpmf({3, 9} | 10, exp(x), 3 * exp(x)); binomial_lpmf({3, 9} | 10, 0.25)
                    dirichlet_multinomial_lpmf({3, 5} | exp(x) * [1, 3]'); binomial_lpmf(3 | 8, 0.25)
                    exp_mod_normal_lpdf({1, 4} | 2, 3, exp(x)); normal_lpdf({1, 4} | 2, 3)
                    """)
    void aHugeShapeGivesTheLimitingLaw(String law, String limit) {
        Model model = model(law + " - " + limit);
        for (double x : new double[] {60, 400, 700}) {
            Batch batch = Batch.at(model, x);
            assertThat(new double[] {batch.logDensity()[0], batch.gradient()[0][0]})
                    .as("the tape at %s", x)
                    .containsExactly(new double[2], within(TOLERANCE));
        }
        Target.Evaluator line = model.onLine().orElseThrow().evaluator();
        for (double x : new double[] {60, 720, 1e8, 9e15, 1e20, 1e300}) {
            Jet jet = Jet.of(line, x);
            assertThat(new double[] {jet.value(), jet.gradient(), jet.hessian()})
                    .as("the line at %s", x)
                    .containsExactly(new double[3], within(TOLERANCE));
        }
    }

    /** At the shape 1 it is log(βy) − ψ(1), and −ψ(1) is Euler's constant. */
    @ParameterizedTest
    @CsvSource({"gamma, 2", "inv_gamma, 0.5"})
    void theSlopeInAGammaShapeKeepsItsDigitsAtAHugeRate(String law, double y) {
        for (double logRate : new double[] {5, 9, 38, 50, 600}) {
            Batch batch = Batch.at(model("%s_lpdf(%s | exp(x), exp(%s))".formatted(law, y, logRate)), 0);
            assertThat(batch.gradient()[0][0]).isCloseTo(logRate + Math.log(2) + 0.5772156649015329, within(TOLERANCE));
        }
    }

    @Test
    void aNormalIntervalIsTheSameInBothTails() {
        String mass = "log_diff_exp(std_normal_lcdf(x + 1), std_normal_lcdf(x - 1))";
        assertThat(Jet.of(mass, 50).value()).isCloseTo(Jet.of(mass, -50).value(), within(1200 * TOLERANCE));
        assertThat(Jet.of(mass, 50).gradient()).isCloseTo(-Jet.of(mass, -50).gradient(), within(50 * TOLERANCE));
    }

    /** With the parameter in a variable, as a declared bound gives it, a kernel cannot see through to x. */
    private static Model model(String expression) {
        return Stan.model("parameters { real x; } model { real p = exp(x); target += "
                + expression.replace("exp(x)", "p") + "; }");
    }

    /** A sampler sees a log density and its slope on the scale of 1, so below that the error is absolute. */
    private static void compare(String expression, double[] row, int order, double found, List<String> wrong) {
        double expected = row[1 + order];
        if (Math.abs(found - expected) <= TOLERANCE * Math.max(1, Math.abs(expected))) return;
        wrong.add("\n" + expression + " at " + row[0] + ": order " + order + " is " + found + ", not " + expected);
    }

    private static Map<String, List<double[]>> cases() throws IOException {
        Map<String, List<double[]>> cases = new LinkedHashMap<>();
        for (String row : ReferenceValuesTest.rows("extremes.csv")) {
            String[] cells = row.split("; ", -1);
            cases.computeIfAbsent(cells[0], key -> new ArrayList<>())
                    .add(Arrays.stream(cells, 1, cells.length)
                            .mapToDouble(Double::parseDouble)
                            .toArray());
        }
        assertThat(cases).isNotEmpty();
        return cases;
    }
}
