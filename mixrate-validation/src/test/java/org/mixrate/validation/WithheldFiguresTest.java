package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.validation.Withheld.assertWithheld;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.QuantileReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Profile;
import org.mixrate.result.Result;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Verdict;

/** A small chain for each of the rarer reasons to withhold a figure. */
class WithheldFiguresTest {
    private static SpaceConvergence update(String statements) {
        String program = "parameters { real a; real b; } update { " + statements + " }";
        return SpaceConvergence.of(Stan.sweep(program)).withBudget(1_000_000);
    }

    private static SpaceConvergence besideNoise(String statements) {
        return update("a = normal_rng(0, 1); " + statements);
    }

    private static SpaceConvergence normals(int dimension, String sampler) {
        return Models.plain(Models.standard(dimension)).withBudget(100_000).under(Formula.sampler(sampler));
    }

    private static List<Reason.Code> codes(List<Reason> reasons) {
        return reasons.stream().map(Reason::code).toList();
    }

    private static void assertNoted(Result answer, Reason.Code code) {
        assertThat(codes(answer.caveats())).contains(code);
    }

    private static void assertUndecided(SpaceRate rate, Reason.Code code) {
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertWithheld(rate, code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            COUPLING_EXCEEDS_BUDGET   @ 10000   @ b = normal_rng(0.5 * b, 1);
            NO_DRIFT_WITHIN_BUDGET    @ 1500000 @ b = normal_rng(abs(b) > 1000 ? b : 0.9 * b, 1);
            PROGRAM_FAILS_AT_PROBE    @ 1000000 @ if (b > 1000) fatal_error("far"); b = normal_rng(0.5 * b, 1);
            COUPLING_LEFT_STATE_SPACE @ 1000000 @ b = bernoulli_rng(1e-9) ? exp(exp(19 + a)) : normal_rng(0.5 * b, 1);
            """)
    void anUpdateHasNoRate(SpaceRateReason code, long budget, String statements) {
        assertUndecided(besideNoise(statements).withBudget(budget).rate(), code);
    }

    @Test
    void aSamplerThatNeverMovesHasNoFigures() {
        SpaceConvergence stuck = normals(2, "rwm(step=1e6)");
        assertUndecided(stuck.rate(), SpaceRateReason.STATE_REJECTS_NEARLY_ALL);
        assertWithheld(stuck.runLength(RunGoal.DEFAULT), AutocorrelationReason.NO_MOVE_ACCEPTED);
        assertThat(codes(stuck.sample(400).doubts())).contains(DrawsReason.HARDLY_ANY_ACCEPTED);
        assertWithheld(stuck.withBudget(10_000_000).burnin(Start.at(1000), Tolerance.DEFAULT), PairsReason.CHAIN_STUCK);
    }

    @Test
    void aStartThatNeverComesBackHasNoBurnin() {
        Function<String, SpaceBurnin> fromFar = statements ->
                besideNoise(statements).withBudget(100_000).burnin(Start.at(1e6), Tolerance.of(0.1), Pairing.of(1, 20));
        assertWithheld(fromFar.apply("b = normal_rng(0.5 * b + (b > 1e5 ? b^2 : 0), 1);"), PilotReason.CHAINS_ESCAPED);
        assertWithheld(fromFar.apply("b = b > 1e5 ? b + 1 : normal_rng(0.5 * b, 1);"), PairsReason.PAIR_DID_NOT_MEET);
    }

    @Test
    void aFarStartGetsAdviceThatSuitsTheChain() {
        SpaceBurnin many = normals(40, "rwm(step=1)").withBudget(10_000).burnin(Start.at(1e5), Tolerance.of(0.1));
        assertWithheld(many, PairsReason.PAIRS_DID_NOT_MEET);
        assertNoted(many, PairsReason.START_NEARER);
        SpaceConvergence slow = besideNoise("b = normal_rng(0.9 * b, 1);");
        assertNoted(slow.burnin(Start.at(30), Tolerance.of(0.1), Pairing.of(1, 200)), PairsReason.LAG_BELOW_BURNIN);
    }

    @Test
    void anUpdateThatOverflowsHasNoContractionOrCurvature() {
        SpaceConvergence explosive = besideNoise("b = normal_rng(3 * b, 1);");
        assertNoted(explosive.profile(), DrawsReason.NO_DRAWS);
        assertNoted(explosive.curvature(), DrawsReason.NO_DRAWS);
        SpaceCurvature far = besideNoise("b = normal_rng(0.1 * b^3, 0.1);")
                .curvature(List.of(new SpaceCurvature.Pair(List.of(0.0, 0.0), List.of(0.0, 1e200))));
        assertThat(far.pairs().get(0).kappa()).isEmpty();
        assertNoted(far, PairsReason.PAIR_STEP_OVERFLOWS);
    }

    @Test
    void aPointOutsideTheModelIsNamed() {
        String program = "parameters { real a; real b; } model { target += log(a) - a - b^2; }";
        assertNoted(Models.plain(Stan.model(program)).inspect(new double[] {-1, 0}), PilotReason.POINT_OUTSIDE_MODEL);
    }

    private static SpaceRunLength quantile(double probability, long budget, String statements) {
        return besideNoise(statements)
                .withBudget(budget)
                .runLength(Quantity.named("b"), RunGoal.DEFAULT.ofQuantile(probability));
    }

    @Test
    void aQuantileOfAnUpdateHasNoRunLength() {
        assertWithheld(
                quantile(0.9, 1_000_000, "b = bernoulli_rng(0.5);"), AutocorrelationReason.NO_DRAW_ABOVE_QUANTILE);
        assertWithheld(
                quantile(0.9999, 100_000, "b = normal_rng(0.5 * b, 1);"),
                AutocorrelationReason.FEW_DRAWS_NEAR_QUANTILE);
        assertWithheld(quantile(0.5, 1_000_000, "b = lognormal_rng(0, 3);"), QuantileReason.QUANTILE_ERROR_WITHOUT_SD);
    }

    @Test
    void aConstantHasNoRunLength() {
        assertWithheld(
                besideNoise("b = 2;").runLength(Quantity.named("b"), RunGoal.DEFAULT),
                AutocorrelationReason.CONSTANT_IN_DRAWS);
    }

    /** The overflow is too rare for the pilot run to meet. */
    @Test
    void aChainOnItsWayOutIsNoFaultOfTheFunction() {
        SpaceConvergence chain = SpaceConvergence.of(
                        Stan.sweep(
                                "parameters { real a; real b; } update { a = normal_rng(0, 1); b = normal_rng(b > 30 ? 1.5 * b : 0.5 * b, 1); }"))
                .withBudget(1_000_000);
        assertWithheld(chain.runLength(Quantity.named("b"), RunGoal.DEFAULT), PilotReason.CHAINS_ESCAPED);
    }

    @Test
    void anEscapeAfterThePilotRunLeavesNoFigure() {
        SpaceConvergence chain = update(
                        "a = bernoulli_rng(2e-6) ? exp(exp(19 + a)) : normal_rng(0.5 * a, 1); b = normal_rng(0.5 * b, 1);")
                .withBudget(10_000_000);
        assertUndecided(chain.rate(), PilotReason.CHAINS_ESCAPED);
        assertThat(chain.pilot().orElseThrow().doubt()).isEmpty();
        assertWithheld(chain.runLength(Quantity.named("b"), RunGoal.DEFAULT), PilotReason.CHAINS_ESCAPED);
        RunGoal median = RunGoal.effectiveSize(100).ofQuantile(0.5);
        assertWithheld(chain.runLength(Quantity.named("b"), median), PilotReason.CHAINS_ESCAPED);
    }

    private static SpaceConvergence stoppedAt(String phrase) {
        return besideNoise("b = normal_rng(0.5 * b, 1);").withProgress(Models.stoppingAt(phrase));
    }

    @Test
    void anInterruptionAtAnyStageIsTheCause() {
        assertUndecided(stoppedAt("seeking the slowest").rate(), CommonReason.INTERRUPTED);
        SpaceRate late = stoppedAt("probing the tails").rate();
        assertUndecided(late, CommonReason.INTERRUPTED);
        assertThat(late.bulkRate().orElseThrow()).isBetween(0.45, 0.55);
        assertWithheld(stoppedAt("blocks of").runLength(RunGoal.DEFAULT), CommonReason.INTERRUPTED);
        assertWithheld(stoppedAt("choosing the lag").burnin(Start.at(3), Tolerance.DEFAULT), CommonReason.INTERRUPTED);
    }

    @Test
    void aQuantileOnTheLineHasNoRunLength() {
        Convergence walk = Chains.of("normal(0, 1)", "rwm(step=2)");
        RunGoal median = RunGoal.error(0.1).ofQuantile(0.5);
        assertWithheld(walk.runLength(Chains.observable("x > -9"), median), LineRunReason.QUANTILE_IS_MAXIMUM);
        RunGoal exact = RunGoal.error(1e-100).ofQuantile(0.5);
        assertWithheld(walk.runLength(Observable.STATE, exact), LineRunReason.QUANTILE_RUN_OVERFLOWS);
    }

    @Test
    void aChaoticSamplerHasNoRunLengthOrBurnin() {
        Convergence chaotic = Chains.of("-x^4", "hmc(step=0.6, leapfrogs=60)");
        assertWithheld(chaotic.runLength(RunGoal.DEFAULT), LineRunReason.POISSON_EQUATION_UNSOLVED);
        Burnin burnin = chaotic.burnin(Start.at(1), Tolerance.of(0.1));
        assertWithheld(burnin, LineRunReason.TRANSIENT_STEPS_UNRESOLVED);
    }

    @Test
    void atABreakWIsGivenOnlyIfItsSidesAgree() {
        Profile kink = Chains.of("-abs(x - 1) - x^2 / 2", "rwm(step=1)").profile(1);
        assertThat(kink.points().get(0).figures()).isEmpty();
        assertNoted(kink, LineRateReason.W_HAS_NO_LIMIT);
        Profile smooth = Chains.of("-x^2 / 2 - abs(x)^3", "rwm(step=1)").profile(0, 1e-6);
        assertThat(smooth.points().get(0).figures().orElseThrow().w())
                .isCloseTo(smooth.points().get(1).figures().orElseThrow().w(), within(1e-4));
    }

    @Test
    void anUpdateThatJumpsAtTheSeamHasNoRate() {
        assertWithheld(
                Chains.update("x = normal_rng(0.5 * x, 1);", "circle").rate(), LineRateReason.UPDATE_NOT_PERIODIC);
    }

    /** The quartiles of Student's law with 2 degrees of freedom are ±√(2/3), and those of a normal ±0.6745 sd. */
    @Test
    void withoutAVarianceTheToleranceComesFromTheQuartiles() {
        Burnin burnin = Chains.of("student_t(2, 0, 1)", "rwm(step=3)").burnin(Start.at(3), Tolerance.sd(0.5));
        assertNoted(burnin, LineRunReason.TOLERANCE_FROM_QUARTILES);
        assertThat(burnin.tolerance().orElseThrow()).isCloseTo(0.5 * Math.sqrt(2.0 / 3) / 0.6745, within(1e-3));
    }

    /** An update that draws afresh with the chance p, and else stays, has the rate 1 − inf p. */
    @Test
    void theChanceOfStayingBoundsTheRateOfAnUpdate() {
        String fresh = " { a = normal_rng(0, 1); b = normal_rng(0, 1); }";
        SpaceRate even =
                update("if (bernoulli_rng(0.5))" + fresh).withBudget(200_000).rate();
        assertThat(even.rate().orElseThrow()).isBetween(0.5, 0.9);
        String stuck = "if (abs(a - 1) > 1e-4 && bernoulli_rng(fmin(0.9, 3 * sqrt(abs(a - 1)))))";
        assertUndecided(update(stuck + fresh).rate(), SpaceRateReason.STATE_HOLDS_UPDATE);
    }

    @Test
    void anUpdateThatLosesFarStartsHasNoRate() {
        SpaceRate rate =
                besideNoise("b = normal_rng(abs(b) > 10 ? 8 * b : 0.5 * b, 1);").rate();
        assertWithheld(rate, PilotReason.ESCAPED_FROM_FAR_STARTS);
    }

    /** The bias is (1 / √(1 − step² / 4) − 1) √(π / 2) = 0.093. */
    @Test
    void aBiasNearTheToleranceLeavesNoBurnin() {
        SpaceConvergence ula = normals(2, "ula(step=0.73)").withBudget(1_000_000);
        assertWithheld(ula.burnin(Start.at(3), Tolerance.of(0.095)), PairsReason.SIMULATED_BIAS_MAY_EXCEED_TOLERANCE);
    }
}
