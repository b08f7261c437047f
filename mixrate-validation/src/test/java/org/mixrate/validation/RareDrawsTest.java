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
import org.mixrate.chain.Update;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.line.update.UpdatePlan;
import org.mixrate.reason.UpdateReason;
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
    @Tag("slow")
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
    @Tag("slow")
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

    /** The sd of the next state from 0, by the importance sample that follows the rarest steps. */
    private static double sdOfStep(Update update) {
        return Math.sqrt(new UpdatePlan(update).tails().from(0).meanOfExp(y -> 2 * Math.log(Math.abs(y))));
    }

    private static Update read(String text) {
        return Formula.update(text.replace("N", "normal_rng(0, 1)"));
    }

    /**
     * A window adds its height squared times its probability, and E exp(2c (a + b)) is exp(4c²). No mesh reaches such
     * steps, so the sd of the chain is withheld.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            real z = N; x = 0.5 * x + z + (abs(z - 9) < 1e-3 ? 1e13 : 0); | 453.4
            real z = N; x = 0.5 * x + z + (abs(z - 20) < 0.4 ? 1e45 : 0); | 278.1
            real z = N; x = 0.5 * x + z + (abs(z - 5) < 1e-9 ? 1e10 : 0); | 545.3
            real a = N; x = 0.5 * x + a + 1e-35 * exp(6.5 * (a + N));     | 49.89
            """)
    void aRareStepIsMeasuredAtAnyScore(String text, double sd) {
        assertThat(sdOfStep(read(text))).isCloseTo(sd, withinPercentage(10));
    }

    @Test
    void aFarWindowWithholdsTheSdOnlyIfItMatters() {
        String text = "real z = N; x = 0.5 * x + z + (abs(z - 9) < 1e-3 ? HEIGHT : 0);";
        assertThat(update(text.replace("HEIGHT", "1e13")).inspect().sd()).isEmpty();
        assertThat(update(text.replace("HEIGHT", "1e3")).inspect().sd().orElseThrow())
                .isCloseTo(Math.sqrt(4.0 / 3), withinPercentage(1e-4));
    }

    /** E exp(c a b) is finite just when |c| < 1, and no moment of exp(a b c) is. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1e-12 * exp(0.7 * a * N)                           | false
            1e-12 * exp(-0.51 * a * N)                         | false
            1e-12 * exp(0.49 * a * N)                          | true
            lognormal_rng(0, 1) + 1e-40 * exp(0.1 * N * N * N) | false
            1e-12 * exp(0.1 * (N + N - N)^2)                   | false
            1e-12 * exp(0.08 * (N + N - N)^2)                  | true
            1e-9 / (N - 9)                                     | false
            (abs(a - 1) < 1e-4 ? student_t_rng(2, 0, 1) : 0)   | false
            exp(-1e6 * (N - 1)^2) * student_t_rng(2, 0, 1)     | false
            exp(-1e6 * (N - 1)^2) * student_t_rng(3, 0, 1)     | true
            1e-9 / sqrt(abs(a - 1.3))                          | false
            1e-9 / abs(a - 1.3)^0.3                            | true
            """)
    void aTailIsFoundHoweverSmallItsFactor(String term, boolean hasVariance) {
        UpdatePlan plan = new UpdatePlan(read("real a = N; x = 0.5 * x + a + " + term + ";"));
        assertThat(plan.tails().hasMoment(0, y -> y, 2)).isEqualTo(hasVariance);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (abs(a - 9 - 0.01 * x) < 1e-3 ? 1e13 : 0) | MOVING_NARROW_WINDOW
            1e6 * exp(-1e6 * ((a - 1)^2 + (N - 2)^2)) | JOINT_NARROW_WINDOW
            1e-9 / (a^2 + N^2)                        | JOINT_NARROW_WINDOW
            """)
    void aWindowThatCannotBeIntegratedIsNamed(String term, String code) {
        UpdatePlan plan = new UpdatePlan(read("real a = N; x = 0.5 * x + a + " + term + ";"));
        assertThat(plan.limitation().orElseThrow().code()).isEqualTo(UpdateReason.valueOf(code));
    }

    /** The first 70 draws add a variance of 70. Each draw then has only 32 points, so the estimate is rough. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1e5 * exp(-1e6 * (N - 1.2)^2) | 1560.1
            lognormal_rng(-46, 7)         | 21.76
            """)
    void theLastOfManyDrawsIsFollowedToo(String term, double sd) {
        String program = "parameters { real x; } update { x = 0.5 * x; for (i in 1:70) x += N; x += " + term + "; }";
        Update update =
                Stan.sweep(program.replace("N", "normal_rng(0, 1)")).onLine().orElseThrow();
        assertThat(sdOfStep(update)).isCloseTo(sd, withinPercentage(30));
    }
}
