package org.mixrate.coupling.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Interval;

class DriftMomentTest {
    private static final int CHAINS = 4000;
    private static final Interval TILTS = new Interval(1e-3, 10);

    /** Random walks with normal steps of this mean, over eight steps. */
    private static double[][] walks(double mean) {
        Streams streams = Streams.of(1);
        double[][] values = new double[9][CHAINS];
        for (int look = 1; look < values.length; look++) {
            for (int i = 0; i < CHAINS; i++) values[look][i] = values[look - 1][i] + mean + streams.normal(0);
        }
        return values;
    }

    private static boolean[][] everywhere(boolean outside) {
        boolean[][] flags = new boolean[9][CHAINS];
        for (boolean[] row : flags) Arrays.fill(row, outside);
        return flags;
    }

    /** For steps from N(−μ, 1), E exp(λ Δ) is least at λ = μ, where it is exp(−μ² / 2). */
    @Test
    void aWalkWithDriftHasTheChernoffRate() {
        DriftMoment moment = DriftMoment.of(walks(-0.5), everywhere(true), 2, 1, TILTS);
        assertThat(moment.tilt()).isCloseTo(0.5, within(0.03));
        assertThat(moment.limits().lower()).isBetween(0.86, Math.exp(-0.125));
        assertThat(moment.limits().upper()).isBetween(Math.exp(-0.125), 0.9);
    }

    @Test
    void aWalkAwayHasNoRate() {
        assertThat(DriftMoment.of(walks(0.1), everywhere(true), 2, 1, TILTS)
                        .limits()
                        .upper())
                .isGreaterThan(1);
    }

    @Test
    void chainsInTheBulkDoNotCountUnlessOneIsLost() {
        double[][] values = walks(0.1);
        assertThat(DriftMoment.of(values, everywhere(false), 2, 1, TILTS).rate())
                .isZero();
        values[8][7] = Double.NaN;
        assertThat(DriftMoment.of(values, everywhere(false), 2, 1, TILTS).rate())
                .isInfinite();
    }
}
