package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.mixrate.validation.Withheld.assertWithheld;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Tuning;
import org.mixrate.result.Verdict;

/** Chains in R^d on which a plain average over coupled pairs gives a confident wrong number. */
class SpaceGuardsTest {
    private static SpaceBurnin burnin(Model model, Sampler sampler) {
        return Models.plain(model).under(sampler).burnin(Start.at(0), Tolerance.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({"2, 0.5, 12", "5, 0.1, 30", "3, 0.02, -9"})
    void aFarModeIsFoundAndWeighed(int dimension, double share, double far) {
        SpaceConvergence chain =
                Models.plain(Models.twoModes(dimension, share, far)).under(Samplers.mala(1));
        SpaceBurnin burnin = chain.burnin(Start.at(0), Tolerance.of(0.1));
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(PilotReason.MODES_NOT_CROSSED);
        assertThat((double) burnin.cause().figures().get("percent")).isCloseTo(100 * share, within(0.05));
        assertThat(chain.rate().verdict()).isEqualTo(Verdict.UNDECIDED);
        assertWithheld(chain.runLength(Observable.STATE, 0.1).longest(), PilotReason.MODES_NOT_CROSSED);
        assertThat(chain.sample(400).warnings()).isNotEmpty();
    }

    @Test
    void aSamplerThatJumpsBetweenModesGetsItsBurnin() {
        SpaceConvergence chain = Models.plain(
                        Model.of(Chains.target("log_mix(0.5, normal_lpdf(x | -8, 1), normal_lpdf(x | 8, 1))", null)))
                .under(Samplers.randomWalk(16));
        assertThat(chain.burnin(Start.at(8), Tolerance.DEFAULT).steps().orElseThrow())
                .isBetween(10L, 80L);
        assertThat(chain.pilot().orElseThrow().sd().get(0)).isCloseTo(Math.sqrt(65), withinPercentage(3));
    }

    @Test
    void aTrapWithoutMassHoldsTheChainButNotThePilot() {
        SpaceConvergence chain = Models.plain(Models.twoModes(3, 1 - 1e-12, 40)).under(Samplers.mala(1));
        assertWithheld(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT), PairsReason.PAIRS_DID_NOT_MEET);
        assertThat(chain.pilot().orElseThrow().mean().get(0)).isCloseTo(40, within(0.1));
        assertThat(chain.burnin(Start.at(38), Tolerance.DEFAULT).steps()).isPresent();
    }

    @Test
    void pairsThatNeverEnterAFunnelsNeckAreNotBelieved() {
        SpaceConvergence chain =
                Models.plain(Models.funnel(5, 1.5)).withBudget(40_000_000).under(Samplers.mala(1.1));
        assertWithheld(chain.burnin(Start.at(1), Tolerance.DEFAULT, Pairing.of(20, 100)), PairsReason.TOO_FEW_PAIRS);
        SpaceProfile.Trend refusals = chain.profile().refusals().orElseThrow();
        assertThat(refusals.coordinate()).isZero();
        assertThat(refusals.side()).isEqualTo(SpaceProfile.Side.SMALL);
    }

    @Test
    void aStuckChainIsNamed() {
        Model quartic = Model.of(Models.names(2), x -> -(Math.pow(x[0], 4) + Math.pow(x[1], 4)) / 4);
        SpaceConvergence chain = Models.plain(quartic).under(Samplers.mala(0.8));
        Reason stuck = chain.burnin(Start.at(20), Tolerance.DEFAULT).cause();
        assertThat(stuck.code()).isEqualTo(PairsReason.CHAIN_STUCK_ON_SLOPE);
        assertThat(stuck.figures().get("place")).asString().startsWith("x[1] = 20");
        assertThat(chain.rate().verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
    }

    @Test
    void heavyTailsHaveNoRateAndMayHaveNoMoments() {
        assertThat(burnin(Models.student(3, 1), Samplers.randomWalk(1)).reason())
                .contains("index 1,", "no mean");
        assertThat(burnin(Models.student(3, 2), Samplers.randomWalk(1)).cause().code())
                .isEqualTo(PairsReason.TOLERANCE_LACKS_UNIT);
        SpaceRate rate = Models.plain(Models.student(3, 6))
                .under(Samplers.randomWalk(1.5))
                .rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(rate.reason()).contains("power", "index 6");
    }

    @Test
    void aHeavyTailWithoutMassIsNoObstacle() {
        Model faint = Model.of(
                Models.names(2),
                x -> Math.log(Math.exp(-x[0] * x[0] / 2) + 1e-40 / (1 + x[0] * x[0])) - x[1] * x[1] / 2);
        assertThat(burnin(faint, Samplers.mala(1)).steps()).isPresent();
    }

    @Test
    void anImproperDensityHasNoAnswer() {
        assertThat(burnin(Model.of(Models.names(2), x -> -x[0] * x[0] / 2), Samplers.mala(1))
                        .cause())
                .isEqualTo(PilotReason.IMPROPER_DIRECTION.of("x[2]"));
        assertWithheld(
                burnin(Model.of(Models.names(2), x -> -Math.pow(x[0] + x[1], 2) / 2), Samplers.mala(1)),
                PilotReason.PILOT_DRIFTED);
    }

    @Test
    void anUnstableChainEscapes() {
        SpaceConvergence chain = Models.plain(Models.gaussian(1, 0.1)).under(Samplers.ula(0.5));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).cause().code())
                .isEqualTo(PilotReason.CHAINS_ESCAPED);
        assertThat(chain.rate().verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertWithheld(chain.runLength(Observable.STATE, 0.1).longest(), PilotReason.CHAINS_ESCAPED);
        assertThat(chain.sample(4000).doubts()).anyMatch(doubt -> doubt.is(PilotReason.CHAINS_ESCAPED));
    }

    @Test
    void aGivenStartIsTriedOnlyWhereStansStartsAreNoStates() {
        Sweep narrow = Sweep.of(
                Models.names(2),
                2,
                (x, normals, next) -> Arrays.setAll(next, k -> x[k] < 5 ? Double.NaN : 50 + x[k] / 2 + normals[k]));
        assertThat(SpaceConvergence.of(narrow)
                        .burnin(Start.DEFAULT, Tolerance.DEFAULT)
                        .cause()
                        .code())
                .isEqualTo(PilotReason.ESCAPED_AT_FIRST_STEP);
        assertThat(SpaceConvergence.of(narrow)
                        .burnin(Start.at(90), Tolerance.DEFAULT)
                        .steps())
                .isPresent();
        // This chain is stable near 0 alone, and a start there must not hide that.
        Sweep cubic = Sweep.of(
                Models.names(2),
                2,
                (x, normals, next) -> Arrays.setAll(next, k -> x[k] * x[k] * x[k] + 0.01 * normals[k]));
        assertThat(SpaceConvergence.of(cubic)
                        .burnin(Start.at(0), Tolerance.DEFAULT)
                        .cause()
                        .code())
                .isEqualTo(PilotReason.CHAINS_ESCAPED);
    }

    @Test
    void anUpdateWithTwoWellsOrNoneHasNoBurnin() {
        Sweep wells = Sweep.of(Models.names(2), 2, (x, normals, next) -> {
            next[0] = 0.5 * x[0] + 10 / (1 + Math.exp(40 - 4 * x[0])) + normals[0];
            next[1] = normals[1];
        });
        assertThat(SpaceConvergence.of(wells)
                        .withBudget(2_000_000)
                        .burnin(Start.at(0), Tolerance.DEFAULT)
                        .cause()
                        .code())
                .isEqualTo(PilotReason.FAR_STARTS_STAYED_APART);
        Sweep walk = Sweep.of(Models.names(2), 2, (x, normals, next) -> Arrays.setAll(next, k -> x[k] + normals[k]));
        assertThat(SpaceConvergence.of(walk)
                        .withBudget(2_000_000)
                        .burnin(Start.at(0), Tolerance.DEFAULT)
                        .cause()
                        .code())
                .isEqualTo(PilotReason.PILOT_CHAINS_DISAGREE);
    }

    @Test
    void aFewPairsDoNotVouchForATinyTolerance() {
        SpaceBurnin burnin = Models.plain(Models.standard(2))
                .under(Samplers.randomWalk(1.5))
                .burnin(Start.at(3), Tolerance.of(1e-4), Pairing.of(100, 200));
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(PairsReason.TOO_FEW_PAIRS);
    }

    @Test
    void pairsThatStayApartAreNotDropped() {
        SpaceBurnin burnin = Models.plain(Models.standard(2))
                .withBudget(1_000_000)
                .under(Samplers.randomWalk(0.001))
                .burnin(Start.at(3), Tolerance.DEFAULT);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.curve()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(PairsReason.PAIRS_DID_NOT_MEET);
        assertThat(burnin.cause().figures()).containsEntry("budget", CommonReason.BUDGET.of(1_000_000L, "densities"));
    }

    @Test
    void aTuningStaysNearItsBudget() {
        AtomicLong gradients = new AtomicLong();
        Model normal = Model.of(Models.names(2), (x, gradient) -> {
            gradients.incrementAndGet();
            gradient[0] = -x[0];
            gradient[1] = -x[1] / 1e4;
            return -x[0] * x[0] / 2 - x[1] * x[1] / 2e4;
        });
        Tuning tuning = Models.plain(normal)
                .withBudget(2_000_000)
                .tune(SamplerFamily.of(SamplerFamily.Kind.HMC), new Objective.Rate());
        assertThat(tuning.tried()).isNotEmpty();
        assertThat(gradients.get()).isLessThan(8_000_000);
    }
}
