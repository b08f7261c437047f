package org.mixrate.lang.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

class NormalsTest {
    private static double[] of(Op op, double... u) {
        double[] out = new double[u.length];
        new Normals(u.length).run(op, u.length, u, out);
        return out;
    }

    /** From mpmath, with 60 digits. */
    @ParameterizedTest
    @CsvSource({
        "PHI, -35.7, 1.9765810879591524e-279",
        "PHI, -1.3, 0.09680048458561033",
        "PHI, 0.4, 0.6554217416103242",
        "PHI, 21.1, 1.0",
        "LOG_PHI, -35.7, -641.7398723163902",
        "LOG_PHI, -1.3, -2.3351032786624426",
        "LOG_PHI, 0.4, -0.42247637022777607",
        "LOG_PHI, 21.1, -3.976805969529671e-99",
        "LOGIT_PHI, -4.9, -14.551182210171921",
        "MILLS, -35.7, 35.72796741920927",
        "MILLS, -1.3, 1.7703278323596512",
        "MILLS, 0.4, 0.5618827037969628",
        "MILLS, 21.1, 8.409824285204057e-98"
    })
    void keepsItsDigitsInBothTails(Op op, double u, double expected) {
        assertThat(of(op, u)[0]).isCloseTo(expected, within(2e-15 * Math.abs(expected)));
    }

    /** The scalar functions round u / √2, which the tails magnify by u². */
    @ParameterizedTest
    @EnumSource(names = {"PHI", "LOG_PHI", "MILLS", "LOGIT_PHI"})
    void agreesWithTheScalarFunctions(Op op) {
        double[] u = new Random(1).doubles(2000, -2, 2).map(x -> 4 * x * x * x).toArray();
        double[] out = of(op, u);
        for (int i = 0; i < u.length; i++) {
            double expected = Scalars.apply(op, 0, u[i], u[i]);
            assertThat(out[i]).isCloseTo(expected, within(2e-15 * (1 + u[i] * u[i]) * Math.abs(expected)));
        }
        for (double end : new double[] {Double.NEGATIVE_INFINITY, -1e300, 0, 1e300, Double.POSITIVE_INFINITY}) {
            double expected = Scalars.apply(op, 0, end, end);
            if (Double.isInfinite(expected)) assertThat(of(op, end)).containsExactly(expected);
            else assertThat(of(op, end)[0]).isCloseTo(expected, within(2e-15 * Math.abs(expected)));
        }
        assertThat(of(op, Double.NaN)[0]).isNaN();
    }
}
