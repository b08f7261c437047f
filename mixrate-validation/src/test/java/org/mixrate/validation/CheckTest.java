package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.mixrate.Posterior;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.lang.Stan;
import org.mixrate.reason.CheckReason;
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
