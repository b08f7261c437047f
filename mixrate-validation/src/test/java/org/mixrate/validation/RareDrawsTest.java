package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Observable;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Verdict;

/** A rare event or a heavy tail of any one draw of an update is counted, or the figure is withheld. */
class RareDrawsTest {
    /** Each N is a standard normal draw of its own. */
    private static Convergence update(String text) {
        return Chains.update(text.replace("N", "normal_rng(0, 1)"), null);
    }

    /** The stationary variance is that of the noise over 0.75. Inspection uses one random rule, and so is rough. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            N + N + lognormal_rng(-1, 1.3)          | 5.2415
            N + N + 100 * fmax(0, N - 3)            | 4.0329
            N + N + 100 * exp(-1e6 * (N - 1.2)^2)   | 4.4326
            """)
    void theTailOfAThirdDrawCountsInTheSd(String noise, double variance) {
        Inspection law = update("x = 0.5 * x + " + noise + ";").inspect();
        assertThat(law.sd().orElseThrow()).isCloseTo(Math.sqrt(variance / 0.75), withinPercentage(3));
    }

    /** W is the mean of the factor. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lognormal_rng(-7, 3.2)                            | 0.152590
            (bernoulli_rng(1e-4) ? lognormal_rng(6, 2) : 0)   | 0.298096
            1e3 * bernoulli_rng(0.1 * exp(-1e6 * (N - 1)^2))  | 0.042888
            """)
    void theTailOfAFactorCountsInW(String factor, double mean) {
        Profile profile = update("x = (0.5 + " + factor + ") * x + 5 * N + N;").profile(0.01);
        assertThat(profile.points().get(0).figures().orElseThrow().w()).isCloseTo(0.5 + mean, withinPercentage(1));
    }

    @Test
    void aNarrowWindowOfTheOnlyDrawIsCounted() {
        RunLength found = update("real z = N; x = 0.5 * x + z + 1e3 * exp(-1e6 * (z - 1.2)^2);")
                .runLength(Observable.STATE, 1);
        assertThat(found.mean().orElseThrow()).isCloseTo(0.688372, withinPercentage(0.01));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = 0.5 * x + 10 * N + 10 * N + lognormal_rng(-6, 3.5);",
                "x = 0.5 * x + N + 1e-9 * student_t_rng(2, 0, 1);",
                "x = 0.5 * x + N + lognormal_rng(-60, 8);",
                "x = 0.5 * x + N + 1e12 * bernoulli_rng(1e-20);",
                "x = (0.5 + lognormal_rng(-60, 7.8)) * x + N;",
                "real z = N; x = 0.5 * x + z + 1e3 * exp(-1e6 * (z - x)^2);"
            })
    void aVarianceOutOfReachIsWithheld(String text) {
        assertThat(update(text).inspect().sd()).isEmpty();
    }

    /** The mean of the first factor is 2.1, and that of the second 0.69. */
    @ParameterizedTest
    @ValueSource(strings = {"lognormal_rng(-112, 15)", "1e-24 * exp(4 * poisson_rng(1))"})
    void aFactorOutOfReachLeavesTheRateUndecided(String factor) {
        Rate rate = update("x = (0.5 + " + factor + ") * x + N;").rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
    }

    /** The stationary mean is 100, so no constant is smaller. */
    @Test
    void aJumpOutOfReachCountsInTheConstant() {
        Convergence chain = update("x = 0.9 * x + N + 1e19 * bernoulli_rng(1e-18);");
        assertThat(chain.rate().certificate().orElseThrow().weight().constant(0))
                .isBetween(100.0, 300.0);
        assertThat(chain.inspect().mean()).isEmpty();
    }

    /** A walk with drift has a variance only if its step has a third moment. */
    @Test
    void aSlowReturnNeedsAnotherMoment() {
        String walk = "x = fmax(0, x + normal_rng(-0.3, 1) + 1e-9 * student_t_rng(2.5, 0, 1));";
        assertThat(Chains.update(walk, "0,inf").inspect().sd()).isEmpty();
    }
}
