package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Samplers;
import org.mixrate.line.PoissonEquation.Solution;

class PoissonEquationTest {
    /** Unadjusted Langevin on a normal is an autoregression, with τ = (1 + a) / (1 − a) for its coefficient a. */
    @Test
    void anAutoregressionHasItsKnownTime() {
        List<Solution> solutions =
                PoissonEquation.solve(Fixtures.chain(Samplers.ula(1), Fixtures.NORMAL), Observable.STATE);
        Solution fine = solutions.get(0);
        assertThat(fine.variance()).isCloseTo(4.0 / 3, within(1e-4));
        assertThat(fine.agreesInVariance(solutions.get(1))).isTrue();
        assertThat(fine.timeCheckedBy(solutions.get(1)).orElseThrow().value()).isCloseTo(3, within(1e-4));
    }

    @Test
    void aTimeIsWithheldIfTheMeshesDifferOrExcursionsAddToIt() {
        Solution coarse = new Solution(0, 1, 10, 1, 0, 0);
        assertThat(new Solution(0, 1, 10.05, 1, 0, 0)
                        .timeCheckedBy(coarse)
                        .orElseThrow()
                        .error())
                .isCloseTo(0.05, within(1e-6));
        assertThat(new Solution(0, 1, 10.2, 1, 0, 0).timeCheckedBy(coarse)).isEmpty();
        assertThat(new Solution(0, 1, 10, 1, 0, 0.2).timeCheckedBy(coarse)).isEmpty();
        assertThat(new Solution(0, 1, 10, 1, 0.002, 0).agreesInVariance(coarse)).isFalse();
    }
}
