package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.mixrate.chain.Observable;

class ObservableLawTest {
    @Test
    void theSquareOfANormalIsChiSquared() {
        ObservableLaw law = new ObservableLaw(Fixtures.NORMAL.law(), Observable.of(x -> x * x));
        assertThat(law.quantile(0.95)).isCloseTo(3.841458820694124, within(1e-6));
        assertThat(law.cumulative(1)).isCloseTo(0.6826894921370859, within(1e-8));
        assertThat(law.indicator(4).landmarks().breaks()).containsExactly(-2.0, 2.0);
    }
}
