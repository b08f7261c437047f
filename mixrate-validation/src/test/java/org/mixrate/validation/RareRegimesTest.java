package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Observable;
import org.mixrate.lang.Stan;
import org.mixrate.reason.AutocorrelationReason;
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

    /** The true τ is 35, and the blocks show 1.9. */
    @Test
    void aRareStickyStateLeavesNoShortRunLength() {
        RunLength found = update("a = (a > 5 ? 0.999 : 0.3) * a + normal_rng(0, 1); b = normal_rng(0.5 * b, 1);")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.steps()).isEmpty();
        assertThat(found.cause().is(AutocorrelationReason.RARE_LONG_SOJOURNS)).isTrue();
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
            0 | a = normal_rng(0.98 * a, 0.028); b = (0.3 + a) * b + normal_rng(0, 1);
            """)
    void aSustainedRegimeTakesTheMomentsAboveItsIndex(int moments, String statements) {
        Sample.Summary b = update(statements).withSeed(1).sample(4000).summary().get(1);
        assertThat(Double.isNaN(b.mean()) ? 0 : Double.isNaN(b.sd()) ? 1 : 2).isEqualTo(moments);
    }

    /** Two random walks with the same increments keep their distance until one alone refuses a move. */
    @Test
    void pairsThatDoNotContractGiveNoUpperEnd() {
        SpaceRate rate = update("""
                        real y = normal_rng(a, 2);
                        if (log(uniform_rng(0, 1)) < normal_lpdf(y | 0.5 * b, 1) - normal_lpdf(a | 0.5 * b, 1)) a = y;
                        b = normal_rng(0.5 * a, 1);
                        """).rate();
        assertThat(rate.rate()).isEmpty();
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
