package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mixrate.validation.Withheld.assertWithheld;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Matrices;
import org.mixrate.reason.Reason;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Tuning;
import org.mixrate.result.Verdict;

/** Chains in R^d whose true rate is set where typical draws never go, or that have none. */
class SpaceRateTest {
    private static Posterior plane(String statements) {
        return Models.plain(Stan.model("parameters { real a; real b; } model { " + statements + " }"));
    }

    private static Posterior autoregression(int d) {
        return Posterior.of(Stan.model("parameters { vector[" + d + "] z; } model { z[1] ~ std_normal(); z[2:" + d
                + "] ~ normal(0.8 * z[1:" + (d - 1) + "], 0.6); }"));
    }

    private static SpaceRate update(String statements) {
        return SpaceConvergence.of(Stan.sweep(
                        "parameters { real a; real b; } update { a = normal_rng(0.5 * a, 1); " + statements + " }"))
                .rate();
    }

    private static void assertUndecided(SpaceRate rate, Reason.Code code) {
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(rate.cause().code()).isEqualTo(code);
    }

    /** Either a rate that is no better than the truth, or none because the pairs have felt the slow case. */
    private static void assertNoBetter(SpaceRate rate, double truth) {
        if (rate.verdict() == Verdict.GEOMETRIC)
            assertThat(rate.rate().orElseThrow()).isGreaterThan(truth);
        else assertUndecided(rate, SpaceRateReason.COUPLING_RATE_UNSETTLED);
    }

    private static void assertHolds(SpaceRate rate, double truth, double lowest, double highest) {
        assertThat(rate.verdict()).as(rate.reason()).isEqualTo(Verdict.GEOMETRIC);
        assertThat(rate.rateLower().orElseThrow()).isBetween(lowest, truth);
        assertThat(rate.rate().orElseThrow()).isBetween(truth, highest);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            mala(step=1)               @ target += -a^4 / 4 - b^2 / 2;
            ula(step=0.3)              @ target += -a^4 / 4 - b^2 / 2;
            hmc(step=0.3, leapfrogs=3) @ target += 3 * a - exp(a) - b^2 / 2;
            ula(step=0.3)              @ target += 3 * a - exp(a) - b^2 / 2;
            rwm(step=0.5)              @ target += -7 * b - 4 * (a^2 + 1) * exp(-2 * b);
            rwm(step=1)                @ target += log_mix(1e-20, cauchy_lpdf(a | 0, 1), -a^2 / 2) - b^2 / 2;
            """)
    void aWallOrAHeavyTailLeavesOnlyTheBulkRate(String sampler, String statements) {
        SpaceRate rate = plane(statements).under(Formula.sampler(sampler)).rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(rate.interval()).isEmpty();
        assertThat(rate.bulkRate().orElseThrow()).isBetween(0.5, 0.98);
    }

    /** The first is Roberts and Tweedie's narrowing ridge. The second has a mode that no chain leaves. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "target += -a^2 - b^2 - a^2 * b^2;",
                "target += log_mix(1e-12, -(a + 25)^2 / 2, -a^2 / 2) - b^2 / 2;"
            })
    void aPlaceThatHoldsChainsLeavesNoRate(String statements) {
        assertWithheld(
                plane(statements).under(Samplers.randomWalk(1)).rate(),
                SpaceRateReason.ACCEPTANCE_KEEPS_FALLING,
                SpaceRateReason.NO_DRIFT_SEEN);
    }

    /** Along a³ = b / 2 the valley narrows, and Barker's moves gain nothing from the slope in b to make up for that. */
    @ParameterizedTest
    @ValueSource(longs = {2, 3})
    void aValleyThatIsNoRidgeIsFound(long seed) {
        assertWithheld(
                plane("target += -a^4 / 4 - b^2 / 2 + a * b / 2;")
                        .withSeed(seed)
                        .under(Samplers.barker(1.2))
                        .rate(),
                SpaceRateReason.ACCEPTANCE_KEEPS_FALLING);
    }

    /** The truth is the top of the spectrum of the kernel across the logistic tail, on a grid (NumPy). */
    @Test
    void anExponentialTailSetsTheRate() {
        SpaceRate rate = plane("a ~ double_exponential(0, 1); b ~ logistic(0, 1);")
                .under(Samplers.randomWalk(1.5))
                .rate();
        assertHolds(rate, 0.9067, 0.89, 0.94);
        assertThat(rate.bulkRate().orElseThrow()).isLessThan(0.9);
    }

    /** From the mode of a standard normal a walk moves with the chance (1 + step²)^(−d / 2). */
    @Test
    void theModeSetsTheRateOfALongStep() {
        SpaceRate rate = Posterior.of(Models.standard(12))
                .withMass(Mass.Named.IDENTITY)
                .under(Samplers.randomWalk(1))
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.98, 1 - Math.pow(2, -6));
        assertThat(rate.rate().orElseThrow()).isGreaterThan(1 - Math.pow(2, -6));
    }

    /** A move from (2, 0) is refused with the chance 0.894. */
    @Test
    void aNarrowSpikeSetsTheRate() {
        SpaceRate rate = plane("target += log_mix(0.03, normal_lpdf(a | 2, 0.02), normal_lpdf(a | 0, 1)) - b^2 / 2;")
                .under(Samplers.randomWalk(1.5))
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isGreaterThan(0.88);
        assertThat(rate.rate().orElseThrow()).isBetween(0.894, 0.94);
    }

    /** Lindley's walk with normal steps of mean −μ has the rate exp(−μ² / 2), and with lognormal steps none. */
    @Test
    @Tag("slow")
    void aQueueHasARateOnlyIfItsNoiseIsLight() {
        assertHolds(update("b = fmax(0, b + normal_rng(-0.5, 1));"), Math.exp(-0.125), 0.83, 0.93);
        assertWithheld(update("b = fmax(0, b + lognormal_rng(0, 0.4) - 1.5);"), SpaceRateReason.DRIFT_WEAKENS_OUTWARD);
        assertWithheld(update("b = fmax(0, b + weibull_rng(0.9, 1) - 3);"), SpaceRateReason.DRIFT_WEAKENS_OUTWARD);
        assertWithheld(update("b = fmax(0, b + student_t_rng(300, 0, 1) - 1);"), SpaceRateReason.DRIFT_WEAKENS_OUTWARD);
    }

    /** A walk is geometric only in a tail that is at least exponential (Mengersen and Tweedie 1996). */
    @Test
    @Tag("slow")
    void aWrittenWalkHasNoRateInATailThatIsBarelySubexponential() {
        String walk = "real p = normal_rng(b, 3); if (log(uniform_rng(0, 1)) < abs(b)^%1$s - abs(p)^%1$s) b = p;";
        assertWithheld(update(walk.formatted("0.95")), SpaceRateReason.DRIFT_WEAKENS_OUTWARD);
        assertWithheld(update(walk.formatted("0.99")), SpaceRateReason.DRIFT_WEAKENS_OUTWARD);
        assertThat(update(walk.formatted("1")).verdict()).isEqualTo(Verdict.GEOMETRIC);
    }

    /** The walk runs along (0.6, 0.8), and an autoregression across it hides its drift at first. */
    @Test
    @Tag("slow")
    void aHeavyTailOffTheAxesIsFound() {
        for (String fall : List.of("abs(u)^0.95 - abs(p)^0.95", "15.5 * (log1p(u^2 / 30) - log1p(p^2 / 30))")) {
            SpaceRate rate = SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update {"
                            + " real u = 0.6 * a + 0.8 * b; real v = normal_rng(0.9 * (0.8 * a - 0.6 * b), 1);"
                            + " real p = normal_rng(u, 3); if (log(uniform_rng(0, 1)) < " + fall + ") u = p;"
                            + " a = 0.6 * u + 0.8 * v; b = 0.8 * u - 0.6 * v; }"))
                    .rate();
            assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        }
    }

    /** From u = log a, ULA is thrown to −c eᵘ, where exp underflows. A lognormal a is normal in u, and has a rate. */
    @Test
    @Tag("slow")
    void ulaHasNoRateIfItsThrowUnderflows() {
        Function<String, Verdict> verdict = prior -> Models.plain(Stan.model(
                        "parameters { real<lower=0> a; real b; } model { a ~ " + prior + "; b ~ normal(log(a), 1); }"))
                .under(Samplers.ula(0.2))
                .rate()
                .verdict();
        assertThat(verdict.apply("gamma(10, 1)")).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(verdict.apply("lognormal(0, 1)")).isEqualTo(Verdict.GEOMETRIC);
    }

    /** Augmentation for censored exponential times. The update of t is monotone and affine, with the mean slope 9 / 11. */
    @Test
    void aStartThatStretchesEveryGapIsNoRareFactor() {
        SpaceRate rate = SpaceConvergence.of(Stan.sweep("parameters { real<lower=0> l; real<lower=0> t; }"
                        + " update { t = gamma_rng(9, l); l = gamma_rng(12, 10 + t); }"))
                .rate();
        assertThat(rate.rate().orElseThrow()).isBetween(9.0 / 11, 0.9);
    }

    /** The correlations of a double root fall like k 0.8ᵏ, which is slower than 0.8ᵏ at every finite lag. */
    @Test
    @Tag("slow")
    void theBulkIntervalOfADoubleRootHoldsItsRate() {
        SpaceRate rate = SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update {"
                        + " real c = 1.6 * a - 0.64 * b + student_t_rng(3, 0, 1); b = a; a = c; }"))
                .rate();
        assertThat(0.8)
                .isBetween(
                        rate.bulkInterval().orElseThrow().lower(),
                        rate.bulkInterval().orElseThrow().upper());
    }

    @Test
    void anUpdateThatDivergesOnlyFarOutHasNoRate() {
        assertThat(update("b = normal_rng(0.5 * b + 1e-4 * b^2, 1);").verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
    }

    /** The mean factor is 0.8, and no plain run would see what makes it so. */
    @Test
    void aFactorThatIsDrawnOnceInAMillionStepsCounts() {
        assertNoBetter(update("b = (bernoulli_rng(1e-6) ? 3e5 : 0.5) * b + normal_rng(0, 1);"), 0.8);
    }

    /** The mean factor is 0.2997 + 0.001 exp(3.5² / 2) = 0.757, and needs two rare draws at once. */
    @Test
    void aHeavyFactorBehindARareBranchCounts() {
        assertNoBetter(
                update("b = (bernoulli_rng(0.001) ? lognormal_rng(0, 3.5) : 0.3) * b + normal_rng(0, 1);"), 0.757);
        assertUndecided(
                update("b = (0.3 + bernoulli_rng(0.001) * cauchy_rng(0, 1)) * b + normal_rng(0, 1);"),
                SpaceRateReason.JUMP_WITHOUT_MEAN);
        assertUndecided(
                update("b = bernoulli_rng(1e-7) ? pareto_rng(1, 0.3) : normal_rng(0, 1);"),
                SpaceRateReason.JUMP_WITHOUT_MEAN);
    }

    /** The mean factor is 0.5 + 10⁻⁵ × 40,000, from a category that lies between two common ones. */
    @Test
    void aRareMiddleCategoryCounts() {
        assertNoBetter(
                update(
                        "int k = categorical_rng([0.7, 1e-5, 0.3 - 1e-5]'); b = normal_rng((k == 2 ? 4e4 : 0.5) * b, 1);"),
                0.9);
    }

    /** Each has a mean factor of about 0.9, from a window in the middle of a draw. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "real q = 0.4 * inv_logit(a); b = normal_rng((categorical_rng([q, 1e-6, 1 - q - 1e-6]') == 2 ? 4e5 : 0.5) * b, 1);",
                "b = normal_rng((abs(uniform_rng(0, 1) - 0.37) < 5e-10 ? 4e8 : 0.5) * b, 1);",
                "b = normal_rng((0.5 + 1e6 * exp(-square((normal_rng(0, 1) - 0.3) / 6e-7))) * b, 1);"
            })
    void aWindowThatNoStepMeetsLeavesOnlyTheLowerEnd(String statements) {
        SpaceRate rate = update(statements);
        assertUndecided(rate, SpaceRateReason.BRANCH_TOO_RARE);
        assertThat(rate.rateLower().orElseThrow()).isLessThan(0.9);
        assertThat(rate.bulkRate().orElseThrow()).isBetween(0.4, 0.6);
        assertThat(rate.coupledRate()).isEmpty();
    }

    /** The mean factor is 0.8. */
    @Test
    void threeRareDrawsAtOnceLeaveNoRate() {
        assertUndecided(
                update(
                        "b = normal_rng((0.5 + 3e11 * bernoulli_rng(1e-4) * bernoulli_rng(1e-4) * bernoulli_rng(1e-4)) * b, 1);"),
                SpaceRateReason.SEVERAL_RARE_BRANCHES);
    }

    @Test
    void aHeavyDrawBehindARareOneIsFoundAmongMany() {
        assertUndecided(
                update("b = 0; for (i in 1:20) b += normal_rng(0, 1); b += bernoulli_rng(1e-6) * pareto_rng(1, 0.8);"),
                SpaceRateReason.JUMP_WITHOUT_MEAN);
    }

    /** The region holds a chain with the chance 0.99. The first is in the bulk, and the second far outside it. */
    @ParameterizedTest
    @ValueSource(strings = {"a > 1 && a < 1.001 && b > -0.7 && b < -0.699", "square(a - 20) + square(b + 13) < 1e-4"})
    void aSmallRegionThatHoldsAnUpdateSetsTheRate(String region) {
        Sweep sweep = Stan.sweep("parameters { real a; real b; } update { real u = uniform_rng(0, 1); if (!(" + region
                + " && u < 0.99)) { a = normal_rng(0.5 * a, 1); b = normal_rng(0.5 * b, 1); } }");
        assertHolds(SpaceConvergence.of(sweep).rate(), 0.99, 0.4, 0.997);
    }

    /** The rate is 1 − 1 / w for the largest weight w, which is 51 at the top of the bump. */
    @Test
    void aNarrowBumpInAWrittenMetropolisStepIsFound() {
        Sweep sweep = Stan.sweep("""
                functions { real weight(real x, real y) { return 1 + 50 * exp(-((x - 3)^2 + (y - 3)^2) / 0.1); } }
                parameters { real a; real b; }
                update {
                  real x = normal_rng(0, 1); real y = normal_rng(0, 1);
                  if (uniform_rng(0, 1) < weight(x, y) / weight(a, b)) { a = x; b = y; }
                }""");
        SpaceRate rate = SpaceConvergence.of(sweep).rate();
        assertUndecided(rate, SpaceRateReason.BRANCH_TOO_RARE);
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.95, 0.9804);
    }

    /** A countdown has the rate exp(−λ) if its start has an exponential tail with the slope λ, and else none. */
    @Test
    void aRenewalIsAsSlowAsTheTailOfItsJump() {
        assertWithheld(update("b = b < 0.5 ? floor(lognormal_rng(0, 0.6)) : b - 1;"), SpaceRateReason.NO_DRIFT_SEEN);
        assertNoBetter(
                update("b = b < 0.5 ? (bernoulli_rng(1e-4) ? exponential_rng(0.3) : exponential_rng(2)) : b - 1;"),
                Math.exp(-0.3));
    }

    /** Correlations decay like n 0.9ⁿ, which is slower than the rate at every lag. */
    @Test
    @Tag("slow")
    void aJordanBlockDoesNotRaiseTheLowerLimit() {
        Sweep jordan = Sweep.of(Models.names(2), 2, (x, normals, next) -> {
            next[0] = 0.9 * x[0] + x[1] + normals[0];
            next[1] = 0.9 * x[1] + normals[1];
        });
        assertHolds(SpaceConvergence.of(jordan).rate(), 0.9, 0.88, 0.92);
        // Beside a Metropolis step, coupled chains are too slow to correct the correlations.
        Sweep beside = Stan.sweep("""
                parameters { real a; real b; real c; }
                update {
                  a = normal_rng(0.9 * a + b, 1); b = normal_rng(0.9 * b, 1);
                  real y = normal_rng(c, 2.4); if (log(uniform_rng(0, 1)) < (c^2 - y^2) / 2) c = y;
                }""");
        assertThat(SpaceConvergence.of(beside).rate().rateLower().orElseThrow()).isLessThan(0.9);
    }

    /** In one direction the path is a half turn, and the square along it has a Rayleigh quotient of 0.99996. */
    @Test
    void aFrozenDirectionIsFoundOffTheAxes() {
        SpaceRate rate = autoregression(10)
                .withMass(Mass.Named.IDENTITY)
                .withBudget(10_000_000)
                .under(Samplers.hmc(0.42, 4))
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isGreaterThan(0.999);
        assertThat(rate.resonant()).isTrue();
    }

    /** The eigenvalues of the precision fill (1/9, 9), so this path makes a half turn in some direction. */
    @Test
    void aFrozenDirectionIsFoundAmongMany() {
        SpaceRate rate = autoregression(130)
                .withMass(Mass.Named.IDENTITY)
                .withBudget(2_000_000)
                .under(Samplers.hmc(0.2, 6))
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isGreaterThan(0.98);
    }

    /** A leapfrog step turns the direction with the precision p by arccos(1 − step² p / 2). */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void tuningPrefersNoHalfTurn(boolean byRate) {
        Tuning.Setting best = autoregression(10)
                .withMass(Mass.Named.IDENTITY)
                .tune(
                        Formula.samplerFamily("hmc"),
                        byRate ? new Objective.Rate() : new Objective.Precision(Observable.STATE))
                .best()
                .orElseThrow();
        double[][] precision = new double[10][10];
        for (int k = 0; k < 10; k++) {
            precision[k][k] = (k == 0 || k == 9 ? 1 : 1.64) / 0.36;
            if (k > 0) precision[k][k - 1] = precision[k - 1][k] = -0.8 / 0.36;
        }
        for (double p : Matrices.spectrum(precision).values()) {
            double turn = best.leapfrogs() * Math.acos(1 - best.step() * best.step() * p / 2);
            assertThat(Math.pow(Math.cos(turn), 2))
                    .as(best.sampler().toString())
                    .isLessThan(0.97);
        }
    }

    /** Beyond 36 on the logit scale a probability rounds to 1. The same posterior, written on that scale, has no such edge. */
    @Test
    void roundingFarOutIsNoPlaceWhereTheChainSticks() {
        Sampler hmc = Samplers.hmc(0.5, 3);
        Model bounded = Stan.model(
                "parameters { vector<lower=0, upper=1>[2] p; } model { 3 ~ binomial(10, p[1]); 6 ~ binomial(10, p[2]); }");
        double upper = Posterior.of(
                        Stan.model(
                                "parameters { vector[2] u; } model { 4 ~ binomial_logit(12, u[1]); 7 ~ binomial_logit(12, u[2]); }"))
                .under(hmc)
                .rate()
                .rate()
                .orElseThrow();
        for (int seed = 2; seed <= 3; seed++)
            assertThat(Posterior.of(bounded)
                            .withSeed(seed)
                            .under(hmc)
                            .rate()
                            .rateLower()
                            .orElseThrow())
                    .isLessThan(upper);
    }

    /** The regime's own matrix has the eigenvalue 0.97995, and its slow state a quarter of a percent of the mass. */
    @Test
    void aRegimeThatIsSeldomEnteredSetsTheRate() {
        Sweep regimes = Stan.sweep("""
                transformed data { matrix[3, 3] P = [[0.7, 0.3, 0], [0.3, 0.6999, 0.0001], [0.02, 0, 0.98]]; }
                parameters { real<lower=1, upper=3> z; real x; }
                update { z = categorical_rng(P[to_int(z)]'); x = normal_rng(0.5 * x + z, 1); }""");
        assertHolds(SpaceConvergence.of(regimes).withSeed(4).rate(), 0.97995, 0.96, 0.99);
    }

    /** The rate is 1 − 1 / w for the largest weight w = π / q, which lies 11 standard deviations out along the diagonal. */
    @Test
    void theLargestWeightOfAnIndependenceSamplerIsFound() {
        SpaceRate rate = Posterior.of(Stan.model("parameters { vector[20] x; } model { x ~ normal(0.1, 1); }"))
                .under(Formula.sampler("independence(normal(0, 1.02))"))
                .rate();
        assertHolds(rate, 1 - Math.pow(1.02 * Math.exp(0.01 / 0.0808), -20), 0.93, 0.97);
    }

    /** From a corner of the cube, one proposal in 2⁶ stays inside. */
    @Test
    void theCornerOfASupportIsFound() {
        SpaceRate rate = Posterior.of(Stan.model("parameters { vector[6] x; } model { x ~ uniform(-2, 2); }"))
                .withMass(Mass.Named.IDENTITY)
                .withSeed(3)
                .under(Samplers.randomWalk(1))
                .rate();
        assertThat(rate.rate().orElseThrow()).isGreaterThan(1 - Math.pow(2, -6));
    }

    @ParameterizedTest
    @CsvSource({"rwm(step=2), 0.485", "mala(step=0.5), 1.05"})
    void aPowerJustOutsideTheSafeRangeLeavesNoRate(String sampler, double power) {
        assertWithheld(
                plane("target += -pow(1 + a^2, " + power + ") - b^2 / 2;")
                        .under(Formula.sampler(sampler))
                        .rate(),
                SpaceRateReason.BARELY_SUBEXPONENTIAL,
                SpaceRateReason.BARELY_SUPERLINEAR_GRADIENT);
    }

    /** Both chains have a rate: rounding alone loses the first, and leaves the second a constant coordinate. */
    @Test
    void roundingInAnUpdateDecidesNoVerdict() {
        assertThatThrownBy(() -> update("b = log(gamma_rng(0.01, 1));")).hasMessageContaining("computes log(0)");
        assertThat(update("b = normal_rng(1.05 * b, 1);").verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(update("b = normal_rng(3 * b, 1);").verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertHolds(update("b = 0.95 * b + 1;"), 0.95, 0.94, 0.96);
    }

    @Test
    void aContaminatedNormalGetsItsBulkRate() {
        SpaceRate rate = plane("target += log_mix(0.99, normal_lpdf(a | 0, 1), normal_lpdf(a | 0, 10)) - b^2 / 2;")
                .withBudget(200_000_000)
                .under(Samplers.randomWalk(2))
                .rate();
        assertThat(rate.bulkRate().orElseThrow()).isBetween(0.97, rate.rate().orElseThrow());
    }

    /** Ten steps of 0.157 are a quarter turn, which forgets nearly all at once. */
    @Test
    void tuningAFixedNumberOfLeapfrogsFindsTheShortestGoodPath() {
        Tuning tuning =
                Models.plain(Models.standard(5)).tune(Formula.samplerFamily("hmc(leapfrogs=10)"), new Objective.Rate());
        assertThat(tuning.best().orElseThrow().work().orElseThrow()).isLessThan(5);
    }

    @Test
    void theRateDoesNotDependOnTheThreads() {
        SpaceConvergence chain = plane("a ~ logistic(0, 1); b ~ normal(a, 1);").under(Samplers.mala(1));
        assertThat(chain.withSeed(1).withThreads(1).rate())
                .isEqualTo(chain.withSeed(1).withThreads(3).rate());
    }

    /** The density is zero at Stan's starts, so the pilot run begins at the start of the question. */
    @Test
    void anAnswerDoesNotDependOnTheQuestionBefore() {
        Model model = Model.of(Models.names(2), (x, gradient) -> {
            Arrays.setAll(gradient, k -> 20 - x[k]);
            return x[0] < 5 ? Double.NEGATIVE_INFINITY : -Matrices.dot(gradient, gradient) / 2;
        });
        SpaceConvergence used = Posterior.of(model).withBudget(2_000_000).under(Samplers.mala(1));
        SpaceConvergence fresh = used.withSeed(0);
        used.burnin(Start.at(18), Tolerance.DEFAULT);
        assertThat(used.burnin(Start.at(23), Tolerance.DEFAULT))
                .isEqualTo(fresh.burnin(Start.at(23), Tolerance.DEFAULT));
        assertThatThrownBy(used::rate).hasMessageContaining("no start was found");
    }
}
