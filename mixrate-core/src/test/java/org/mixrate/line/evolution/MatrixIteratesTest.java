package org.mixrate.line.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

class MatrixIteratesTest {
    /** A chain that changes state with probability p is back where it began with probability (1 + (1 − 2p)ⁿ) / 2. */
    @Test
    void aVerySlowChainKeepsItsDigits() {
        double p = 1e-12;
        long steps = 700_000_000_001L;
        MatrixIterates iterates =
                new MatrixIterates(new DMatrixRMaj(new double[][] {{-p, p}, {p, -p}}), new double[] {1, 0});
        assertThat(iterates.at(steps)[0]).isCloseTo((1 + Math.exp(steps * Math.log1p(-2 * p))) / 2, within(1e-13));
    }
}
