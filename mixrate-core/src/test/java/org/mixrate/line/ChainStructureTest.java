package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.line.survey.Survey;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;

class ChainStructureTest {
    @Test
    void aRandomWalkHasARateOnlyInLightTails() {
        assertThat(structure(Samplers.randomWalk(1), Fixtures.NORMAL).obstacle())
                .isEmpty();
        assertThat(structure(Samplers.randomWalk(1), Fixtures.STUDENT)
                        .obstacle()
                        .map(Reason::code))
                .contains(LineRateReason.SUBEXPONENTIAL_TARGET);
    }

    /** On a normal, a Langevin step h multiplies the state by 1 − h² / 2, which is below −1 for h > 2. */
    @Test
    void aLangevinStepThatOvershootsEscapesOrIsRejected() {
        assertThat(structure(Samplers.ula(2.1), Fixtures.NORMAL).escape().map(Reason::code))
                .contains(LineChainReason.SAMPLER_OVERSHOOTS);
        assertThat(structure(Samplers.mala(2.1), Fixtures.NORMAL).obstacle().map(Reason::code))
                .contains(LineRateReason.REJECTION_TENDS_TO_ONE);
    }

    @Test
    void theSecondEigenvalueOfAnAutoregressionIsItsCoefficient() {
        assertThat(structure(Samplers.ula(1), Fixtures.NORMAL).tailAndEigenvalueBound())
                .isBetween(0.499, 0.5);
    }

    private static ChainStructure structure(Sampler sampler, Survey survey) {
        return Fixtures.chain(sampler, survey).structure();
    }
}
