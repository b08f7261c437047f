package org.mixrate.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortingTest {
    private static final double[] TIES = {
        0.0, -0.0, 1, -1, Double.MIN_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 47, 48, 1000})
    void theOrderIsThatOfAStableSort(int count) {
        Random random = new Random(count);
        double[] values = Vectors.of(
                count, i -> random.nextBoolean() ? TIES[random.nextInt(TIES.length)] : random.nextGaussian());
        int[] expected = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> values[i]))
                .mapToInt(Integer::intValue)
                .toArray();
        assertThat(Sorting.order(values)).isEqualTo(expected);
    }
}
