package org.mixrate.finite.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.finite.TransitionMatrix;

class StepperTest {

    /** On the lazy walk round a cycle, cos(2πx / n) is an eigenvector. The rows take single steps, Chebyshev polynomials and squares. */
    @ParameterizedTest
    @CsvSource({"200, false, 1, 500", "200, true, 1, 2000", "60, false, 60, 1000"})
    void anEigenvectorShrinksByItsEigenvalue(int size, boolean reversible, int starts, long steps) {
        double[][] rows = new double[size][size];
        double[] law = new double[size];
        double[] wave = new double[size];
        for (int x = 0; x < size; x++) {
            rows[x][x] = 0.5;
            rows[x][(x + 1) % size] = rows[x][(x + size - 1) % size] = 0.25;
            law[x] = 1.0 / size;
            wave[x] = Math.cos(2 * Math.PI * x / size) / size;
        }
        double factor = Math.pow((1 + Math.cos(2 * Math.PI / size)) / 2, (double) steps);
        Stepper stepper = new Stepper(TransitionMatrix.of(rows).transitions(), law, reversible, starts);
        double[] moved = stepper.advance(wave, 0, steps);
        for (int x = 0; x < size; x++) assertThat(moved[x]).isCloseTo(factor * wave[x], within(1e-14));
    }
}
