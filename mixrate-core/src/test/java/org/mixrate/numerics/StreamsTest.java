package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erfc;
import org.junit.jupiter.api.Test;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;

class StreamsTest {
    private static Streams keyed(int lanes) {
        Streams streams = new Streams(lanes);
        Arrays.setAll(streams.states, i -> Streams.key(7, i));
        return streams;
    }

    @Test
    void normalsHaveTheRightMassOutToTheTail() {
        double[] cuts = {-4.3, -3, -1, -0.05, 0, 0.3, 2, 4.1};
        long[] above = new long[cuts.length];
        Streams streams = keyed(500);
        double[][] rows = new double[40][500];
        double lagged = 0;
        int count = 1000 * 40 * 500;
        for (int round = 0; round < 1000; round++) {
            streams.normals(500, rows);
            lagged += Matrices.dot(rows[0], rows[1]);
            for (double[] row : rows) {
                for (double x : row) {
                    for (int j = 0; j < cuts.length && x > cuts[j]; j++) above[j]++;
                }
            }
        }
        for (int j = 0; j < cuts.length; j++) {
            double p = Erfc.value(cuts[j] / Math.sqrt(2)) / 2;
            assertThat((double) above[j]).isCloseTo(count * p, within(4 * Math.sqrt(count * p * (1 - p))));
        }
        assertThat(lagged).isCloseTo(0, within(4 * Math.sqrt(500_000)));
    }

    @Test
    void aLaneDrawsTheSameAloneAsInARow() {
        double[][] rows = new double[2000][9];
        keyed(9).normals(9, rows);
        Streams alone = Streams.of(Streams.key(7, 4));
        for (double[] row : rows) assertThat(alone.normal(0)).isEqualTo(row[4]);
    }

    @Test
    void logUniformsAreExponential() {
        double[] row = new double[100_000];
        keyed(row.length).logUniforms(row.length, row);
        assertThat(Statistics.mean(row)).isCloseTo(-1, within(0.012));
        assertThat(Statistics.quantile(row, 0.9)).isCloseTo(Math.log(0.9), within(0.004));
    }
}
