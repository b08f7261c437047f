package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class LaneMathTest {
    private static final double[] EDGES = {
        0,
        1,
        2,
        0.5,
        Math.nextDown(1.0),
        Math.nextUp(1.0),
        Math.sqrt(2),
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN,
        708.4,
        709.78,
        709.79,
        745.13,
        745.14
    };

    private final double[] inputs = inputs();
    private final LaneMath math = new LaneMath(inputs.length);

    @Test
    void expIsWithinTwoUlp() {
        assertMatches(math::exp, StrictMath::exp);
    }

    @Test
    void logIsWithinTwoUlp() {
        assertMatches(math::log, StrictMath::log);
    }

    @Test
    void log1pIsWithinTwoUlp() {
        assertMatches(math::log1p, StrictMath::log1p);
    }

    @Test
    void leavesLaterLanesAlone() {
        double[] values = {0, 7};
        math.exp(1, values, values);
        assertThat(values).containsExactly(1, 7);
    }

    private void assertMatches(Kernel kernel, DoubleUnaryOperator reference) {
        double[] out = new double[inputs.length];
        kernel.apply(inputs.length, inputs, out);
        List<Double> wrong = new ArrayList<>();
        for (int i = 0; i < inputs.length; i++) {
            double expected = reference.applyAsDouble(inputs[i]);
            boolean right = Double.isFinite(expected)
                    ? Math.abs(out[i] - expected) <= 2 * Math.ulp(expected)
                    : Double.compare(out[i], expected) == 0;
            if (!right) wrong.add(inputs[i]);
        }
        assertThat(wrong).isEmpty();

        double[] inPlace = inputs.clone();
        kernel.apply(inPlace.length, inPlace, inPlace);
        assertThat(inPlace).isEqualTo(out);
    }

    private static double[] inputs() {
        SplittableRandom random = new SplittableRandom(1);
        return DoubleStream.concat(
                        DoubleStream.of(EDGES),
                        random.doubles(50_000).flatMap(u -> DoubleStream.of(2 * u, 760 * u, Math.exp(1455 * u - 745))))
                .flatMap(x -> DoubleStream.of(x, -x))
                .toArray();
    }

    private interface Kernel {
        void apply(int lanes, double[] in, double[] out);
    }
}
