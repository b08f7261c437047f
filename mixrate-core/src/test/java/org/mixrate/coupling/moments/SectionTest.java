package org.mixrate.coupling.moments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.mixrate.reason.MomentReason;

/** Tail indices along one line, against closed forms. */
class SectionTest {
    private static final double[] GRID = Section.grid(1e13);

    private static double normal(double t) {
        return -t * t / 2;
    }

    private static DoubleUnaryOperator student(double nu) {
        return t -> -(nu + 1) / 2 * Math.log1p(t * t / nu);
    }

    private static Function<double[], Section> line(DoubleUnaryOperator logDensity, DoubleUnaryOperator function) {
        return at -> new Section(at, Arrays.stream(at).map(logDensity).toArray(), new double[][] {
            Arrays.stream(at).map(function).map(Math::abs).toArray()
        });
    }

    private static double tail(DoubleUnaryOperator logDensity, DoubleUnaryOperator function) {
        return line(logDensity, function).apply(GRID).index(0, 1);
    }

    private static double pole(DoubleUnaryOperator function) {
        Function<double[], Section> line = line(SectionTest::normal, function);
        return new Poles(line.apply(GRID), line, new double[] {1}).indices[0];
    }

    @Test
    void aPowerOfAStudentVariableDividesItsIndex() {
        assertThat(tail(student(3), t -> t)).isCloseTo(3, within(1e-6));
        assertThat(tail(student(3), t -> t * t)).isCloseTo(1.5, within(1e-6));
    }

    @Test
    void theExponentialOfALaplaceVariableIsPareto() {
        assertThat(tail(t -> -2.5 * Math.abs(t), Math::expm1)).isCloseTo(2.5, within(0.05));
    }

    @Test
    void theExponentialOfAnyStudentVariableHasNoMean() {
        assertThat(tail(student(200), t -> Math.expm1(t / 5))).isCloseTo(0, within(1e-6));
        assertThat(tail(student(1e6), Math::expm1)).isCloseTo(0, within(1e-3));
    }

    @Test
    void lightTailsAndBoundedFunctionsKeepTheirMoments() {
        assertThat(tail(SectionTest::normal, Math::expm1)).isGreaterThan(30);
        assertThat(tail(student(1), Math::tanh)).isInfinite();
        assertThat(tail(student(5), t -> Math.log1p(Math.exp(t)))).isGreaterThan(4.9);
    }

    @Test
    void aPoleOfOrderKHasTheIndexOneOverK() {
        assertThat(pole(t -> 1 / (t - 1.1))).isCloseTo(1, within(0.01));
        assertThat(pole(t -> Math.pow(Math.abs(t - 1.1), -2.0 / 3))).isCloseTo(1.5, within(0.01));
        assertThat(pole(t -> 1 / (1e-3 + (t - 1.1) * (t - 1.1)))).isInfinite();
    }

    @Test
    void anIndexRulesOutTheMomentsThatItReaches() {
        assertThat(MissingMoment.of(MissingMoment.Cause.TAIL, 1.04)
                        .orElseThrow()
                        .order())
                .isEqualTo(1);
        assertThat(MissingMoment.of(MissingMoment.Cause.TAIL, 2).orElseThrow().reason("x"))
                .isEqualTo(MomentReason.MOMENT_DIVERGES_IN_TAIL.of("x", 2.0, 2));
        assertThat(MissingMoment.of(MissingMoment.Cause.TAIL, 2.1)).isEmpty();
    }
}
