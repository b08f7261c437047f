package org.mixrate.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderStatisticTest {

    /** For Q(u) = u² the mean square error follows from the second and fourth moments of the beta law. */
    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e4, 1e7})
    void theErrorMatchesTheMomentsOfTheBetaLaw(double n) {
        double p = 0.01;
        double rank = 1 + (n - 1) * p;
        double second = rank * (rank + 1) / ((n + 1) * (n + 2));
        double fourth = second * (rank + 2) * (rank + 3) / ((n + 3) * (n + 4));
        assertThat(new OrderStatistic(p, u -> u * u, 1e-9).errorFrom(0.7 * n, 2).applyAsDouble(n))
                .isCloseTo(Math.sqrt(fourth - 2 * second * p * p + Math.pow(p, 4)), withinPercentage(0.01));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1e-12})
    void aUniformMedianNeedsTheAsymptoticDraws(double error) {
        assertThat(new OrderStatistic(0.5, u -> u, 1e-3).drawsFor(error, 20))
                .isCloseTo(0.25 / error / error, withinPercentage(0.2));
    }
}
