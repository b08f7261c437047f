package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;

/** Steps that fail when they run. */
class FaultsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            x = normal_rng(0, x)                       @ -2 @ 19 @ normal needs sigma > 0, but sigma is -2
            x = normal_rng(0, x)                       @ 0  @ 19 @ sigma is 0
            x = normal_rng(0, sqrt(x))                 @ -2 @ 19 @ sigma is NaN
            x = uniform_rng(x, 1)                      @ 1  @ 20 @ beta > alpha
            x = poisson_rng(x)                         @ -1 @ 17 @ 'x = poisson_rng(x)' gives
            x = binomial_rng(x, 0.5)                   @ 2.5 @ 18 @ N is 2.5
            x = 1 + x; if (x > 3) x = -20; else x = 0; @ 5  @ 23 @ 'x = -20' moves x to -20, outside the support (-9, 9)
            real a = log(-x); real b = log(x); x = b;  @ -1 @ 19 @ 'real b = log(x)' computes a value that is not a number
            if (uniform_rng(0, 1) < sqrt(x)) x = 1;    @ -1 @ 1  @ not a number
            x = 1 / x                                  @ 0  @ 1  @ infinite
            """)
    void aFaultNamesTheStatementAndX(String text, String x, int column, String words) {
        Update update = Formula.update(text, new Support(-9, 9));
        double at = Double.parseDouble(x);
        assertThat(Step.of(update, at, -1, 1).landing()).isNaN();
        assertThat(Step.simulate(update, at, 1)).isNaN();
        for (boolean scoresOnly : new boolean[] {false, true}) {
            assertThat(update.evaluator()
                            .fault(at, new double[] {1}, scoresOnly)
                            .orElseThrow())
                    .contains("at x = " + x + ",", "(line 1, column " + column + ")", words, "--support");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            x = normal_rng(x^2, 1)                    @ 1e200 @ 1
            x = exp(exp(x)) - exp(exp(x) + 1)         @ 800   @ 1
            x = gamma_rng(exp(x), 1)                  @ 800   @ 1
            x = gamma_rng(exp(x), 1)                  @ -800  @ 1
            x = uniform_rng(x - 1, x + 1)             @ 1e30  @ 1
            x = log(1 - beta_rng(1, 0.5))             @ 0     @ 20
            x = normal_rng(0, 1 - beta_rng(1, 0.5))   @ 0     @ 20
            """)
    void overflowAndRoundingAreNoFault(String text, double x, double score) {
        Update update = Formula.update(text);
        assertThat(Double.isFinite(Step.of(update, x, -1, score, score).landing()))
                .isFalse();
        assertThat(Step.fault(update, x, score, score)).isEmpty();
    }

    @Test
    void theEndsBelongToTheSupport() {
        Update update = Formula.update("x = beta_rng(0.1, 0.1)", new Support(0, 1));
        assertThat(Step.simulate(update, 0.5, -30)).isZero();
        assertThat(Step.simulate(update, 0.5, 30)).isOne();
        assertThat(Step.fault(update, 0.5, 30)).isEmpty();
    }

    @Test
    void anImpossibleValueHasNoWeightAndNoFault() {
        Update update = Formula.update("int k = binomial_rng(3, x); x = beta_rng(k + 1, 4 - k);");
        Step step = Step.of(update, 0.5, 1, 4, 0);
        assertThat(step.logWeight()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(step.landing()).isFinite();
        assertThat(Step.fault(update, 0.5, 4, 0)).isEmpty();
    }

    @Test
    void aFailureMarksItsLaneAlone() {
        double[] x = {-1, 2};
        Formula.update("x = normal_rng(0, x)").evaluator().simulate(2, x, new double[][] {{1, 1}}, x);
        assertThat(x[0]).isNaN();
        assertThat(x[1]).isEqualTo(2);
    }
}
