package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.mixrate.Convergence;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Support;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Statistics;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.LineRunReason;
import org.mixrate.result.RunLength;
import org.mixrate.result.SpaceRunLength;

/** Run lengths for quantiles, against closed forms and against runs of that length. */
class QuantileRunLengthTest {
    private static final double Z = 1.959963985;

    /** p (1 − p) over the squared density, at a standard normal law's 97.5% quantile. */
    private static final double NORMAL = 0.975 * 0.025 * 2 * Math.PI * Math.exp(Z * Z);

    private static final RunGoal UPPER = RunGoal.DEFAULT.ofQuantile(0.975);

    private static Convergence written(String update) {
        return Convergence.of(Chain.of(Formula.update(update, Support.LINE)));
    }

    /** The standard deviation of a quantile over 600 runs of a chain that takes one normal draw a step. */
    private static double simulated(DoubleBinaryOperator step, double steps, double probability) {
        SplittableRandom random = new SplittableRandom(1);
        double[] estimates = new double[600];
        double[] run = new double[(int) steps];
        double x = 0;
        for (int r = -1; r < estimates.length; r++) {
            for (int i = 0; i < run.length; i++) {
                x = step.applyAsDouble(x, random.nextGaussian());
                run[i] = x;
            }
            if (r >= 0) estimates[r] = Statistics.quantile(run, probability);
        }
        return Math.sqrt(Statistics.variance(estimates));
    }

    @Test
    void independentDrawsHaveTheTextbookVariance() {
        Convergence chain = written("x = normal_rng(0, 3);");
        RunLength length = chain.runLength(Observable.STATE, UPPER);
        assertThat(length.mean().orElseThrow()).isCloseTo(3 * Z, withinPercentage(0.01));
        assertThat(length.steps().orElseThrow()).isCloseTo(400 * NORMAL, withinPercentage(0.2));
        // The 95% quantile of |x| has twice the density of x, on two branches.
        RunLength folded = chain.runLength(
                Formula.observable("abs(x)", Support.LINE), RunGoal.error(0.03).ofQuantile(0.95));
        assertThat(folded.steps().orElseThrow())
                .isCloseTo(1e4 * NORMAL * 0.95 * 0.05 / (0.975 * 0.025) / 4, withinPercentage(0.2));
    }

    @Test
    void theMedianOfAnAutoregressionFollowsTheArcsineLaw() {
        double time = 1;
        for (int lag = 1; lag < 400; lag++) time += 4 / Math.PI * Math.asin(Math.pow(0.9, lag));
        double steps = 400 * time * Math.PI / 2;
        RunGoal median = RunGoal.DEFAULT.ofQuantile(0.5);
        assertThat(written("x = normal_rng(0.9 * x, 1);")
                        .runLength(Observable.STATE, median)
                        .steps()
                        .orElseThrow())
                .isCloseTo(steps, withinPercentage(0.3));
        SpaceConvergence space = SpaceConvergence.of(Stan.sweep(
                "parameters { real a; real b; } update { a = normal_rng(0.9 * a, 30); b = normal_rng(0, 0.01); }"));
        assertThat(space.runLength(median).longest().steps().orElseThrow()).isBetween(steps, 1.25 * steps);
        assertThat(space.runLength(UPPER).rows().get(1).steps()).isBetween(400 * NORMAL, 1.25 * 400 * NORMAL);
    }

    @Test
    void aRunOfThatLengthHasThatErrorBesideAnAtomButNotAtIt() {
        Convergence queue = written("x = fmax(0, x + normal_rng(-0.5, 1));");
        double steps = queue.runLength(Observable.STATE, RunGoal.error(0.1).ofQuantile(0.9))
                .steps()
                .orElseThrow();
        assertThat(simulated((x, z) -> Math.max(0, x + z - 0.5), steps, 0.9)).isCloseTo(0.1, withinPercentage(10));
        RunLength atZero = queue.runLength(Observable.STATE, RunGoal.DEFAULT.ofQuantile(0.3));
        assertThat(atZero.steps()).isEmpty();
        assertThat(atZero.cause().code()).isEqualTo(LineRunReason.QUANTILE_NEAR_ATOM);
    }

    @Test
    void aQuantileNeedsNoStandardDeviationUnlessTheErrorIsInThem() {
        Convergence cauchy = Convergence.of(
                Samplers.independence(Formula.distribution("cauchy(0, 1)")).on(Formula.logDensity("-log1p(x^2)")));
        assertThat(cauchy.runLength(Observable.STATE, RunGoal.error(0.01).ofQuantile(0.5))
                        .steps()
                        .orElseThrow())
                .isCloseTo(1e4 * Math.PI * Math.PI / 4, withinPercentage(0.2));
        assertThat(cauchy.runLength(Observable.STATE, UPPER).steps()).isEmpty();
    }

    @Test
    void aLooseGoalStillNeedsDrawsInTheTail() {
        RunLength length = written("x = normal_rng(0, 1);")
                .runLength(Observable.STATE, RunGoal.error(1).ofQuantile(0.999));
        assertThat(length.steps().orElseThrow()).isCloseTo(10_000, withinPercentage(0.2));
    }

    @Test
    void atomsAndGapsHaveAnEffectiveSizeButNoError() {
        SpaceConvergence space = SpaceConvergence.of(
                        Stan.sweep(
                                "parameters { real count; real split; real plain; } update {"
                                        + " count = poisson_rng(30); split = uniform_rng(0, 1) + 5 * bernoulli_rng(0.5); plain = normal_rng(0, 1); }"))
                .withBudget(2_000_000);
        SpaceRunLength byError = space.runLength(RunGoal.error(0.1).ofQuantile(0.5));
        assertThat(byError.longest().steps()).isEmpty();
        assertThat(byError.omitted()).extracting(SpaceRunLength.Omitted::name).containsExactly("count", "split");
        assertThat(byError.rows()).extracting(SpaceRunLength.Row::name).containsExactly("plain");
        assertThat(space.runLength(RunGoal.effectiveSize(400).ofQuantile(0.5)).rows())
                .hasSize(3)
                .allSatisfy(row -> assertThat(row.steps()).isBetween(390.0, 450.0));
    }

    @Test
    void aMedianInAValleyTakesTheDensityAtItsFloorOrHasNoFigure() {
        // The law of the middle order statistic gives 42,000 and 1.34 million draws.
        SpaceRunLength modes = pair("normal_rng(bernoulli_rng(0.5) ? 2.5 : -2.5, 1)")
                .runLength(RunGoal.error(0.135).ofQuantile(0.5));
        assertThat(modes.longest().steps().orElseThrow()).isBetween(40_000.0, 60_000.0);
        SpaceRunLength cusp = pair("bernoulli_rng(0.5) ? gamma_rng(1.5, 1) : -gamma_rng(1.5, 1)")
                .runLength(RunGoal.error(0.01).ofQuantile(0.5));
        assertThat(cusp.longest().steps()).isEmpty();
        assertThat(cusp.longest().cause().code()).isEqualTo(AutocorrelationReason.VALLEY_AT_SAMPLE_QUANTILE);
    }

    private static SpaceConvergence pair(String draw) {
        return SpaceConvergence.of(
                        Stan.sweep("parameters { real a; real b; } update { a = " + draw + "; b = normal_rng(0, 1); }"))
                .withBudget(4_000_000);
    }

    @Test
    void aSmallEffectiveSizeIsRaisedUntilDrawsLieInTheTail() {
        RunGoal goal = RunGoal.effectiveSize(40).ofQuantile(0.99);
        RunLength line = written("x = normal_rng(0, 1);").runLength(Observable.STATE, goal);
        RunLength space = pair("normal_rng(0, 1)").runLength(goal).longest();
        assertThat(List.of(line, space)).allSatisfy(length -> {
            assertThat(length.steps().orElseThrow()).isBetween(980.0, 1150.0);
            assertThat(length.notes()).anyMatch(note -> note.contains("too few draws beyond"));
        });
    }

    @Test
    void aQuantileNearAPoleLiesBeyondTheValuesAtEvenlySpreadStates() {
        RunLength length = walk("-(x - 0.3)^2 / 2", 2.4)
                .runLength(
                        Formula.observable("1 / x", Support.LINE),
                        RunGoal.effectiveSize(400).ofQuantile(0.0001));
        assertThat(length.mean().orElseThrow()).isCloseTo(-3813.7, withinPercentage(0.01));
    }

    /** By the law of the order statistic, 2,550 independent draws give this error. */
    @Test
    void theSteeperSideOfAQuantileCountsForMore() {
        RunLength length = written("x = normal_rng(0, 1);")
                .runLength(
                        Formula.observable("x^4", Support.LINE),
                        RunGoal.error(3e-8).ofQuantile(0.01));
        assertThat(length.steps().orElseThrow()).isBetween(2550.0, 3000.0);
    }

    /** The density alone gives 1,000 draws. The moments of the order statistic's beta law give about 1,520. */
    @Test
    void tenDrawsBesideAPoleAreNotEnough() {
        double slope = Math.PI * 0.01;
        RunGoal goal = RunGoal.error(slope * Math.sqrt(0.01 * 0.99 / 1000)).ofQuantile(0.01);
        RunLength length = written("x = normal_rng(0, 1);").runLength(Formula.observable("x^2", Support.LINE), goal);
        assertThat(length.steps().orElseThrow()).isCloseTo(1520, withinPercentage(3));
    }

    @Test
    void aPoleInsideTheWindowDoesNotLengthenTheRun() {
        double score = 0.0501536;
        double slope = 3 * score * score * Math.sqrt(2 * Math.PI * Math.exp(score * score));
        double steps = 1e6;
        RunGoal goal = RunGoal.error(slope * Math.sqrt(0.52 * 0.48 / steps)).ofQuantile(0.52);
        assertThat(pair("normal_rng(0, 1)^3").runLength(goal).rows().get(0).steps())
                .isBetween(steps, 2 * steps);
    }

    @Test
    void anExtremeQuantileIsFoundFromTheTailAlone() {
        double score = 3.7190165;
        double steps = 0.9999 * 0.0001 * 2 * Math.PI * Math.exp(score * score) / (0.02 * 0.02);
        SpaceRunLength length = pair("normal_rng(0, 1)")
                .withBudget(12_000_000)
                .runLength(RunGoal.error(0.02).ofQuantile(0.9999));
        assertThat(length.rows()).hasSize(2).allSatisfy(row -> {
            assertThat(row.mean()).isCloseTo(score, within(0.04));
            assertThat(row.steps()).isBetween(steps, 2.2 * steps);
        });
    }

    private static Convergence walk(String logDensity, double step) {
        return Convergence.of(Samplers.randomWalk(step).on(Formula.logDensity(logDensity)));
    }

    @Test
    void aSmoothValleyHasADensityAndAJumpHasNone() {
        RunGoal median = RunGoal.error(0.05).ofQuantile(0.5);
        RunLength valley =
                walk("log_sum_exp(-(x - 3)^2 / 2, -(x + 3)^2 / 2)", 6).runLength(Observable.STATE, median);
        assertThat(valley.sd().orElseThrow())
                .isCloseTo(0.5 * Math.sqrt(2 * Math.PI * Math.exp(9)), withinPercentage(1));
        RunLength jump = walk("x < 0 ? x : log(2) - 2 * x", 2).runLength(Observable.STATE, median);
        assertThat(jump.steps()).isEmpty();
        assertThat(jump.reason()).contains("jump");
    }

    @Test
    void theCutOfTheCircleIsNamedWhereTheObservableJumpsThere() {
        Convergence angle =
                Convergence.of(Samplers.randomWalk(1).on(Formula.logDensity("2 * cos(x - 3)", Support.CIRCLE)));
        assertThat(angle.runLength(Observable.STATE, RunGoal.DEFAULT).caveats())
                .anyMatch(caveat -> caveat.is(LineRunReason.OBSERVABLE_NOT_PERIODIC));
        assertThat(angle.runLength(Formula.observable("sin(x)", Support.CIRCLE), RunGoal.DEFAULT)
                        .caveats())
                .noneMatch(caveat -> caveat.is(LineRunReason.OBSERVABLE_NOT_PERIODIC));
    }
}
