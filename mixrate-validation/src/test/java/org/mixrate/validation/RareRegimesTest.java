package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sweep;
import org.mixrate.lang.Stan;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** Written updates with a regime that a typical run does not enter. Exact figures come from a discretised kernel. */
class RareRegimesTest {
    private static SpaceConvergence update(String statements) {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update { " + statements + " }"))
                .withBudget(8_000_000);
    }

    /** The box is entered once in 6 million steps and held for 100,000, so τ is above 3,000. The blocks show 1.9. */
    @Test
    void aStickyBoxAmongTheUsualStatesLeavesNoShortRunLength() {
        RunLength found = update("if (!(abs(a - 1) < 4e-4 && abs(b) < 1e-3) || bernoulli_rng(1e-5)) {"
                        + " a = normal_rng(0.3 * a, 1); b = normal_rng(0, 1); }")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.steps()).isEmpty();
        assertThat(found.cause().code()).isEqualTo(PilotReason.SPECIAL_START_STAYED_APART);
    }

    /** The pilot run sees the longer stay. It waits out the shorter, which the run length must then count. */
    @ParameterizedTest
    @CsvSource({"1e-5, true", "1e-4, false"})
    void soDoesOneUnderARandomScan(String leaving, boolean seenByPilot) {
        String free = "if (!(abs(a - 1) < 4e-4 && abs(b) < 1e-3) || bernoulli_rng(" + leaving + ")) ";
        RunLength found = update("if (bernoulli_rng(0.5)) { " + free + "a = normal_rng(0.3 * a, 1); } else { " + free
                        + "b = normal_rng(0, 1); }")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.cause().code())
                .isEqualTo(
                        seenByPilot
                                ? PilotReason.SPECIAL_START_STAYED_APART
                                : AutocorrelationReason.RARE_LONG_SOJOURNS);
    }

    /**
     * The centred sweep for eight schools with 3.2 times the effects. A variance near 0 has a mass of 10⁻⁵, and holds the chain for
     * hundreds of steps. Exact stationary starts give τ = 4.86 ± 0.09, of which the bulk makes 2.35.
     */
    @Test
    @Tag("slow")
    void theNeckOfAFunnelLeavesNoShortRunLength() {
        Sweep sweep = Stan.sweep("""
                transformed data { vector[8] y = 3.2 * [28, 8, -3, 7, -1, 1, 18, 12]'; vector[8] s = [15, 10, 16, 11, 9, 11, 10, 18]'; }
                parameters { real mu; real<lower=0> t2; vector[8] theta; }
                update {
                  for (j in 1:8) {
                    real v = 1 / (1 / t2 + 1 / s[j]^2);
                    theta[j] = normal_rng(v * (mu / t2 + y[j] / s[j]^2), sqrt(v));
                  }
                  mu = normal_rng(mean(theta), sqrt(t2 / 8));
                  t2 = inv_gamma_rng(4 + 1e-6, 1e-6 + dot_self(theta - mu) / 2);
                }
                """);
        Quantity logVariance = new Quantity("log(t2)", List.of("t2"), t2 -> Math.log(t2[0]));
        RunLength found = SpaceConvergence.of(sweep)
                .runLength(logVariance, RunGoal.DEFAULT)
                .longest();
        if (found.steps().isPresent()) assertThat(found.steps().getAsDouble()).isGreaterThan(1900);
        else
            assertThat(found.cause().is(AutocorrelationReason.RARE_LONG_SOJOURNS))
                    .isTrue();
    }

    /** Here it holds the chain for two steps, and τ is that of the autoregression: 1.3 / 0.7. */
    @Test
    void aBoxThatHoldsNoChainCostsNothing() {
        RunLength found = update("if (!(abs(a - 1) < 4e-4 && abs(b) < 1e-3) || bernoulli_rng(0.5)) {"
                        + " a = normal_rng(0.3 * a, 1); b = normal_rng(0, 1); }")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.autocorrelationTime().orElseThrow().value()).isCloseTo(13.0 / 7, within(0.1));
    }

    /** The true τ is 35, and the blocks show 1.9. */
    @Test
    void aRareStickyStateLeavesNoShortRunLength() {
        RunLength found = update("a = (a > 5 ? 0.999 : 0.3) * a + normal_rng(0, 1); b = normal_rng(0.5 * b, 1);")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.steps()).isEmpty();
        assertThat(found.cause().is(AutocorrelationReason.RARE_LONG_SOJOURNS)).isTrue();
    }

    /**
     * The regime shifts the mean of a by 1. With its chance m and its eigenvalue λ, τ is 1 + 2 m λ / (1 − λ) nearly:
     * 1.08 in each case, where the blocks show 1.
     */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "b = bernoulli_rng(b > 0.5 ? 0.99 : 4e-6); a = normal_rng(b, 1);",
                "if (bernoulli_rng(b == 0 ? 0.998 : 1.6e-7)) b = 0; else b = 2 * bernoulli_rng(0.5) - 1;"
                        + " a = normal_rng(b == 0 ? 1 : 0, 1);",
                "real p = b == 2 ? 0.998 : 1.6e-7; b = categorical_rng([0.4 * (1 - p), p, 0.6 * (1 - p)]');"
                        + " a = normal_rng(b == 2 ? 1 : 0, 1);"
            })
    void aRareRegimeIsCountedWhateverItsCode(String statements) {
        RunLength found = update(statements)
                .withBudget(40_000_000)
                .runLength(Quantity.named("a"), 0.01)
                .longest();
        assertThat(found.steps().orElseThrow()).isBetween(10_800.0, 14_000.0);
    }

    /** The regime has the mass 10⁻³, and shifts a by only 0.01. It adds 0.0002 to τ = 1. */
    @Test
    void aRareRegimeDoesNotCountForAFunctionThatIgnoresIt() {
        RunLength found = update("b = bernoulli_rng(b > 0.5 ? 0.999 : 1e-6); a = normal_rng(0.01 * b, 1);")
                .withBudget(40_000_000)
                .runLength(Quantity.named("a"), 0.01)
                .longest();
        assertThat(found.steps().orElseThrow()).isBetween(10_000.0, 11_500.0);
    }

    /** The true τ are 2.726 for the mean and 1.929 for the quantile at 0.99, where the blocks show 1.9 and 1.3. */
    @ParameterizedTest
    @CsvSource({"1, 0, 2.726", "2, 0, 2.726", "1, 0.99, 1.929", "2, 0.99, 1.929"})
    void staysThatARunSeldomMeetsAreCountedOrWithheld(long seed, double quantile, double time) {
        RunGoal goal = RunGoal.effectiveSize(10_000);
        RunLength found = update("a = (a > 4.5 ? 0.99 : 0.3) * a + normal_rng(0, 1); b = normal_rng(0.5 * b, 1);")
                .withSeed(seed)
                .runLength(Quantity.named("a"), quantile > 0 ? goal.ofQuantile(quantile) : goal)
                .longest();
        assertThat(found.steps().orElse(Double.POSITIVE_INFINITY)).isGreaterThan(10_000 * time);
    }

    /** The first factor returns to 0.5 at the rate 0.95 from any start. The second chain does diverge from a large b. */
    @Test
    void transientGrowthIsNoDivergence() {
        SpaceRate passing = update("a = normal_rng(0.5 + 0.95 * (a - 0.5), 0.03); b = a * b + normal_rng(0, 1);")
                .withBudget(2_000_000)
                .rate();
        assertThat(passing.verdict()).isNotEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(passing.rateLower().orElseThrow()).isLessThanOrEqualTo(0.95);
        SpaceRate lasting = update("a = normal_rng(0.5 * a, 1); b = (abs(b) > 5000 ? 3 : 0.5) * b + normal_rng(0, 1);")
                .withBudget(2_000_000)
                .rate();
        assertThat(lasting.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
    }

    /** Chains beyond 50 diverge, and their squares would overflow the fit. */
    @Test
    void aFewDivergingChainsLeaveNoRate() {
        SpaceRate rate = update("a = normal_rng(0.5 * a, 1); b = (abs(b) > 50 ? 3 : 0.5) * b + normal_rng(0, 1);")
                .withBudget(2_000_000)
                .rate();
        assertThat(rate.rate()).isEmpty();
    }

    /** The coordinate a is an autoregression with the factor 0.9. */
    @Test
    void outliersDoNotHideASlowCoordinate() {
        SpaceRate rate = update(
                        "a = 0.9 * a + normal_rng(0, 1); b = a + normal_rng(0, bernoulli_rng(1e-4) ? 1000 : 1);")
                .withSeed(1)
                .rate();
        assertThat(rate.bulkRate().orElseThrow()).isBetween(0.89, 0.91);
    }

    /** Kesten's indices: 0.8 · 1.3^α = 1 gives 0.85, and 0.8 · 1.13^α = 1 gives 1.83; 0.8 · 1.08^α = 1 gives 2.9. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | a = bernoulli_rng(a > 0.5 ? 0.8 : 1e-4); b = (a > 0.5 ? 1.3 : 0.5) * b + normal_rng(0, 1);
            1 | a = bernoulli_rng(a > 0.5 ? 0.8 : 1e-4); b = (a > 0.5 ? 1.13 : 0.5) * b + normal_rng(0, 1);
            2 | a = bernoulli_rng(a > 0.5 ? 0.8 : 1e-4); b = (a > 0.5 ? 1.08 : 0.5) * b + normal_rng(0, 1);
            1 | a = bernoulli_rng(a > 0.5 ? 0.8 : 1e-5); b = (a > 0.5 ? 1.13 : 0.9) * b + student_t_rng(3, 0, 1);
            1 | real p = a == 2 ? 0.8 : 1e-7; a = categorical_rng([0.4 * (1 - p), p, 0.6 * (1 - p)]'); b = (a == 2 ? 1.13 : 0.5) * b + normal_rng(0, 1);
            0 | a = normal_rng(0.98 * a, 0.028); b = (0.3 + a) * b + normal_rng(0, 1);
            """)
    void aSustainedRegimeTakesTheMomentsAboveItsIndex(int moments, String statements) {
        Sample.Summary b = update(statements).withSeed(1).sample(4000).summary().get(1);
        assertThat(Double.isNaN(b.mean()) ? 0 : Double.isNaN(b.sd()) ? 1 : 2).isEqualTo(moments);
    }

    /** The ARCH coordinate c reaches far farther than b, whose index is 1.54: 0.97 · 1.02^α = 1. */
    @Test
    void aHeavyCoordinateDoesNotHideTheRegimeOfAnother() {
        Sample sample = SpaceConvergence.of(Stan.sweep("""
                parameters { real a; real b; real c; }
                update {
                  a = bernoulli_rng(a > 0.5 ? 0.97 : 1e-5);
                  b = (a > 0.5 ? 1.02 : 0.5) * b + normal_rng(0, 1);
                  c = sqrt(1 + 0.6 * c^2) * normal_rng(0, 1);
                }
                """)).sample(4000);
        assertThat(sample.summary().get(1).sd()).isNaN();
        assertThat(sample.summary().get(2).sd()).isCloseTo(Math.sqrt(2.5), within(0.3));
    }

    /** The kernel of a, on a grid of 181 points, has the second eigenvalue 0.7320. */
    @Test
    void aMetropolisStepWithinASweepGetsAnUpperEnd() {
        SpaceRate rate = update("""
                        real y = normal_rng(a, 2);
                        if (log(uniform_rng(0, 1)) < normal_lpdf(y | 0.5 * b, 1) - normal_lpdf(a | 0.5 * b, 1)) a = y;
                        b = normal_rng(0.5 * a, 1);
                        """).rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.732, 0.85);
        assertThat(rate.bulkRate()).isPresent();
    }

    /** Chains stay above 8 at the rate 0.8163, the leading eigenvalue of the kernel there. */
    @Test
    void theLongestStaysInARemoteRegionSetTheRate() {
        SpaceRate rate = update("a = (a > 8 ? 0.95 : 0.3) * a + normal_rng(0, 1); b = normal_rng(0.3 * b, 1);")
                .withSeed(1)
                .rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.8163, 0.9);
    }
}
