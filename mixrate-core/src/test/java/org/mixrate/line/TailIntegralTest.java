package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TailIntegralTest {
    @Test
    void aPowerTailHasTheMomentsBelowItsIndex() {
        TailIntegral integral = TailIntegral.ofTarget(Fixtures.STUDENT);
        // With x = √3 tan θ, the second moment beyond √3 is (6 / π) ∫ sin² θ dθ from π/4 to π/2.
        assertThat(integral.outward(0, Math.sqrt(3), x -> x)).isCloseTo(0.75 + 1.5 / Math.PI, within(1e-3));
        assertThat(integral.outward(0, 1, x -> Math.pow(x, 1.45))).isFinite();
        assertThat(integral.outward(0, 1, x -> Math.pow(x, 1.5))).isInfinite();
    }

    @Test
    void aPoleIsSquareIntegrableOnlyBelowTheOrderOneHalf() {
        TailIntegral integral = TailIntegral.ofTarget(Fixtures.NORMAL);
        assertThat(integral.toward(0, 1, x -> Math.pow(x, -0.45))).isFinite();
        assertThat(integral.toward(0, 1, x -> Math.pow(x, -0.5))).isInfinite();
    }
}
