package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Stan;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.reason.WarmupReason;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** The answers about NUTS. The reference values come from three million steps of a second implementation, in NumPy. */
class NutsAnswersTest {
    private static Posterior of(String logDensity, long budget) {
        return Posterior.of(Stan.model("parameters { real x; } model { target += " + logDensity + "; }"))
                .withBudget(budget);
    }

    @Test
    void aFixedStepOnANormalLawAgreesWithASecondImplementation() {
        SpaceConvergence chain = of("-x^2 / 2", 400_000).under(Samplers.nuts(0.9, 10));
        assertThat(chain.rate().bulkRate().orElseThrow()).isCloseTo(0.47, within(0.04));
        assertThat(chain.runLength(RunGoal.DEFAULT).slowest().orElseThrow().value())
                .isCloseTo(2.38, within(0.2));
        // W1 is 0.141 after four steps and 0.066 after five.
        SpaceBurnin burnin = chain.burnin(Start.at(3), Tolerance.DEFAULT);
        assertThat(burnin.stepsLower().orElseThrow()).isBetween(2L, 5L);
        assertThat(burnin.steps().orElseThrow()).isBetween(5L, 25L);
    }

    /** Under this mass a state that stays put changes by rounding, which must not count as a move. */
    @Test
    void stayingPutInAStiffTailRulesOutARate() {
        SpaceRate rate = of("-x^4 / 4", 200_000)
                .withMass(Mass.ofInverse(new double[] {0.7}))
                .under(Samplers.nuts(0.5, 10))
                .rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(rate.cause().is(SpaceRateReason.ACCEPTANCE_VANISHES_FAR_OUT)).isTrue();
    }

    /** The few states at which the warm-ups end are off by chance, which is no sign of bias. */
    @Test
    void theBurninCountsFromTheEndOfTheWarmup() {
        SpaceConvergence chain = of("-(x - 50)^2 / 18", 400_000).under(Samplers.nuts());
        SpaceBurnin burnin = chain.burnin(Start.at(-1000), Tolerance.DEFAULT);
        assertThat(burnin.steps().orElseThrow()).isBetween(1L, 20L);
        assertThat(burnin.stepsLower()).hasValue(0);
        assertThat(chain.warmup().orElseThrow().mass().inverse(0, 0)).isBetween(5.0, 14.0);
    }

    /** Half of Stan's starts fall toward a mode with no mass. */
    @Test
    void warmupsThatFailWithholdTheBurninAndQualifyTheRest() {
        SpaceConvergence chain = of("log_sum_exp(-200 * (x - 1)^2, -30 - 200 * (x + 1)^2)", 400_000)
                .under(Samplers.nuts());
        SpaceBurnin burnin = chain.burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().is(WarmupReason.WARMUPS_FAIL)).isTrue();
        assertThat(chain.sample(400).caveats()).anyMatch(note -> note.is(WarmupReason.WARMUPS_FAIL));
        assertThat(chain.profile(new double[] {1}).caveats()).anyMatch(note -> note.is(WarmupReason.WARMUPS_FAIL));
    }

    @Test
    void warmupsThatDoNotEndGiveNoFigure() {
        SpaceConvergence chain = of("-x^2 / 2", 1000).under(Samplers.adaptedNuts(8));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).steps()).isEmpty();
    }

    /** The kernel multiplies every difference by 0.8 or 0.8³, with equal chances. */
    @Test
    void aKernelWithoutAProposalGetsALowerEndOfW() {
        SpaceProfile.Point point = of("-x^2 / 2", 8_000_000)
                .under(new EverySamplerTest.Autoregression(0.8))
                .profile(new double[] {1})
                .points()
                .get(0);
        assertThat(point.wLower().orElseThrow()).isBetween(0.55, (0.8 + 0.512) / 2);
        assertThat(point.wUpper()).isEmpty();
    }
}
