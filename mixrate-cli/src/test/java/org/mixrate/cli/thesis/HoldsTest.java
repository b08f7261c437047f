package org.mixrate.cli.thesis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.result.Estimate;

class HoldsTest {
    @ParameterizedTest
    @CsvSource({"0.9, 0.01, YES", "1.1, 0.01, NO", "0.999, 0.01, UNDECIDED", "0.9999999, 1e-6, NO"})
    void aValueIsBelowOneOnlyByMoreThanItsError(double value, double error, Holds expected) {
        assertThat(Holds.below(Optional.of(new Estimate(value, error)), Optional.of(new Estimate(1, 0))))
                .isEqualTo(expected);
    }

    @Test
    void casesThatDisagreeOrAreOpenGiveNoPlainAnswer() {
        assertThat(Holds.forAll(List.of(Holds.YES, Holds.NO))).isEqualTo(Holds.PARTLY);
        assertThat(Holds.forAll(List.of(Holds.YES, Holds.UNDECIDED))).isEqualTo(Holds.UNDECIDED);
    }
}
