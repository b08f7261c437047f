package org.mixrate.line.spectrum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Workers;

class TailLimitTest {
    /** In the tail exp(−x), the best tilt of a random walk of sd 1 is ½, and gives ½ + 2 e^⅛ Φ(−½) − e^½ Φ(−1). */
    @Test
    void aRandomWalkInAnExponentialTailHasItsChernoffRate() {
        Survey survey = new Survey(Target.of(x -> -Math.hypot(1e-2, x)));
        OneStepLaws steps = new OneStepLaws(new NoiseKernel(Samplers.randomWalk(1), survey), Workers.ONE);
        double exact = 0.5 + 2 * Math.exp(0.125) * 0.3085375387259869 - Math.exp(0.5) * 0.15865525393145707;
        assertThat(TailLimit.between(1e3, 2e3, steps)).isCloseTo(exact, within(1e-7));
        assertThat(TailLimit.between(0.5, 2e3, steps)).isZero();
    }
}
