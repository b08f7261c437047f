package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;

/** Draws of finite chains, against their matrices and their exact analyses. */
class FiniteSamplingTest {
    private static final double[][] ROWS = {
        {0.5, 0.3, 0.2, 0}, {0, 0.1, 0.6, 0.3}, {0.7, 0, 0, 0.3}, {0.2, 0.2, 0.2, 0.4}
    };

    @Test
    void theStepsFollowTheMatrixAndTheMeanThePoissonEquation() {
        FiniteChain chain = TransitionMatrix.of(ROWS, List.of("10", "-3", "2.5", "7"));
        FiniteConvergence convergence = FiniteConvergence.of(chain);
        Sample sample = convergence.sample(100_000);
        StateNumbers numbers = new StateNumbers(chain);
        Sample.Draws draws = sample.draws();
        double[][] counts = new double[4][4];
        for (int run = 0; run < draws.chains(); run++) {
            for (int draw = draws.first(run) + 1; draw < draws.first(run + 1); draw++)
                counts[numbers.state(draws.value(draw - 1, 0))][numbers.state(draws.value(draw, 0))]++;
        }
        for (int x = 0; x < 4; x++) {
            double visits = Arrays.stream(counts[x]).sum();
            for (int y = 0; y < 4; y++)
                assertThat(counts[x][y] / visits).isCloseTo(ROWS[x][y], within(4 * Math.sqrt(ROWS[x][y] / visits)));
        }
        RunLength exact = convergence.runLength(new double[] {10, -3, 2.5, 7}, 1);
        Sample.Summary x = sample.summary().get(0);
        assertThat(x.mean()).isCloseTo(exact.mean().orElseThrow(), within(4 * x.meanError()));
        assertThat(x.meanError() / exact.standardError(100_000)).isBetween(0.85, 1.15);
        assertThat(sample.warnings()).isEmpty();
        assertThat(convergence.withThreads(1).sample(100_000).summary()).isEqualTo(sample.summary());
        assertThat(convergence.withSeed(1).sample(100_000).summary()).isNotEqualTo(sample.summary());
    }

    /** In one seed of eight, all four chains begin on one side of the bottleneck and agree. */
    @Test
    void drawsThatStayOnOneSideAreNeverTrusted() {
        double leak = 1e-9;
        FiniteConvergence chain = FiniteConvergence.of(TransitionMatrix.of(new double[][] {
            {0.5, 0.5, 0, 0}, {0.5, 0.5 - leak, leak, 0}, {0, leak, 0.5 - leak, 0.5}, {0, 0, 0.5, 0.5}
        }));
        List<List<String>> warnings = IntStream.range(0, 24)
                .mapToObj(seed -> chain.withSeed(seed).sample(4000).warnings())
                .toList();
        assertThat(warnings)
                .noneMatch(List::isEmpty)
                .anyMatch(some -> some.get(0).contains("stray from the law"));
    }

    @Test
    void aSmallPartThatNoChainReachesIsNoticed() {
        double leak = 1e-9;
        FiniteConvergence chain = FiniteConvergence.of(TransitionMatrix.of(new double[][] {
            {0.5, 0.5, 0}, {0.5, 0.5 - leak, leak}, {0, 6 * leak, 1 - 6 * leak}
        }));
        for (int seed = 0; seed < 4; seed++)
            assertThat(chain.withSeed(seed).sample(4000).warnings()).isNotEmpty();
    }

    @Test
    void aChainWithTwoClosedClassesHasNoDraws() {
        Sample sample = FiniteConvergence.of(TransitionMatrix.of(new double[][] {{1, 0}, {0, 1}}))
                .sample(100);
        assertThat(sample.draws().count()).isZero();
        assertThat(sample.warnings()).singleElement().asString().contains("no one stationary law");
    }
}
