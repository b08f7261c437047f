package org.mixrate.line.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;

class UpdateKernelTest {

    /** For T = a x + z, the law from x is normal, and both W and the secant between any two states are |a|. */
    @ParameterizedTest
    @ValueSource(doubles = {0.5, -0.8})
    void anAutoregressionHasItsClosedForms(double a) {
        Update update = Chain.of((x, z) -> a * x + z[0], 1, Support.LINE).update();
        LineKernel kernel =
                new UpdateKernel(update, 0, UpdateKernel.Outer.Points.single(new double[1]), new double[1][0]);
        Accuracy accuracy = new Accuracy(1e-9);
        OneStepLaw[] laws = kernel.at(new double[] {2, 3}, accuracy);
        assertThat(laws[0].moment(1)).isCloseTo(2 * (a - 1), within(1e-7));
        assertThat(laws[0].moment(2)).isCloseTo(1 + 4 * (a - 1) * (a - 1), within(1e-7));
        assertThat(laws[0].meanSlope()).isCloseTo(a, within(1e-7));
        assertThat(laws[0].variation(accuracy).total()).isCloseTo(Math.abs(a), within(1e-7));
        OneStepLaw secant = OneStepLaw.secant(laws[0], laws[1], 2, Weighting.NONE);
        assertThat(secant.variation(accuracy).total()).isCloseTo(Math.abs(a), within(1e-7));
    }
}
