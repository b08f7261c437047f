package org.mixrate.coupling.decay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BatchMeansTest {

    /** Stationary autoregressions of variance 1, whose τ is (1 + ρ) / (1 − ρ). */
    private static BatchMeans blocks(double rho, int length) {
        Random random = new Random(1);
        BatchMeans blocks = new BatchMeans(4096, length, 0);
        for (int chain = 0; chain < blocks.squares.length; chain++) {
            double x = random.nextGaussian();
            for (int step = 0; step < BatchMeans.COUNT * length; step++) {
                x = rho * x + Math.sqrt(1 - rho * rho) * random.nextGaussian();
                blocks.means[step / length][chain] += x / length;
                blocks.squares[chain] += x * x / BatchMeans.COUNT / length;
            }
        }
        blocks.absorb();
        return blocks;
    }

    @Test
    void longBlocksGiveTheAutocorrelationTime() {
        BatchMeans blocks = blocks(0.8, 32);
        assertThat(blocks.time().value()).isCloseTo(9, withinPercentage(5));
        assertThat(blocks.hasLongMemory(BatchMeans.CHANCE)).isFalse();
        assertThat(blocks.mayLackVariance()).isFalse();
    }

    @Test
    void shortBlocksAreStillCorrelated() {
        BatchMeans blocks = blocks(0.8, 1);
        assertThat(blocks.neighbourCorrelation()).isBetween(0.7, 0.8);
        assertThat(blocks.hasLongMemory(BatchMeans.CHANCE)).isTrue();
    }
}
