package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

class FormulaTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -3^2;                         -9
            2^3^2;                        512
            2^-1^2;                       0.5
            1/2;                          0.5
            8/4/2;                        1
            1 - 2 - 3;                    -4
            1 + 2 * 3 < 8 == 1;           1
            1 || 0 && 0;                  1
            !0 + !5;                      1
            2 && 3;                       1
            0 ? 1 : 0 ? 2 : 3;            3
            (2 <= 2) + (2 >= 3) + (1 != 2); 2
            .5e1 + 1. + 1_000;            1006
            1 /* one */ + 2 // three;     3
            round(-2.5) + round(0.49999999999999994); -3
            ceil(1.2) + trunc(-1.7) + floor(-0.5);    0
            step(0) + step(-1) + fabs(-2);            3
            fmod(-7, 3);                  -1
            lmultiply(0, 0);              0
            1e200 * 1e200 / 1e200 / 1e200; 1
            pi();                         3.141592653589793
            log(e());                     1
            sqrt2();                      1.4142135623730951
            1 + machine_precision();      1.0000000000000002
            -inf;                         -Infinity
            log(0);                       -Infinity
            log_diff_exp(negative_infinity(), negative_infinity()); -Infinity
            positive_infinity();          Infinity
            """)
    void readsConstants(String text, double value) {
        assertThat(Formula.number(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -x^2/2;                   -(x^2) / 2
            1/2*x;                    (1 / 2) * x
            2^-x^2;                   2^(-(x^2))
            ((x))-(1-x);              x - (1 - x)
            x>0&&x<1||x>2?1:0;        ((x > 0 && x < 1) || x > 2) ? 1 : 0
            normal_lpdf(x|1e-9,2.50); normal_lpdf(x | 1e-9, 2.5)
            """)
    void showsHowItWasRead(String text, String shown) {
        assertThat(Formula.logDensity(text)).hasToString(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0,inf;          0;         Infinity
            -inf,3;         -Infinity; 3
            (0, 1);         0;         1
            [0, inf);       0;         Infinity
            (1+1)/2,(3);    1;         3
            fmin(0,1),2*pi(); 0;       6.283185307179586
            """)
    void readsSupports(String text, double lower, double upper) {
        assertThat(Formula.support(text)).isEqualTo(new Support(lower, upper));
    }

    @Test
    void readsSamplers() {
        assertThat(Formula.sampler("rwm(step=1/2)")).isEqualTo(Samplers.randomWalk(0.5));
        assertThat(Formula.sampler("mala(0.3)")).isEqualTo(Samplers.mala(0.3));
        assertThat(Formula.sampler(" ula( step = 2 ) ")).isEqualTo(Samplers.ula(2));
        assertThat(Formula.sampler("hmc(leapfrogs=2*2, step=0.25)")).isEqualTo(Samplers.hmc(0.25, 4));
        assertThat(Formula.sampler("hmc(0.25, leapfrogs=4)")).isEqualTo(Samplers.hmc(0.25, 4));
    }

    @Test
    void aBranchNotTakenDoesNotPoisonTheOther() {
        assertThat(Jet.of("x > 0 ? sqrt(x) : -x^2", -3)).isEqualTo(new Jet(-9, 6, -2));
        assertThat(Jet.of("x > 0 && log(x) < 1", -3)).isEqualTo(new Jet(0, 0, 0));
        assertThat(Jet.of("log_sum_exp(log(fmax(0, x)), -x^2)", -3)).isEqualTo(new Jet(-9, 6, -2));
    }

    @Test
    void aGapHasZeroDensityAndNoSlope() {
        assertThat(Jet.of("log(fmax(0, 1 - (abs(x) - 2)^2))", 0.5)).isEqualTo(new Jet(Double.NEGATIVE_INFINITY, 0, 0));
    }

    @Test
    void derivativesAtAKinkAreThoseOfOneSide() {
        assertThat(Jet.of("-abs(x)^2", 0)).isEqualTo(new Jet(0, 0, -2));
        assertThat(Jet.of("-abs(x)", 0)).isEqualTo(new Jet(0, -1, 0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "log(x * exp(-x^2))",
                "log(exp(x) - exp(-x))",
                "log(-exp(x))",
                "sqrt(x)",
                "x^1.5",
                "fmax(0, log(x))",
                "log(x) > 0"
            })
    void aDomainErrorIsNaN(String text) {
        assertThat(Jet.of(text, -1).value()).isNaN();
    }

    @Test
    void partsMayOverflowWhereTheWholeDoesNot() {
        Jet hyperbolic = Jet.of("-sqrt(1 + x^2)", 1e300);
        assertThat(hyperbolic.value()).isCloseTo(-1e300, withinPercentage(1e-13));
        assertThat(hyperbolic.gradient()).isCloseTo(-1, withinPercentage(1e-13));
        assertThat(Jet.of("x * exp(x) / (1 + exp(x))", 1e200).value()).isEqualTo(1e200);
        assertThat(Jet.of("x^2 < x^4", 1e200).value()).isEqualTo(1);
        assertThat(Jet.of("exp(-x^2) > 0", 50).value()).isEqualTo(1);
        assertThat(Jet.of("-x^2 + sin(x^2)", 1e200).value()).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void anOutputMayBeTheInput() {
        double[] x = {3, 1e200};
        Formula.logDensity("x^2 - x^4").evaluator().evaluate(2, x, x, null, null);
        assertThat(x).containsExactly(-72, Double.NEGATIVE_INFINITY);
    }

    @Test
    void aSumMayHaveThousandsOfTerms() {
        String sum = IntStream.range(0, 4000).mapToObj(i -> "-(x-" + i + ")^2").collect(Collectors.joining());
        Target target = Formula.logDensity(sum);
        assertThat(Jet.of(target.evaluator(), 0)).isEqualTo(new Jet(-3999.0 * 4000 * 7999 / 6, 3999.0 * 4000, -8000));
        assertThat(target.toString()).endsWith("(x - 3999)^2");
        assertThat(target.landmarks().orElseThrow().centres()).contains(1999.5);

        String mixture = IntStream.range(0, 4000)
                .mapToObj(i -> "exp(-" + i + "*x)")
                .collect(Collectors.joining("+", "log(", ")"));
        assertThat(Jet.of(mixture, 1).value()).isCloseTo(-Math.log1p(-Math.exp(-1)), withinPercentage(1e-12));
    }

    @Test
    void theDeepestNestingFitsASmallStack() throws InterruptedException {
        double[] value = new double[1];
        Runnable read = () -> value[0] =
                Jet.of("abs(".repeat(100) + "x" + ")".repeat(100), -2).value();
        Thread thread = new Thread(null, read, "small stack", 512 * 1024);
        thread.start();
        thread.join();
        assertThat(value[0]).isEqualTo(2);
    }
}
