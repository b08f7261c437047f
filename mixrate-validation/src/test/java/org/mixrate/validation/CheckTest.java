package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Posterior;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;

/** The figures for the eight schools are medians and shares over 100 runs of CmdStan 2.39. */
class CheckTest {
    private static final NutsSettings SHORT =
            NutsSettings.DEFAULT.withWarmup(150).withDraws(1000);

    private static Posterior schools(String program) {
        return Posterior.of(Stan.model(Path.of("../examples/" + program), Path.of("../examples/schools.json")));
    }

    private static RunCheck check(String program, NutsSettings settings) {
        return Posterior.of(Stan.model(program)).withBudget(600_000).check(settings, Start.DEFAULT);
    }

    @Test
    void theNonCentredSchoolsRunAsInCmdStanAndNeedFarLessWarmup() {
        RunCheck check = schools("schools.stan").withBudget(4_000_000).check(NutsSettings.DEFAULT, Start.DEFAULT);
        RunCheck.Figures figures = check.figures().orElseThrow();
        assertThat(check.verdict()).isEqualTo(Soundness.SOUND);
        assertThat(figures.step()).isCloseTo(0.434, withinPercentage(6));
        assertThat(figures.leapfrogs()).isCloseTo(8.2, withinPercentage(10));
        assertThat(figures.warmupGradients()).isCloseTo(9763, withinPercentage(6));
        assertThat(check.bias().orElseThrow().upper()).isLessThan(0.05);
        assertThat(check.advice().orElseThrow().settings().warmup()).isLessThanOrEqualTo(500);
        assertThat(check.advice().orElseThrow().ess()).isGreaterThan(400);
    }

    @Test
    void theCentredSchoolsDivergeWhereTauIsSmall() {
        RunCheck check =
                schools("schools_centered.stan").withBudget(2_000_000).check(NutsSettings.DEFAULT, Start.DEFAULT);
        assertThat(check.verdict()).isEqualTo(Soundness.UNSOUND);
        assertThat(check.figures().orElseThrow().divergences()).isBetween(0.008, 0.08);
        assertThat(check.trouble().orElseThrow().parameter()).isEqualTo("tau");
        assertThat(check.advice()).isEmpty();
        assertThat(check.remedy().orElseThrow().code()).isEqualTo(CheckReason.REMEDY_NON_CENTRED);
    }

    /** A path has the energy to reach the wall with the chance exp(−3.5² / 2) = 0.22%, and the limit is 0.2%. */
    @Test
    void fewChainsWithDivergencesNearTheirLimitAreNotSound() {
        Posterior posterior = Posterior.of(
                Stan.model("parameters { real x; real y; } model { [x, y] ~ std_normal(); if (x > 3.5) reject(1); }"));
        assertThat(IntStream.rangeClosed(1, 6)
                        .mapToObj(seed -> posterior
                                .withBudget(300_000)
                                .withSeed(seed)
                                .check(SHORT, Start.DEFAULT)
                                .cause()
                                .code()))
                .contains(CheckReason.DIVERGENCES_UNRESOLVED)
                .doesNotContain(CheckReason.RUN_SOUND);
    }

    @Test
    void strongCorrelationCallsForTheDenseMetric() {
        RunCheck check = check("parameters { real a; real b; } model { a ~ std_normal(); b ~ normal(a, 0.1); }", SHORT);
        assertThat(check.advice().orElseThrow().settings().metric()).isEqualTo(Mass.Named.DENSE);
    }

    @Test
    void chainsThatAllAgreeAreStillUnsoundIfTheyMissAMode() {
        RunCheck check = check(
                "parameters { vector[2] x; } model { target += log_sum_exp(normal_lpdf(x | 0, 1), normal_lpdf(x | 15, 1)); }",
                SHORT);
        assertThat(check.cause().code()).isEqualTo(CheckReason.RUN_MISSES_MODE);
        assertThat(check.bias()).isEmpty();
    }

    /** The starts above the valley at 1 are about a quarter of all. */
    @Test
    void chainsThatEndInAModeWithoutMassAreCounted() {
        RunCheck check = check(
                "parameters { real x; real y; } model { y ~ std_normal(); target += log_sum_exp(normal_lpdf(x | -1, 0.01), normal_lpdf(x | 3, 0.01) - 40); }",
                SHORT);
        RunCheck.Failures failures = check.failures().orElseThrow();
        assertThat(failures.kinds()).containsOnlyKeys(Failure.WRONG_MODE);
        assertThat(failures.share()).isBetween(0.05, 0.6);
        assertThat(check.verdict()).isEqualTo(Soundness.UNSOUND);
        assertThat(check.advice()).isEmpty();
    }

    /** A second mode with a few percent of the mass lies where v is 10⁻⁴, and no Hessian describes it. */
    @Test
    @Tag("slow")
    void aModeThatCannotBeWeighedGetsNoShareAndNoVerdict() {
        RunCheck check = check("""
                transformed data { vector[20] y; for (j in 1:20) y[j] = 2.6 * sin(1.3 * j * j); }
                parameters { real mu; real<lower=0> v; vector[20] x; }
                model { v ~ inv_gamma(1, 5e-5); x ~ normal(mu, 1); y ~ double_exponential(x, sqrt(v)); }
                """, NutsSettings.DEFAULT);
        assertThat(check.verdict()).isEqualTo(Soundness.UNDECIDED);
        assertThat(check.cause().code()).isEqualTo(PilotReason.SCALE_MODE_NOT_WEIGHED);
        assertThat(check.advice()).isEmpty();
    }

    @Test
    void anImproperPosteriorIsUnsound() {
        RunCheck check = check("parameters { real a; real b; } model { a ~ std_normal(); }", SHORT);
        assertThat(check.verdict()).isNotEqualTo(Soundness.SOUND);
        assertThat(check.advice()).isEmpty();
    }

    /** The likelihood tends to a constant as k grows, though chains that start near the best fit seldom find that out. */
    @Test
    void aFlatTailBeyondTheBestFitIsImproper() {
        RunCheck check = check(
                "transformed data { vector[5] d = [1, 2, 4, 8, 16]'; vector[5] y = [0.2, 0.35, 0.5, 0.66, 0.8]'; }"
                        + " parameters { real<lower=0> k; } model { y ~ normal(d ./ (d + k), 0.1); }",
                SHORT);
        assertThat(check.remedy().orElseThrow().code()).isEqualTo(CheckReason.REMEDY_PROPER_PRIOR);
    }

    /** The density levels off some 1,500 below its peak as tau falls, so no chain ever goes there. */
    @Test
    void aFlatTailThatNoChainEntersIsImproper() {
        RunCheck check = check(
                "parameters { real mu; real<lower=0> tau; } model { target += -log(tau);"
                        + " [56, 16, -6, 14, -2, 2, 36, 24] ~ normal(mu, sqrt(1 + tau^2)); }",
                SHORT);
        assertThat(check.cause().code()).isEqualTo(PilotReason.IMPROPER_DIRECTION);
        assertThat(check.bias()).isEmpty();
    }

    /** The spike holds half the mass, and about one draw in 100,000 of the wide mode falls on it. */
    @Test
    void aSpikeInsideAWideModeIsMissedByEveryChain() {
        RunCheck check = Posterior.of(Stan.model("parameters { vector[3] x; } model {"
                        + " target += log_mix(0.5, normal_lpdf(x | 1, 0.01), normal_lpdf(x | 0, 1)); }"))
                .check(SHORT, Start.DEFAULT);
        assertThat(check.cause().code()).isEqualTo(CheckReason.RUN_MISSES_MODE);
        assertThat((Double) check.cause().figures().get("percent")).isCloseTo(50, withinPercentage(2));
        assertThat(check.bias()).isEmpty();
    }

    @Test
    void adviceIsConfirmedOnlyByChainsWithJustItsSettings() {
        RunCheck check = check("parameters { vector[2] x; } model { x ~ std_normal(); }", SHORT.withDraws(200));
        RunCheck.Trial advice = check.advice().orElseThrow();
        assertThat(check.cause().code()).isEqualTo(CheckReason.TOO_FEW_DRAWS);
        assertThat(advice.confirmed()).isTrue();
        assertThat(check.trials()).contains(advice);
    }

    @Test
    void adviceThatIsScaledFromFewChainsIsNotConfirmed() {
        RunCheck check = Posterior.of(Stan.model("parameters { vector[2] x; } model { x ~ std_normal(); }"))
                .withBudget(8000)
                .check(SHORT.withDraws(200), Start.DEFAULT);
        assertThat(check.trials()).isEmpty();
        assertThat(check.advice().orElseThrow().confirmed()).isFalse();
        assertThat(check.advice().orElseThrow().settings().draws()).isGreaterThan(400);
        assertThat(check.caveats()).contains(CheckReason.ADVICE_OVER_BUDGET.of());
    }

    @Test
    void anInterruptedPilotRunLeavesTheChainsFigures() {
        AtomicBoolean stopped = new AtomicBoolean();
        Progress progress = new Progress() {
            @Override
            public void report(String doing) {
                if (doing.startsWith("pilot")) stopped.set(true);
            }

            @Override
            public boolean isStopped() {
                return stopped.get();
            }
        };
        RunCheck check = schools("schools.stan")
                .withBudget(600_000)
                .withProgress(progress)
                .check(SHORT, Start.DEFAULT);
        assertThat(check.partial()).isTrue();
        assertThat(check.verdict()).isEqualTo(Soundness.UNDECIDED);
        assertThat(check.figures().orElseThrow().ess()).isBetween(300.0, 1000.0);
        assertThat(check.caveats()).contains(CheckReason.REFERENCE_FROM_RUNS.of(CommonReason.INTERRUPTED.of()));
    }

    /** The same density, with a gradient that is said to take so many operations. */
    private static RunCheck dear(String program, long cost, Start start) {
        Model model = Stan.model(program);
        Model dear = (Model) Proxy.newProxyInstance(
                Model.class.getClassLoader(),
                new Class<?>[] {Model.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "cost" -> arguments == null ? cost : cost * (int) arguments[0];
                    default -> method.invoke(model, arguments);
                });
        return Posterior.of(dear).check(NutsSettings.DEFAULT, start);
    }

    @ParameterizedTest
    @CsvSource({"10000000, 4", "1000000000, 2"})
    void aDearModelGetsFewChainsThatAreTheirOwnReference(long cost, int chains) {
        RunCheck check = dear("parameters { vector[5] x; } model { x ~ std_normal(); }", cost, Start.DEFAULT);
        assertThat(check.verdict()).isEqualTo(Soundness.SOUND);
        assertThat(check.failures().orElseThrow().runs()).isEqualTo(chains);
        assertThat(check.bias().orElseThrow().bounded()).isFalse();
        assertThat(check.caveats())
                .contains(CheckReason.REFERENCE_FROM_RUNS.of(CheckReason.PILOT_TOO_DEAR.of()))
                .anyMatch(note -> note.is(CheckReason.DRAWS_SCALED));
    }

    @Test
    void chainsThatAreTheirOwnReferenceAreStillFoundInAModeWithoutMass() {
        RunCheck check = dear(
                "parameters { vector[2] x; } model {"
                        + " target += log_sum_exp(normal_lpdf(x | 0, 1) - 50, normal_lpdf(x | 30, 1)); }",
                10_000_000,
                Start.at(0));
        assertThat(check.cause().code()).isEqualTo(CheckReason.RUN_MISSES_MODE);
    }

    @Test
    void dearChainsInSeparateModesAreStoppedEarlyAndCheapOnesAreNot() {
        String program = "parameters { vector[6] x; } model { for (k in 1:6)"
                + " target += log_sum_exp(normal_lpdf(x[k] | -1, 0.01), normal_lpdf(x[k] | 1, 0.01)); }";
        RunCheck dear = dear(program, 100_000_000, Start.DEFAULT);
        assertThat(dear.verdict()).isEqualTo(Soundness.UNSOUND);
        assertThat(dear.cause().code()).isEqualTo(CheckReason.CHAINS_IN_SEPARATE_MODES);
        assertThat(dear.remedy().orElseThrow().code()).isEqualTo(CheckReason.REMEDY_IDENTIFY);
        assertThat(dear.figures()).isEmpty();
        assertThat(dear.caveats()).anyMatch(note -> note.is(CheckReason.STOPPED_EARLY));
        RunCheck cheap = check(program, SHORT);
        assertThat(cheap.verdict()).isEqualTo(Soundness.UNSOUND);
        assertThat(cheap.figures()).isPresent();
    }

    /** NUTS is worth about a seventh of its draws here, which puts the effective size near 400. */
    @Test
    void aMarginalSizeIsNotScaledFromFewerDraws() {
        RunCheck check = dear(
                "parameters { real a; real b; } model { a ~ std_normal(); b ~ normal(a, 0.1); }",
                10_000_000,
                Start.DEFAULT);
        assertThat(check.figures().orElseThrow().ess()).isBetween(200.0, 800.0);
        assertThat(check.caveats()).noneMatch(note -> note.is(CheckReason.DRAWS_SCALED));
    }

    /** From so far out the chains are still on their way when the shortest warm-up opens its only window, at iteration 75. */
    @Test
    void noWarmupIsAdvisedWhoseLastWindowOpensBeforeTheChainsArrive() {
        RunCheck check = Posterior.of(
                        Stan.model("parameters { real a; real b; } model { a ~ normal(0, 1e-4); b ~ normal(20, 1); }"))
                .withBudget(8_000_000)
                .check(NutsSettings.DEFAULT, Start.DEFAULT);
        assertThat(check.warmup()).anyMatch(point -> point.iteration() == 64 && point.farthest() > 6);
        assertThat(check.advice().orElseThrow().settings().warmup()).isGreaterThan(150);
    }

    @Test
    void anOutputThatIsNeverAssignedIsNotTheSlowest() {
        RunCheck check = check(
                "parameters { real a; } transformed parameters { vector[2] d; d[2] = a; } model { a ~ std_normal(); }",
                SHORT.withDraws(2000));
        assertThat(check.verdict()).isEqualTo(Soundness.SOUND);
    }

    @Test
    void aDepthThatIsTooSmallIsRaised() {
        RunCheck check = check("parameters { vector[10] x; } model { x ~ std_normal(); }", SHORT.withMaxDepth(2));
        assertThat(check.failures().orElseThrow().kinds()).containsOnlyKeys(Failure.DEPTH_LIMIT);
        assertThat(check.advice().orElseThrow().settings().maxDepth()).isEqualTo(10);
    }

    @Test
    void theAnswerDoesNotDependOnTheThreads() {
        Posterior posterior = schools("schools.stan").withBudget(600_000);
        assertThat(posterior.withThreads(1).check(SHORT, Start.DEFAULT))
                .isEqualTo(posterior.withThreads(3).check(SHORT, Start.DEFAULT));
    }
}
