package org.mixrate.line.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Target;

class SurveyTest {

    @Test
    void aNormalHasItsConstantAndQuantiles() {
        Survey survey = new Survey(Target.of(x -> -(x - 3) * (x - 3) / 8));
        assertThat(survey.logNormaliser()).isCloseTo(Math.log(8 * Math.PI) / 2, within(1e-9));
        assertThat(survey.law().quantile(0.975)).isCloseTo(3 + 2 * 1.959963984540054, within(1e-8));
        assertThat(survey.tail(1).orElseThrow().isHeavierThanExponential()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"1, false, false", "2, true, false", "2.1, true, true"})
    void aStudentLawHasTheMomentsBelowItsDegreesOfFreedom(double degrees, boolean mean, boolean variance) {
        Survey survey = new Survey(Target.of(x -> -(degrees + 1) / 2 * Math.log1p(x * x / degrees)));
        assertThat(survey.hasMoment(1)).isEqualTo(mean);
        assertThat(survey.hasMoment(2)).isEqualTo(variance);
        assertThat(survey.tail(-1).orElseThrow().isHeavierThanExponential()).isTrue();
    }
}
