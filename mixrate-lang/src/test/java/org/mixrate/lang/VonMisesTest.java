package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.mixrate.chain.Model;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

/** Its values, slopes and quantiles are in the tables of reference values. */
class VonMisesTest {
    @Test
    void aTargetLivesOnTheCircleUnlessItIsGivenAnInterval() {
        assertThat(Formula.target("von_mises(1, 2)").support()).isEqualTo(Support.CIRCLE);
        assertThat(Formula.target("von_mises(1, 2)", new Support(0, 6)).support())
                .isEqualTo(new Support(0, 6));
    }

    @Test
    void aHalfLineIsRefused() {
        assertThatThrownBy(() -> Formula.target("von_mises(1, 2)", Support.POSITIVE))
                .hasMessageContaining("infinite");
    }

    @Test
    void itIsAProposalOnTheCircleWhateverItsCentre() {
        Target landings = Formula.sampler("independence(proposal=von_mises(3, 2))")
                .onCircle()
                .proposalDensity()
                .orElseThrow();
        assertThat(Jet.of(landings.evaluator(), -1).value())
                .isCloseTo(Formula.number("von_mises_lpdf(-1 | 3, 2)"), within(1e-14));
    }

    @Test
    void drawsFallInTheTurnAroundTheCentre() {
        assertThat(Formula.distribution("von_mises(3, 2)").density().support())
                .isEqualTo(new Support(3 - Math.PI, 3 + Math.PI));
        for (String kappa : new String[] {"0", "2", "60"}) {
            assertThat(Formula.distribution("von_mises(3, " + kappa + ")").atScore(38))
                    .isCloseTo(3 + Math.PI, within(1e-14));
        }
    }

    @Test
    void aHugeConcentrationGivesNormalDraws() {
        assertThat(Formula.distribution("von_mises(0, 1e300)").atScore(-2)).isCloseTo(-2e-150, withinPercentage(1e-10));
    }

    /** There the terms that are dropped decide the weight of the branch. */
    @Test
    void underAConditionItKeepsTheTermsThatStanKeeps() {
        Model model = Stan.model("parameters { real x; } model { if (x > 0) [0.5, 2] ~ von_mises(x, 3); }");
        assertThat(Batch.at(model, 1).logDensity()[0]).isCloseTo(3 * (Math.cos(0.5) + Math.cos(1)), within(1e-14));
        assertThat(Batch.at(model, -1).logDensity()[0]).isZero();
    }
}
