package org.mixrate.coupling.decay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrawnQuantileTest {

    private static DrawnQuantile.Draws draws(DoubleUnaryOperator quantiles) {
        return DrawnQuantile.Draws.of(
                new Random(1).doubles(1 << 18).map(quantiles).toArray(), 64);
    }

    @Test
    void theSparsityIsTheSlopeOfTheQuantileFunction() {
        DrawnQuantile exponential = new DrawnQuantile(draws(u -> -Math.log1p(-u)), 0.9);
        assertThat(exponential.isSmooth()).isTrue();
        assertThat(exponential.sparsity()).isCloseTo(10, withinPercentage(5));
    }

    @Test
    void atomsAndGapsHaveNoDensity() {
        assertThat(new DrawnQuantile(draws(u -> Math.max(u, 0.45)), 0.5).isSmooth())
                .isFalse();
        assertThat(new DrawnQuantile(draws(u -> u < 0.52 ? u : u + 1), 0.5).isSmooth())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.99})
    void censoringTheOtherDrawsChangesNothing(double probability) {
        DrawnQuantile.Draws all = draws(u -> u);
        double cutoff = probability < 0.5 ? 0.1 : 0.9;
        double[][] tails = Arrays.stream(all.kept())
                .map(chain -> Arrays.stream(chain)
                        .filter(x -> (x < cutoff) == (probability < 0.5))
                        .toArray())
                .toArray(double[][]::new);
        DrawnQuantile whole = new DrawnQuantile(all, probability);
        DrawnQuantile censored = new DrawnQuantile(new DrawnQuantile.Draws(tails, all.each(), cutoff), probability);
        assertThat(censored.value).isEqualTo(whole.value);
        assertThat(censored.sparsity()).isEqualTo(whole.sparsity());
        assertThat(censored.sparsityError()).isEqualTo(whole.sparsityError());
    }
}
