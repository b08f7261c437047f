package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.reason.LineRunReason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLength;

/**
 * Figures on the line that depend on rare paths far out. For x′ = c ± A x with A ≥ 0, the distance from a far
 * start is the error in the mean, |x₀ − m| (E A)ⁿ.
 */
class StrayingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = 0.1 + x * (0.6 + 0.3 * square(normal_rng(0, 1))); | 1e4 | 110
            x = 1 + x * lognormal_rng(-0.2, 0.3);                 | 1e6 | 104
            x = 1 - x * lognormal_rng(-0.15, 0.4);                | 1e3 | 132
            """)
    void multiplicativeNoiseKeepsTheDecayOfTheMean(String update, double start, long truth) {
        Burnin burnin = Chains.update(update, null).burnin(Start.at(start), Tolerance.of(0.1));
        assertThat(burnin.steps().orElseThrow()).isBetween(truth, truth + 1);
    }

    @Test
    void aLawThatCannotBeFollowedLeavesTheBoundOfTheRate() {
        Convergence chain = Chains.update("x = 1 + x * uniform_rng(0, 1.8);", null);
        Burnin burnin = chain.burnin(Start.at(1e4), Tolerance.of(0.1));
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(LineRunReason.LAW_ESCAPES_MESH);
        assertThat(chain.bound(burnin).orElseThrow().stepsWithin(0.1)).isBetween(110.0, 112.0);
    }

    /**
     * The diffusion of variance 4 with this law, by finite differences, takes 1.771e7; the walk is slower by O(1 / x₀).
     */
    @Test
    void aWalkInAPowerTailWandersOutBeforeItReturns() {
        Burnin burnin = Chains.of("student_t(3, 0, 1)", "rwm(2)").burnin(Start.at(1500), Tolerance.of(0.1));
        assertThat((double) burnin.steps().orElseThrow())
                .isGreaterThan(1.771e7)
                .isCloseTo(1.771e7, withinPercentage(2));
    }

    private static RunLength runLength(Convergence chain) {
        return chain.runLength(Observable.STATE, 0.01);
    }

    /** For x′ = x / 2 + ε the steps are 4 Var ε / error². */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal_rng(0, 1) + 1e3 * bernoulli_rng(3e-6) | 160000
            student_t_rng(3, 0, 1)                       | 120000
            """)
    void rareLargeNoiseCountsInTheRunLength(String noise, double truth) {
        assertThat(runLength(Chains.update("x = x / 2 + " + noise + ";", null))
                        .steps()
                        .orElseThrow())
                .isBetween(0.9999 * truth, 1.01 * truth);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pareto_rng(1, 1.6)",
                "pareto_rng(1, 2)",
                "student_t_rng(2.2, 0, 1)",
                "normal_rng(0, 1) + 1e7 * bernoulli_rng(1e-6)",
                "normal_rng(0, 1) + 1e5 * bernoulli_rng(1e-10)"
            })
    @Tag("slow")
    void noiseWhoseVarianceIsInfiniteOrOutOfReachGivesNoRunLength(String noise) {
        Convergence chain = Chains.update("x = x / 2 + " + noise + ";", null);
        assertThat(runLength(chain).steps()).isEmpty();
        assertThat(chain.inspect().sd()).isEmpty();
    }

    @Test
    void aRareJumpCountsInTheMeanOrLeavesNoBurnin() {
        String update = "x = x / 2 + normal_rng(0, 1) + %s * bernoulli_rng(%s);";
        assertThat(Chains.update(update.formatted("1e3", "1e-5"), null)
                        .inspect()
                        .mean()
                        .orElseThrow())
                .isCloseTo(0.02, withinPercentage(1));
        assertThat(Chains.update(update.formatted("1e8", "1e-8"), null)
                        .burnin(Start.at(0), Tolerance.of(0.1))
                        .steps())
                .isEmpty();
    }

    /** On a t law, τ of x is finite only above 4 degrees of freedom, and just above it lies too far out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            student_t(3, 0, 1)                      | ula(0.5)
            student_t(4, 0, 1)                      | ula(0.5)
            student_t(4.2, 0, 1)                    | rwm(2)
            log_sum_exp(-x^2 / 2, -(x - 30)^2 / 2)  | rwm(2)
            """)
    void anAutocorrelationTimeOutOfReachIsWithheld(String target, String sampler) {
        RunLength length = runLength(Chains.of(target, sampler));
        assertThat(length.steps()).isEmpty();
        assertThat(length.autocorrelationTime()).isEmpty();
    }

    /** 39.21 is from a banded Poisson solve on grids cut ever farther out. */
    @Test
    void excursionsBeyondTheMeshAreInTheError() {
        Estimate time = runLength(Chains.of("student_t(5, 0, 1)", "ula(0.5)"))
                .autocorrelationTime()
                .orElseThrow();
        assertThat(time.value() + time.error()).isCloseTo(39.21, withinPercentage(0.1));
    }

    @Test
    void anIndependenceSamplerMakesNoExcursions() {
        assertThat(runLength(Chains.of("student_t(3, 0, 1)", "independence(cauchy(0, 1))"))
                        .steps())
                .isPresent();
    }

    @Test
    void aVeryNarrowStartIsAsGoodAsAPoint() {
        Convergence chain = Chains.of("normal(0, 1)", "rwm(2)");
        assertThat(chain.burnin(Formula.start("uniform(0, 1e-300)"), Tolerance.DEFAULT)
                        .steps())
                .isEqualTo(chain.burnin(Start.at(0), Tolerance.DEFAULT).steps());
    }
}
