package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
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
        double n = Chains.update("x = normal_rng(-0.99 * x, sqrt(1 - 0.99^2));", null)
                .runLength(Observable.STATE, 0.01)
                .steps()
                .orElseThrow();
        double variance = (1 + a) / (1 - a) / n - 2 * a * (1 - Math.pow(a, n)) / (n * (1 - a) * n * (1 - a));
        assertThat(Math.sqrt(variance)).isBetween(0.007, 0.01);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    student_t(3, 0, 1); x; autocorrelation time does not settle
                    gamma(0.5, 1); x; autocorrelation time does not settle
                    cauchy(0, 1); x; variance of x does not settle
                    normal(0, 1); 1/x; does not settle
                    normal(0, 1); 0 * x + 3; constant
                    """)
    void whatIsInfiniteGetsNoFigure(String target, String observable, String reason) {
        RunLength length = Chains.of(target, "rwm(2)").runLength(Chains.observable(observable), 0.01);
        assertThat(length.steps()).isEmpty();
        assertThat(length.reason()).contains(reason);
    }

    @Test
    void anObservableThatIsNaNWhereTheChainGoesIsRefused() {
        assertThatThrownBy(() -> time(Chains.of("normal(0, 1)", "rwm(2)"), "log(x)"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("NaN at x = -");
    }
}
