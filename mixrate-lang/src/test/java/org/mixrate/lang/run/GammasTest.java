package org.mixrate.lang.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

class GammasTest {
    private static double[] logGamma(double... x) {
        double[] out = new double[x.length];
        new Gammas(x.length).run(Op.LGAMMA, 0, x.length, x, out);
        return out;
    }

    @Test
    void logGammaAgreesWithTheScalarFunctionAndIsAsEachAlone() {
        double[] x = DoubleStream.concat(
                        DoubleStream.of(-2.5, 1e-200, Gammas.SMALLEST, 1, 2, Math.nextDown(8.0), 8, 1e19, 1e200),
                        new SplittableRandom(1)
                                .doubles(2000)
                                .flatMap(u -> DoubleStream.of(12 * u, Math.exp(80 * u - 40))))
                .toArray();
        double[] out = logGamma(x);
        for (int i = 0; i < x.length; i++) {
            double expected = Scalars.apply(Op.LGAMMA, 0, x[i], 0);
            assertThat(out[i])
                    .isCloseTo(expected, within(3e-15 * Math.max(1, Math.abs(expected))))
                    .isEqualTo(logGamma(x[i])[0]);
        }
        assertThat(logGamma(Double.NaN)[0]).isNaN();
    }
}
