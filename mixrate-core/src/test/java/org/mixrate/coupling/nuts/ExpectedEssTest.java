package org.mixrate.coupling.nuts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

class ExpectedEssTest {
    /** The limit assumes a spread of 0.2 where it has few sizes, so a wider one is tried only with many. */
    @ParameterizedTest
    @CsvSource({"1, 0.2", "2, 0.2", "4, 0.2", "8, 0.25", "32, 0.4"})
    void nineFurtherRunsInTenReachThePredictedSize(int groups, double spread) {
        Random random = new Random(groups);
        int repeats = 4000;
        double reached = 0;
        for (int repeat = 0; repeat < repeats; repeat++) {
            double low = ExpectedEss.predicted(Vectors.of(groups, i -> 500 * Math.exp(spread * random.nextGaussian())));
            reached += Statistics.normalBelow(Math.log(500 / low) / spread) / repeats;
        }
        assertThat(reached).isBetween(0.88, 0.96);
    }
}
