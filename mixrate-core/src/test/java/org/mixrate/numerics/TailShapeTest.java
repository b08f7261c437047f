package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.math.TailShape;

class TailShapeTest {
    private static double shape(DoubleUnaryOperator ofUniform) {
        return TailShape.upperLimit(
                new SplittableRandom(1).doubles(100_000).map(ofUniform).toArray(), 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 0.5, 1, 2})
    void aParetoLawGivesItsShape(double shape) {
        assertThat(shape(u -> 7 - 1e-3 * Math.pow(u, -shape))).isCloseTo(shape, within(0.1));
    }

    @Test
    void lightTailsAndRareEventsHaveNone() {
        assertThat(shape(u -> -Math.log(u))).isLessThan(0.06);
        assertThat(shape(u -> u < 0.002 ? 1 : 0)).isLessThan(0.06);
        assertThat(shape(u -> 3)).isZero();
    }
}
