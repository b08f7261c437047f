package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.result.Burnin;

/**
 * Burn-ins on the line that depend on paths far beyond the start. For x′ = c + A x with A ≥ 0, the distance from a far
 * start is the error in the mean, |x₀ − m| (E A)ⁿ.
 */
class StrayingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = 0.1 + x * (0.6 + 0.3 * square(normal_rng(0, 1))); | 1e4 | 110
            x = 1 + x * lognormal_rng(-0.2, 0.3);                 | 1e6 | 104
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
        assertThat(burnin.reason()).contains("strays");
        assertThat(chain.bound(burnin).orElseThrow().stepsWithin(0.1)).isBetween(110.0, 112.0);
    }

    /** The diffusion of variance 4 with this law, by finite differences, takes 1.771e7; the walk is slower by O(1 / x₀). */
    @Test
    void aWalkInAPowerTailWandersOutBeforeItReturns() {
        Burnin burnin = Chains.of("student_t(3, 0, 1)", "rwm(2)").burnin(Start.at(1500), Tolerance.of(0.1));
        assertThat((double) burnin.steps().orElseThrow())
                .isGreaterThan(1.771e7)
                .isCloseTo(1.771e7, withinPercentage(2));
    }

    @Test
    void aVeryNarrowStartIsAsGoodAsAPoint() {
        Convergence chain = Chains.of("normal(0, 1)", "rwm(2)");
        assertThat(chain.burnin(Formula.start("uniform(0, 1e-300)"), Tolerance.DEFAULT)
                        .steps())
                .isEqualTo(chain.burnin(Start.at(0), Tolerance.DEFAULT).steps());
    }
}
