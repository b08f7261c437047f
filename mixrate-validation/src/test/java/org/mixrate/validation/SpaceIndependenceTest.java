package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.validation.Withheld.assertWithheld;

import org.junit.jupiter.api.Test;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRate;

/** The independence sampler under simulation. */
class SpaceIndependenceTest {
    private static final String WIDE = "independence(normal(0, 2))";

    /** The largest weight is 2² at the origin, so the rate is 3/4 and a move from there is refused as often. */
    @Test
    void theRateIsTheLargestChanceOfRejection() {
        SpaceConvergence chain =
                Posterior.of(Models.standard(2)).withBudget(2_000_000).under(Formula.sampler(WIDE));
        SpaceRate rate = chain.rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.75, 0.82);
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.73, 0.75);
        assertThat(chain.profile(new double[] {0, 0}).points().get(0).rejection())
                .isCloseTo(0.75, within(0.01));
    }

    @Test
    void onTheLineItAgreesWithQuadrature() {
        Convergence line = Chains.of("normal(1, 1)", WIDE);
        SpaceConvergence simulated = Posterior.of(Chains.target("normal(1, 1)", null))
                .withBudget(4_000_000)
                .under(Formula.sampler(WIDE));
        long truth = line.burnin(Start.at(5), Tolerance.of(0.05)).steps().orElseThrow();
        assertThat(simulated.burnin(Start.at(5), Tolerance.of(0.05)).steps().orElseThrow())
                .isBetween(truth, 2 * truth + 2);
        Estimate time = simulated.runLength(Observable.STATE, 0.01).slowest().orElseThrow();
        assertThat(line.runLength(Observable.STATE, 0.01)
                        .autocorrelationTime()
                        .orElseThrow()
                        .value())
                .isCloseTo(time.value(), within(2 * time.error()));
    }

    @Test
    void aProposalWithLightTailsGetsNoFigures() {
        SpaceConvergence chain =
                Models.plain(Models.standard(2)).under(Formula.sampler("independence(normal(0, 0.9))"));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).cause().code())
                .isEqualTo(PilotReason.PROPOSAL_TAILS_TOO_LIGHT);
        assertWithheld(chain.runLength(Observable.STATE, 0.1).longest(), PilotReason.PROPOSAL_TAILS_TOO_LIGHT);
        assertThat(chain.sample(4000).doubts()).anyMatch(doubt -> doubt.is(PilotReason.PROPOSAL_TAILS_TOO_LIGHT));
    }

    @Test
    void aProposalThatMissesPartOfTheSpaceIsRefused() {
        assertThatThrownBy(() -> Posterior.of(Models.standard(2)).under(Formula.sampler("independence(gamma(2, 1))")))
                .hasMessageContaining("does not cover");
    }
}
