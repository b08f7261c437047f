package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.reason.LineRunReason;
import org.mixrate.result.Estimate;
import org.mixrate.result.Rate;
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
            x = normal_rng(0.6 * x, 0.8);                 | 1 / (x - 9)
            x = normal_rng(0.99 * x, sqrt(1 - 0.99^2));   | 1 / (x - 12)
            """)
    void aVarianceThatNoMeshShowsWithholdsEveryFigure(String chain, String of) {
        RunLength found = runLength(chain, of);
        assertThat(found.steps()).isEmpty();
        assertThat(found.mean()).isEmpty();
        assertThat(found.sd()).isEmpty();
        assertThat(found.cause().code()).isEqualTo(LineRunReason.VARIANCE_INTEGRAL_UNSETTLED);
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

    /** The stationary law is uniform, so the logit is logistic. */
    @Test
    void aStepThatIsRoundedOntoAnEndIsNoAtomThere() {
        RunLength found = Chains.update("int k = binomial_rng(2, x); x = beta_rng(k + 1, 3 - k);", "0,1")
                .runLength(Chains.observable("logit(x)"), 1);
        assertThat(found.sd().orElseThrow()).isCloseTo(Math.PI / Math.sqrt(3), within(1e-6));
    }

    @Test
    void aRareAtomAtAPoleLeavesNoVariance() {
        RunLength found = Chains.update("x = fmin(1, normal_rng(x / 2 - 6, 1));", "-inf,1")
                .runLength(Chains.observable("log1m(x)"), 1);
        assertThat(found.sd()).isEmpty();
    }

    /** The tail comes from a pole at a far score, waits behind two gates, or is there only near one state. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = x / 2 + normal_rng(0, 1) / normal_rng(9.1, 1);
            x = normal_rng(x / 2, 1); if (bernoulli_rng(1e-4) && bernoulli_rng(1e-4)) x += student_t_rng(1.5, 0, 1e-3);
            x = student_t_rng(1.5 + 20 * (x - 4)^2, x / 2, 1);
            """)
    void aHiddenHeavyTailLeavesNoVariance(String update) {
        assertThat(Chains.update(update, null).inspect().sd()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = normal_rng(x / 2, 10) + lognormal_rng(-6, 4.5);                  | lognormal_rng
            x = normal_rng(x / 2, 1) + (uniform_rng(0, 1) < 1e-8 ? 1e8 : 0);     | uniform_rng
            x = cauchy_rng(x / 2, 1);                                            | no mean
            """)
    void aMissingLawIsPutDownToItsDraw(String update, String cause) {
        assertThat(runLength(update, "x").reason()).contains(cause);
    }

    @Test
    void anEstimatedRateIsTheTopOfItsInterval() {
        Rate rate = Chains.update("x = uniform_rng(0.2, 0.6) * x + normal_rng(0, 1) + normal_rng(0, 0.3);", null)
                .rate();
        assertThat(rate.rate().orElseThrow())
                .isEqualTo(rate.interval().orElseThrow().upper())
                .isCloseTo(0.4, within(1e-3));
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
