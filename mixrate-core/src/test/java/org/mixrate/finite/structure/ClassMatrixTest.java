package org.mixrate.finite.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.finite.TransitionMatrix;

/** The period, spectrum and Poisson equation of walks on a cycle, whose matrices are circulant. */
class ClassMatrixTest {

    private static ClassDecomposition cycle(int size, double forward, double back) {
        double[][] rows = new double[size][size];
        for (int x = 0; x < size; x++) {
            rows[x][x] = 1 - forward - back;
            rows[x][(x + 1) % size] = forward;
            rows[x][(x + size - 1) % size] = back;
        }
        return new ClassDecomposition(TransitionMatrix.of(rows).transitions());
    }

    private static ClassMatrix matrix(ClassDecomposition classes) {
        return classes.matrix(classes.closed().get(0));
    }

    @ParameterizedTest
    @CsvSource({"6, 0.5, 0.5, 2, true", "7, 0.5, 0.5, 1, true", "6, 1, 0, 6, false", "6, 0.5, 0.25, 1, false"})
    void periodAndReversibility(int size, double forward, double back, int period, boolean reversible) {
        ClassMatrix matrix = matrix(cycle(size, forward, back));
        assertThat(matrix.period()).isEqualTo(period);
        assertThat(matrix.isReversible()).isEqualTo(reversible);
    }

    /** The second row is decided by a negative eigenvalue, and the third by a complex one. */
    @ParameterizedTest
    @CsvSource({"40, 0.25, 0.25", "41, 0.5, 0.5", "12, 0.5, 0.125"})
    void theSecondEigenvalueIsApproachedFromBelow(int size, double forward, double back) {
        double exact = IntStream.range(1, size)
                .mapToDouble(k -> 2 * Math.PI * k / size)
                .map(t -> Math.hypot(1 - (forward + back) * (1 - Math.cos(t)), (forward - back) * Math.sin(t)))
                .max()
                .orElseThrow();
        Spectrum spectrum = Spectrum.of(cycle(size, forward, back));
        assertThat(spectrum.sharp()).isTrue();
        assertThat(spectrum.lower().orElseThrow()).isBetween(exact - 1e-10, exact);
    }

    /** The larger cycle is solved by iteration. (I − P) h is 1/2 times the difference of h along the cycle. */
    @ParameterizedTest
    @ValueSource(ints = {9, Elimination.MOST_STATES + 1})
    void thePoissonEquationIsSolvedToItsStatedError(int size) {
        StationaryLaw stationary = StationaryLaw.of(matrix(cycle(size, 0.5, 0))).orElseThrow();
        assertThat(stationary.isPoissonExact()).isEqualTo(size == 9);
        for (double mass : stationary.law()) assertThat(mass).isCloseTo(1.0 / size, within(stationary.lawError()));
        double[] h = IntStream.range(0, size)
                .mapToDouble(x -> Math.cos(2 * Math.PI * x / size))
                .toArray();
        double[] f = IntStream.range(0, size)
                .mapToDouble(x -> (h[x] - h[(x + 1) % size]) / 2)
                .toArray();
        assertThat(stationary.poisson().apply(f).orElseThrow()).containsExactly(h, within(stationary.poissonError()));
    }
}
