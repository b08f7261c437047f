package org.mixrate.line.spectrum;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GalerkinEquilibriumTest {
    /** Two states that swap with probability p have the eigenvalue 1 − 2p. Both meshes understate p by the error. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-14, 1e-11, 1e-9, 1e-7})
    void anErrorThatBothMeshesShareStaysOutOfTheLowerBound(double error) {
        double swap = 1e-6;
        double computed = 1 - 2 * (swap - error);
        assertThat(GalerkinEquilibrium.eigenvalueBound(computed, computed, error, 1))
                .isBetween(1 - 2.001 * swap, 1 - 2 * swap);
    }
}
