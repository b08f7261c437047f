package org.mixrate.line.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TrendTest {

    @Test
    void aGeometricSeriesIsSummed() {
        Trend trend = Trend.of(new double[] {0, 0.5, 0.75, 0.875}, 1e-9);
        assertThat(trend.kind()).isEqualTo(Trend.Kind.SETTLED);
        assertThat(trend.remainder()).isCloseTo(0.125, within(1e-15));
    }

    @Test
    void aLogarithmGrowsWithoutBound() {
        assertThat(Trend.of(new double[] {1, 2, 3, 4}, 1e-9).kind()).isEqualTo(Trend.Kind.GROWING);
    }

    @Test
    void aSlowOrIrregularRiseIsLeftOpen() {
        assertThat(Trend.of(new double[] {0, 1, 1.98, 2.94}, 1e-9)).isEqualTo(Trend.UNKNOWN);
        assertThat(Trend.of(new double[] {0, 1, 0.9, 1.1}, 1e-9)).isEqualTo(Trend.UNKNOWN);
    }

    @Test
    void oscillationBelowAnEarlierRecordIsSettled() {
        Trend trend = Trend.ofRipples(new double[] {0, 2, 1, 0.9, 1, 1.5}, 1e-9);
        assertThat(trend).isEqualTo(new Trend(Trend.Kind.SETTLED, 0));
    }
}
