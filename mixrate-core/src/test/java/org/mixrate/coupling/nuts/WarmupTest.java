package org.mixrate.coupling.nuts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.math.Statistics;

class WarmupTest {

    /** Stan's manual gives the first; the others follow from its rule that a window is stretched if the next would not fit. */
    @Test
    void theWindowsEndWhereStansDo() {
        assertThat(MetricWindows.ends(1000)).containsExactly(100, 150, 250, 450, 950);
        assertThat(MetricWindows.ends(500)).containsExactly(100, 150, 250, 450);
        assertThat(MetricWindows.ends(299)).containsExactly(100, 249);
        assertThat(MetricWindows.ends(150)).containsExactly(100);
        assertThat(MetricWindows.ends(149)).isEmpty();
    }

    @Test
    void aWindowGivesTheShrunkCovarianceOfItsOwnDraws() {
        MetricWindows windows = new MetricWindows(NutsSettings.DEFAULT.withMetric(Mass.Named.DENSE), 2);
        for (int iteration = 1; iteration <= 100; iteration++)
            assertThat(windows.add(iteration, new double[] {iteration, -2.0 * iteration}))
                    .isEqualTo(iteration == 100);
        Mass.Given metric = windows.close().orElseThrow();
        // The variance of 25 consecutive whole numbers is 25 · 26 / 12.
        double shrunk = 25.0 / 30 * 25 * 26 / 12;
        assertThat(metric.inverse(0, 0)).isCloseTo(shrunk + 1e-3 / 6, within(1e-10));
        assertThat(metric.inverse(0, 1)).isCloseTo(-2 * shrunk, within(1e-10));
    }

    @Test
    void dualAveragingFindsTheStepWithTheAskedAcceptance() {
        DualAveraging averaging = new DualAveraging(0.8, 1);
        double step = 1;
        for (int i = 0; i < 5000; i++) step = averaging.next(Math.exp(-step * step));
        assertThat(averaging.last(step)).isCloseTo(Math.sqrt(-Math.log(0.8)), within(0.01));
    }

    @Test
    void theLimitOnFailuresIsClopperAndPearsons() {
        assertThat(Statistics.shareUpperLimit(0, 128)).isCloseTo(1 - Math.pow(0.05, 1.0 / 128), within(1e-9));
        assertThat(Statistics.shareUpperLimit(7, 8)).isCloseTo(Math.pow(0.95, 1.0 / 8), within(1e-9));
    }
}
