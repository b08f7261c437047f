package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Support;
import org.mixrate.line.update.StepSample;

class DriftConditionTest {
    /** For x' ~ N(0, 1 + a x²), Kesten's condition gives a variance if a < 1, and a fourth moment if 3 a² < 1. */
    @ParameterizedTest
    @CsvSource({"0.8, 2, true", "1.05, 2, false", "0.45, 4, true", "0.6, 4, false"})
    void anArchProcessHasTheMomentsOfKestensCondition(double a, int order, boolean finite) {
        DriftCondition condition =
                new DriftCondition(x -> StepSample.normal(0, Math.sqrt(1 + a * x * x)), Support.LINE, 0, 1e3);
        assertThat(condition.holds(x -> x, order, 1e3)).isEqualTo(finite);
    }
}
