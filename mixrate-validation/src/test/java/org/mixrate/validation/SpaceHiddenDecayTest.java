package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.mixrate.validation.Withheld.assertWithheld;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.MomentReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLength;
import org.mixrate.result.SpaceRate;

/** Chains in R^d whose slowest decay does not show in typical draws. The truths are closed forms. */
class SpaceHiddenDecayTest {
    /** ULA is stable here below the step 2, and multiplies a by 1 − step² / 2. */
    private static final Posterior NORMALS =
            Models.plain(Stan.model("parameters { real a; real b; } model { a ~ normal(0, 1); b ~ normal(0, 3); }"));

    private static SpaceConvergence update(String statements) {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update { " + statements + " }"));
    }

    private static SpaceConvergence besideFast(String statement) {
        return update("a = normal_rng(0.5 * a, 1); " + statement);
    }

    private static RunLength runLength(SpaceConvergence chain, String name) {
        return chain.runLength(new Quantity(name, List.of(name), x -> x[0]), 0.01)
                .longest();
    }

    @ParameterizedTest
    @ValueSource(doubles = {2, 2.01, 2.12, 2.3})
    void aDivergingUlaHasNoRateAndNoRunLength(double step) {
        SpaceConvergence chain = NORMALS.withBudget(20_000_000).under(Samplers.ula(step));
        assertWithheld(chain.rate(), PilotReason.UNADJUSTED_CHAINS_UNSETTLED, PilotReason.CHAINS_ESCAPED);
        assertWithheld(
                chain.runLength(Observable.STATE, 0.1).longest(),
                PilotReason.UNADJUSTED_CHAINS_UNSETTLED,
                PilotReason.CHAINS_ESCAPED);
    }

    @Test
    void ulaJustShortOfDivergingKeepsItsRate() {
        assertThat(NORMALS.under(Samplers.ula(1.99)).rate().rate().orElseThrow())
                .isCloseTo(1.99 * 1.99 / 2 - 1, within(0.001));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2})
    void tuningPicksAStableStep(long seed) {
        SamplerFamily ula = Formula.samplerFamily("ula");
        assertThat(NORMALS.withSeed(seed)
                        .tune(ula, new Objective.Rate())
                        .best()
                        .orElseThrow()
                        .step())
                .isBetween(1.6, 2.0);
    }

    /** For b′ = c + A b the mean's error is |b₀ − m| (E A)ⁿ. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b = 0.1 + b * (0.6 + 0.3 * square(normal_rng(0, 1))); | 0.9  | 110
            b = 1 + b * (bernoulli_rng(0.5) ? 1.4 : 0.2);         | 0.8  | 52
            b = 1 + b * (bernoulli_rng(0.5) ? 1.3 : 0);           | 0.65 | 27
            """)
    void rarePairsHoldTheDistanceUnderMultiplicativeNoise(String statement, double rate, long steps) {
        SpaceConvergence chain = besideFast(statement);
        SpaceRate found = chain.rate();
        assertThat(found.coupledRate().orElseThrow()).isCloseTo(rate, within(0.01));
        assertThat(found.rate().orElseThrow()).isGreaterThan(rate - 0.01);
        assertThat(rate)
                .isBetween(
                        found.interval().orElseThrow().lower(),
                        found.interval().orElseThrow().upper());
        assertThat(chain.burnin(Start.at(1e4), Tolerance.of(0.1)).steps().orElseThrow())
                .isBetween(steps, steps * 5 / 4);
    }

    /** The shock makes most of the variance, and every linear function still decays by 0.9. */
    @ParameterizedTest
    @ValueSource(longs = {4, 11})
    void aRareShockDoesNotLetTheSquareDominate(long seed) {
        SpaceConvergence chain = besideFast("b = normal_rng(0.9 * b, 1) + 1e4 * bernoulli_rng(1e-6);");
        assertThat(chain.withSeed(seed).withBudget(20_000_000).rate().bulkRate().orElseThrow())
                .isCloseTo(0.9, within(0.01));
    }

    @Test
    void splittingDoesNotDependOnTheThreads() {
        String statement = "b = 1 + b * (bernoulli_rng(0.5) ? 1.3 : 0);";
        assertThat(besideFast(statement).withThreads(1).burnin(Start.at(1e4), Tolerance.of(0.1)))
                .isEqualTo(besideFast(statement).withThreads(3).burnin(Start.at(1e4), Tolerance.of(0.1)));
    }

    /** A constant coordinate, an absorbed one, and a plane. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a = normal_rng(0.3 * a, 1); b = 0.99 * b;",
                "a = normal_rng(0.5 * a, 1); if (bernoulli_rng(0.01)) b = 0;",
                "real u = normal_rng(0.15 * (a + b), 1); real w = 0.495 * (a - b); a = u + w; b = u - w;"
            })
    void coupledChainsFindWhatNoCorrelationShows(String statements) {
        SpaceRate rate = update(statements).rate();
        assertThat(rate.rate().orElseThrow()).isCloseTo(0.99, within(0.003));
        assertThat(rate.interval().orElseThrow().upper()).isGreaterThanOrEqualTo(0.99);
    }

    /** The sign of a b decays at 0.99. */
    @Test
    @Tag("slow")
    void aSlowProductIsFoundWherePairsNeverMeet() {
        SpaceRate rate = update("real s = (a * b > 0 ? 1 : -1) * (bernoulli_rng(0.005) ? -1 : 1); a = normal_rng(0, 1);"
                        + " b = s * (a > 0 ? 1 : -1) * abs(normal_rng(0, 1));")
                .rate();
        assertWithheld(rate, SpaceRateReason.COUPLING_RATE_UNSETTLED, SpaceRateReason.COMMON_DRAWS_DO_NOT_CONTRACT);
        assertThat(rate.bulkRate().orElseThrow()).isCloseTo(0.99, within(0.001));
    }

    /** A step that is accepted by arithmetic gets common noise, so its pairs hardly close in. The walk's rate on the normal is 0.9177. */
    @Test
    @Tag("slow")
    void aWrittenMetropolisStepKeepsTheRateOfItsCorrelations() {
        SpaceRate rate = besideFast(
                        "real y = normal_rng(b, 0.5); real u = uniform_rng(0, 1); b += (log(u) < (b^2 - y^2) / 2) * (y - b);")
                .rate();
        assertThat(rate.bulkRate().orElseThrow()).isCloseTo(0.9177, within(0.004));
        assertWithheld(rate, SpaceRateReason.COMMON_DRAWS_DO_NOT_CONTRACT);
    }

    /** The mean decays at 0.7995, and all but one step in a thousand at 0.5. */
    @Test
    void aRareHugeFactorCountsInTheRateAndLeavesNoBurnin() {
        SpaceConvergence chain = besideFast("b = (bernoulli_rng(0.001) ? 300 : 0.5) * b + normal_rng(0, 1);");
        assertThat(chain.rate().rate().orElseThrow()).isGreaterThan(0.7995);
        assertWithheld(chain.burnin(Start.at(1000), Tolerance.of(0.5)), PairsReason.PAIR_DISTANCE_UNMEASURABLE);
    }

    @Test
    void aTailHeavierThanAnExponentialLeavesNoRate() {
        SpaceRate rate = Models.plain(
                        Stan.model("parameters { real a; real b; } model { target += -2 * (1 + a^2)^0.25 - b^2 / 2; }"))
                .under(Samplers.randomWalk(1.5))
                .rate();
        assertThat(rate.rate()).isEmpty();
        assertThat(rate.reason()).contains("tail of a", "more slowly than an exponential");
    }

    @Test
    void anUpdateThatIsExactAfterTwoStepsHasNoLowerBound() {
        assertThat(update("b = a; a = normal_rng(0, 1);").rate().rateLower()).hasValue(0);
    }

    @Test
    void cauchyNoiseLeavesNoDistance() {
        SpaceConvergence chain = besideFast("b = cauchy_rng(0.9 * b, 1);");
        assertWithheld(chain.burnin(Start.at(1), Tolerance.of(0.1)), PilotReason.TAIL_MAY_RULE_OUT_MOMENT);
        assertThat(chain.rate().reason()).contains("tail of b", "no mean");
        assertThat(chain.sample(4000).warnings()).anyMatch(warning -> warning.contains("no mean"));
    }

    @Test
    void onlyTheMeanWithoutAVarianceIsWithheld() {
        SpaceConvergence chain =
                besideFast("b = student_t_rng(1.8, 0.5 * b, 1);").withBudget(30_000_000);
        assertWithheld(runLength(chain, "b"), MomentReason.MOMENT_DIVERGES_IN_TAIL);
        assertThat(runLength(chain, "a").autocorrelationTime().orElseThrow().value())
                .isCloseTo(3, withinPercentage(6));
    }

    @Test
    void aRareWideComponentIsNoPowerTail() {
        SpaceConvergence chain = besideFast("b = normal_rng(0, bernoulli_rng(0.01) ? 10 : 0.01);");
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).steps()).isPresent();
        assertThat(runLength(chain, "b").steps()).isPresent();
    }

    /** τ = 1 + 2 c² ρ / ((1 − ρ)(1 + c²)), with c = 0.02 and ρ = 0.998. */
    @Test
    void aFaintSlowPartCountsInTheRunLength() {
        SpaceConvergence chain = update("b = normal_rng(0.998 * b, sqrt(1 - 0.998^2)); a = normal_rng(0.02 * b, 1);");
        Estimate time = runLength(chain, "a").autocorrelationTime().orElseThrow();
        assertThat(time.value()).isCloseTo(1.399, within(Math.min(0.15, 1.5 * time.error())));
    }
}
