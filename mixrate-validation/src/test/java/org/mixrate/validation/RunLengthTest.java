package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.reason.LineRunReason;
import org.mixrate.result.RunLength;

class RunLengthTest {
    private static double time(Convergence chain, String observable) {
        return chain.runLength(Chains.observable(observable), 1)
                .autocorrelationTime()
                .orElseThrow()
                .value();
    }

    /** From the Poisson equation on a grid (NumPy and SciPy). */
    @ParameterizedTest
    @CsvSource({"x, 4.39675543482, 43967.55", "x^2, 4.69110106502, 93822.02", "x > 1, 4.10172585495, 5475.14"})
    void referenceValues(String observable, double time, double steps) {
        RunLength length = Chains.of("normal(0, 1)", "rwm(2.4)").runLength(Chains.observable(observable), 0.01);
        assertThat(length.autocorrelationTime().orElseThrow().value()).isCloseTo(time, within(1e-4));
        assertThat(length.steps().orElseThrow()).isBetween(steps, steps + 3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.999, 0.5, -0.9})
    void anAutoregressionHasClosedForms(double a) {
        Convergence chain = Chains.update("x = normal_rng(" + a + " * x, " + Math.sqrt(1 - a * a) + ");", null);
        double ofSign = 1;
        double ofWave = 1;
        for (int lag = 1; lag < 50_000; lag++) {
            ofSign += 4 / Math.PI * Math.asin(Math.pow(a, lag));
            ofWave += 2 * Math.sinh(25 * Math.pow(a, lag)) / Math.sinh(25);
        }
        assertThat(time(chain, "x") * (1 - a) / (1 + a)).isCloseTo(1, within(1e-5));
        assertThat(time(chain, "x^2") * (1 - a * a) / (1 + a * a)).isCloseTo(1, within(1e-5));
        assertThat(time(chain, "x > 0") / ofSign).isCloseTo(1, within(1e-4));
        assertThat(time(chain, "sin(5 * x)") / ofWave).isCloseTo(1, within(1e-4));
    }

    @Test
    void aChainThatAlternatesSidesIsLimitedByTheEndsOfItsRun() {
        double a = -0.99;
        RunLength length = Chains.update("x = normal_rng(-0.99 * x, sqrt(1 - 0.99^2));", null)
                .runLength(Observable.STATE, 0.01);
        double n = length.steps().orElseThrow();
        double variance = (1 + a) / (1 - a) / n - 2 * a * (1 - Math.pow(a, n)) / (n * (1 - a) * n * (1 - a));
        assertThat(Math.sqrt(variance)).isBetween(0.007, 0.01);
        assertThat(length.standardError(n)).isBetween(Math.sqrt(variance), 0.01);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    student_t(3, 0, 1); x; POISSON_SOLUTION_UNSETTLED
                    gamma(0.5, 1); x; POISSON_SOLUTION_UNSETTLED
                    cauchy(0, 1); x; VARIANCE_INTEGRAL_UNSETTLED
                    normal(0, 1); 1/x; VARIANCE_INTEGRAL_UNSETTLED
                    normal(0, 1); 0 * x + 3; CONSTANT_ON_SUPPORT
                    """)
    void whatIsInfiniteGetsNoFigure(String target, String observable, LineRunReason code) {
        RunLength length = Chains.of(target, "rwm(2)").runLength(Chains.observable(observable), 0.01);
        assertThat(length.steps()).isEmpty();
        assertThat(length.cause().code()).isEqualTo(code);
    }

    /** From the transition matrices; the queue's chance of being empty is Spitzer's exp(−Σ Φ(−√n / 2) / n). */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = poisson_rng(0.5 * x + 2); | 0,inf | x <= 2 | 0.28084
                    x = poisson_rng(0.5 * x + 2); | 0,inf | x == 0 | 0.030774
                    x = binomial_rng(20, (x + 1) / 22); | 0,20 | x > 10 | 0.46522
                    x = binomial_rng(20, (x + 1) / 22); | 0,20 | x >= 10 | 0.53478
                    x = bernoulli_rng(0.2 + 0.5 * x); | 0,1 | x == 1 | 0.4
                    x = fmax(0, x + normal_rng(-0.5, 1)); | 0,inf | x == 0 | 0.52933
                    """)
    void anAtomOnAThresholdCountsOnItsOwnSide(String update, String support, String observable, double mean) {
        RunLength length = Chains.update(update, support).runLength(Chains.observable(observable), 0.01);
        assertThat(length.mean().orElseThrow()).isCloseTo(mean, within(1e-5));
    }

    /**
     * The first four variances are infinite. The last two lie too far out to compute; by their closed forms, a figure
     * would have to be at least 960,000 and 100,000 steps.
     */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = 0.5 * x + student_t_rng(2, 0, 1); | x
                    x = normal_rng(0, sqrt(1 + 1.2 * x^2)); | x
                    x = normal_rng(0, sqrt(1 + 0.7 * x^2)); | x^2
                    x = normal_rng(0.5 * x, 1); | exp(x^2 / 4)
                    x = normal_rng(0, sqrt(1 + 0.5 * x^2)); | x^2
                    x = normal_rng(0, sqrt(1 + 0.9 * x^2)); | x
                    """)
    void aHeavyComputedLawGetsNoRunLength(String update, String observable) {
        RunLength length = Chains.update(update, null).runLength(Chains.observable(observable), 0.01);
        assertThat(length.steps()).isEmpty();
        assertThat(length.cause().code()).isEqualTo(LineRunReason.VARIANCE_INTEGRAL_UNSETTLED);
    }

    @Test
    void aFastGrowingObservableOfALightLawHasItsLognormalMoments() {
        RunLength length =
                Chains.update("x = normal_rng(0.5 * x, 1);", null).runLength(Chains.observable("exp(x)"), 0.01);
        assertThat(length.sd().orElseThrow()).isCloseTo(Math.sqrt(Math.exp(8.0 / 3) - Math.exp(4.0 / 3)), within(1e-3));
    }

    @Test
    void anObservableThatIsNaNWhereTheChainGoesIsRefused() {
        assertThatThrownBy(() -> time(Chains.of("normal(0, 1)", "rwm(2)"), "log(x)"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("NaN at x = -");
    }
}
