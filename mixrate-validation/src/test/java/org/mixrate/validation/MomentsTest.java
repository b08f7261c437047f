package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLength;

/** A mean, an sd or a run length is given where the function has a variance, and nowhere else. */
class MomentsTest {
    private static RunLength runLength(String chain, String of) {
        String[] parts = chain.split(" under ", -1);
        Convergence convergence = parts.length == 2 ? Chains.of(parts[0], parts[1]) : Chains.update(chain, null);
        return convergence.runLength(Chains.observable(of), 1);
    }

    /** The two with exp(10 x) have the variance 7e26, from states near 20. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal(0, 1) under rwm(step=2.4)              | x + 1e-9 * exp(x^2 / 4)
            normal(0, 1) under rwm(step=2.4)              | x + exp(x^3 / 1e6)
            normal(0, 1) under rwm(step=2.4)              | x + 1e-30 * exp(10 * x)
            normal(0, 1) under rwm(step=2.4)              | x + 1e-9 / x
            normal(0, 1) under rwm(step=2.4)              | x + 1e-9 / sqrt(abs(x - 0.3))
            gamma(2, 1) under rwm(step=2)                 | x + 1e-9 / x
            lognormal(0, 0.5) under rwm(step=1)           | x + exp(x / 1e6)
            normal(0, 1) under ula(step=1)                | x + 1e-9 * exp(x^2 / 4.5)
            x = normal_rng(0.5 * x, sqrt(0.75));          | x + 1e-9 * exp(x^2 / 4)
            x = normal_rng(0.5 * x, sqrt(0.75));          | x + 1e-9 / x
            x = normal_rng(0.99 * x, sqrt(1 - 0.99^2));   | x + 1e-9 * exp(x^2 / 4)
            x = normal_rng(0.99 * x, sqrt(1 - 0.99^2));   | x + 1e-30 * exp(10 * x)
            """)
    void aVarianceThatNoMeshShowsWithholdsEveryFigure(String chain, String of) {
        RunLength found = runLength(chain, of);
        assertThat(found.steps()).isEmpty();
        assertThat(found.mean()).isEmpty();
        assertThat(found.sd()).isEmpty();
        assertThat(found.reason()).contains("variance");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal(0, 1) under rwm(step=2.4)              | x + 1e-9 * exp(x^2 / 5) | 1
            normal(0, 1) under rwm(step=2.4)              | log(abs(x))             | 1.110721
            normal(0, 1) under mala(step=1)               | exp(2 * x)              | 54.09584
            gamma(3, 1) under rwm(step=2)                 | 1 / x                   | 0.5
            x = normal_rng(0.9 * x, sqrt(0.19));          | x + 1e-9 * exp(x^2 / 5) | 1
            x = normal_rng(-0.9 * x, sqrt(0.19));         | exp(x)                  | 2.161197
            x = normal_rng(0.99 * x, sqrt(1 - 0.99^2));   | x^4                     | 9.797959
            """)
    void aFunctionThatGrowsFastOrHasAPoleMayStillHaveOne(String chain, String of, double sd) {
        RunLength found = runLength(chain, of);
        assertThat(found.steps()).isPresent();
        assertThat(found.sd().orElseThrow()).isCloseTo(sd, withinPercentage(0.01));
    }

    @Test
    void aStepMayLengthenTheStateIfTheNextShortensItMore() {
        assertThat(runLength("x = normal_rng(x > 0 ? -0.1 * x : -3 * x, 1);", "x")
                        .steps())
                .isPresent();
    }

    /** A random walk in a t(3) tail gives x a variance and an infinite τ. */
    @Test
    void growthThatWinsFarOutMakesTheTimeInfinite() {
        RunLength found = runLength("student_t(3, 0, 1) under rwm(step=2)", "atan(x) + 1e-12 * x");
        assertThat(found.sd()).isPresent();
        assertThat(found.steps()).isEmpty();
    }

    @Test
    void aStronglyAntitheticUpdateHasItsTimeWithinTheError() {
        Estimate time = runLength("x = -0.99 * x + exponential_rng(1);", "x")
                .autocorrelationTime()
                .orElseThrow();
        assertThat(time.value()).isCloseTo(0.01 / 1.99, within(time.error()));
    }

    /** E A = E A² = 0.64, so x and x² form a Jordan block. */
    @Test
    void theLowerBoundHoldsForADefectiveEigenvalue() {
        Convergence chain = Chains.update("x = (bernoulli_rng(0.9) ? 0.8 : -0.8) * x + normal_rng(1, 1);", null);
        assertThat(chain.rate().rateLower().orElseThrow()).isBetween(0.639, 0.64);
    }
}
