package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.lang.Stan;

/** A parabola narrows as it rises, and MALA sticks on its flanks, where a run seldom goes. */
@Tag("slow")
class CurvedRidgeTest {
    private static SpaceConvergence mala(double step, int seed) {
        return Models.plain(Stan.model("parameters { real a, b; } model { a ~ std_normal(); b ~ normal(a^2 / 2, 1); }"))
                .withBudget(100_000_000)
                .withSeed(seed)
                .under(Samplers.mala(step));
    }

    /** The eigenvalues of the transition matrix on a grid give b the τ 21 over a run of that length. Blocks alone show 14.5. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void theStaysAreCountedOrTheRunLengthIsWithheld(int seed) {
        assertThat(mala(1, seed)
                        .runLength(Quantity.named("b"), RunGoal.sd(0.01))
                        .steps()
                        .orElse(Long.MAX_VALUE))
                .isGreaterThan(200_000);
        assertThat(mala(0.3, seed)
                        .runLength(Quantity.named("b"), RunGoal.DEFAULT)
                        .steps())
                .isPresent();
    }

    /** Simulation with importance sampling of the starts beyond |a| = 3 gives τ = 46 ± 3, and so over 16,000 steps. Blocks show 21. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void soAreTheyAmongManyOtherCoordinates(int seed) {
        SpaceConvergence hmc = Models.plain(
                        Stan.model(
                                "parameters { real a, b; vector[15] z; } model { a ~ std_normal(); b ~ normal(a^2, 1); z ~ std_normal(); }"))
                .withSeed(seed)
                .withBudget(100_000_000)
                .under(Samplers.hmc(0.3, 4));
        assertThat(hmc.runLength(Quantity.named("b"), RunGoal.DEFAULT).steps().orElse(Long.MAX_VALUE))
                .isGreaterThan(16_000);
    }
}
