package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

class UpdatesTest {
    private static Profile.Figures at(Convergence chain, double x) {
        return chain.profile(x).points().get(0).figures().orElseThrow();
    }

    /** Each mean is linear in x and each chain monotone, or else a closed form gives the rate. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = normal_rng(-0.9 * x, 1); | | 0.9
                    x = uniform_rng(0.9 * x - 1, 0.9 * x + 1); | | 0.9
                    x = normal_rng(0.999999 * x + 1000, 1); | | 0.999999
                    x = student_t_rng(3, 0.5 * x, 1); | | 0.5
                    x = x / 2 + bernoulli_rng(0.5); | | 0.5
                    x = binomial_rng(20, 0.1 + 0.8 * x) / 20.0; | 0,1 | 0.8
                    if (bernoulli_rng(0.9)) x = -x; else x = normal_rng(0, 1); | | 0.9
                    real y = normal_rng(0.9 * x, sqrt(0.19)); x = normal_rng(0.9 * y, sqrt(0.19)); | | 0.81
                    real y = normal_rng(0.9 * x, 1); x = normal_rng(0.9 * y, 0.001); | | 0.81
                    int k = binomial_rng(100, x); x = beta_rng(k + 1, 101 - k); | 0,1 | 0.980392156862745
                    int k = poisson_rng(x); x = gamma_rng(k + 2, 2); | 0,inf | 0.5
                    real mu = normal_rng(0, sqrt(x / 5)); x = inv_gamma_rng(2, (10 + 5 * mu^2) / 2); | 0,inf | 0.5
                    x = normal_rng(x > 0 ? 2 : -2, 1); | | 0.954499736103642
                    x = fmax(0, x + normal_rng(-0.5, 1)); | 0,inf | 0.882496902584595
                    """)
    void closedFormRates(String update, String support, double truth) {
        Rate rate = Chains.update(update, support).rate();
        assertThat(rate.rate().orElseThrow()).isBetween(truth, truth + 1e-3 * (1 - truth) + 1e-7);
        assertThat(rate.rateLower().orElseThrow()).isBetween(truth - 1e-3 * (1 - truth), truth + 1e-12);
        assertThat(rate.evidence()).isEqualTo(Evidence.NUMERICAL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = normal_rng(x, 1); | NO_INWARD_DRIFT
                    x = normal_rng(1.1 * x, 1); | NO_INWARD_DRIFT
                    x = normal_rng(-1.1 * x, 1); | UPDATE_OVERSHOOTS
                    x = normal_rng(x - x / (1 + x^2), 1); | INWARD_DRIFT_VANISHES
                    x = cauchy_rng(0.5 * x, 1); | NEXT_STATE_HAS_NO_MEAN
                    """)
    void noRate(String update, String code) {
        Rate rate = Chains.update(update, null).rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(rate.cause().code().name()).isEqualTo(code);
    }

    @Test
    void metropolisWrittenByHandIsTheRandomWalk() {
        Convergence written = Chains.update(
                "real y = normal_rng(x, 0.5); if (log(uniform_rng(0, 1)) < (x^2 - y^2) / 2) x = y;", null);
        Convergence named = Chains.of("normal(0, 1)", "rwm(0.5)");
        // Near 0 the ratio crosses 1 twice in quick succession.
        for (double x : new double[] {1e-7, 1e-5, 1e-4, 3e-3, 0.3, 5}) {
            assertThat(at(written, x).w()).isCloseTo(at(named, x).w(), within(1e-8));
            assertThat(at(written, x).rejection()).isCloseTo(at(named, x).rejection(), within(1e-8));
        }
        assertThat(written.rate().rate().orElseThrow()).isBetween(0.917664, 0.9177);
        assertThat(written.burnin(Start.at(10), Tolerance.of(0.01)).steps()).hasValue(115);
    }

    @Test
    void opposedFlowsCancelBeforeTheAbsoluteValue() {
        // The step is N(0.3 x, 1 + x² / 4), so W = E |0.3 + ξ ∂sd|, although E |∂T/∂x| = E |a| = 0.469 at every x.
        Convergence chain = Chains.update("real a = normal_rng(0.3, 0.5); x = normal_rng(a * x, 1);", null);
        for (double x : new double[] {0.01, 1, 10, 1000}) {
            double slope = x / 4 / Math.sqrt(1 + x * x / 4);
            double expected =
                    0.3 * (2 * ClosedFormsTest.cdf(0.3 / slope) - 1) + 2 * slope * ClosedFormsTest.pdf(0.3 / slope);
            assertThat(at(chain, x).w()).isCloseTo(expected, within(1e-7));
        }
    }

    @Test
    void aJumpThatTheChainLandsOnIsUndecided() {
        // From everywhere but 0 the step is the same, yet the two states mix at the rate 0.98.
        Rate rate =
                Chains.update("x = bernoulli_rng(x > 0 ? 0.99 : 0.01);", "0,1").rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(rate.cause()).isEqualTo(LineChainReason.ATOM_AT_DISCONTINUITY.of(0.0));
        assertThat(rate.curvature()).isEmpty();
    }

    @Test
    void aSliceSamplerFindsItsTarget() {
        Inspection law = Chains.update("real u = uniform_rng(0, exp(-x)); x = uniform_rng(0, -log(u));", "0,inf")
                .inspect();
        assertThat(law.mean().orElseThrow()).isCloseTo(1, within(1e-4));
        assertThat(law.sd().orElseThrow()).isCloseTo(1, within(1e-3));
    }

    @Test
    void threeDrawsGiveAnEstimateWhoseIntervalHoldsTheTruth() {
        Convergence chain = Chains.update("x = normal_rng(uniform_rng(0, 1) * beta_rng(2, 2) * x, 1);", null);
        Profile profile = chain.profile(0);
        Profile.Figures figures = profile.points().get(0).figures().orElseThrow();
        assertThat(profile.evidence()).isEqualTo(Evidence.ESTIMATED);
        assertThat(figures.w()).isCloseTo(0.25, within(figures.error()));
        assertThat(figures.error()).isBetween(1e-7, 0.01);
        assertThat(chain.withThreads(1).profile(0)).isEqualTo(profile);
        assertThat(chain.withSeed(1).profile(0)).isNotEqualTo(profile);
    }

    @Test
    void aTransitionInJavaIsAnalysedLikeItsFormula() {
        Rate rate = Convergence.of(Chain.of((x, normals) -> (x - Math.sin(x)) / 2 + normals[0], 1, Support.LINE))
                .rate();
        double written = Chains.update("x = normal_rng((x - sin(x)) / 2, 1);", null)
                .rate()
                .rate()
                .orElseThrow();
        assertThat(written).isBetween(0.254999, 0.262451);
        assertThat(rate.rate().orElseThrow()).isCloseTo(written, within(2e-3));
        assertThat(rate.caveats()).contains(LineChainReason.BLACK_BOX_TRANSITION.of());
    }

    @Test
    void aTransitionThatHidesAJumpGetsNoRate() {
        Rate rate = Convergence.of(Chain.of((x, normals) -> (x > 0.3 ? 2.3 : -1.7) + normals[0], 1, Support.LINE))
                .rate();
        // The true rate is 0.9545, and W is 0 on both sides of the jump.
        assertThat(rate.rate()).isEmpty();
        assertThat(rate.cause().code()).isEqualTo(LineRateReason.RATE_BELOW_LOWER_BOUND);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = gamma_rng(2, x); | | at x = -1
                    x = normal_rng(0.5 * x, 50 - x); | | sigma is -
                    x = normal_rng(0.5 * x, 1); | 0,inf | outside the support
                    real a = normal_rng(x, 1); real b = normal_rng(x, 1); x = (a > 0) + (b > 1); | | bernoulli_rng
                    """)
    void badUpdatesAreRefused(String update, String support, String cause) {
        assertThatThrownBy(() -> Chains.update(update, support).rate())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aChainOnTheIntegersHasNoModesBetweenThem() {
        assertThat(Chains.update("x = poisson_rng(0.5 * x + 1);", "0,inf")
                        .inspect()
                        .modes())
                .hasSizeGreaterThan(4)
                .allSatisfy(mode -> assertThat(mode.x()).isCloseTo(Math.rint(mode.x()), within(0.05)));
    }
}
