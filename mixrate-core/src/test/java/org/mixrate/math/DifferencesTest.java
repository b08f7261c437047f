package org.mixrate.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferencesTest {
    /** From afar the first is an exact parabola, and the second a straight line on each side. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-100, 1e-20, 1e-12, 1, 1e20})
    void theSlopeDoesNotDependOnTheScale(double scale) {
        for (double z = -3.05; z < 3; z += 0.25) {
            assertThat(slope(u -> -u * u / 2, z, scale)).isCloseTo(-z, within(1e-8));
            assertThat(slope(u -> -Math.hypot(1, u), z, scale)).isCloseTo(-z / Math.hypot(1, z), within(1e-8));
        }
    }

    private static double slope(DoubleUnaryOperator function, double z, double scale) {
        Differences differences = new Differences();
        differences.take(x -> function.applyAsDouble(x / scale), z * scale, function.applyAsDouble(z), 1);
        return differences.slope() * scale;
    }
}
