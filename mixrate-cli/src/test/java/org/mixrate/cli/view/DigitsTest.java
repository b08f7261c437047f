package org.mixrate.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
    @Test
    void aMeanIsRoundedWhereItsStandardDeviationIs() {
        assertThat(Digits.beside(1000.123456, 0.5)).isEqualTo("1000.1235");
        assertThat(Digits.beside(1e-16, 1.7)).isEqualTo("0.000");
        assertThat(Digits.beside(9.866e-10, Math.sqrt(9.866e-10))).isEqualTo("9.866e-10");
        assertThat(Digits.beside(2.5, 0)).isEqualTo("2.5");
    }

    @Test
    void anAcceptanceShortOfOneIsNotAHundredPercent() {
        assertThat(Digits.percent(0.99996)).isEqualTo(">99.9%");
        assertThat(Digits.percent(1)).isEqualTo("100%");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0.917664,           0.9176,                 0.9177
            0.91770001,         0.9177,                 0.9178
            0.5,                0.5000,                 0.5000
            0.0729101,          0.07291,                0.07292
            0.9953324,          0.99533,                0.99534
            0.99999987654,      0.999999876,            0.999999877
            0.9999999999999999, 0.999999999999999900,   0.999999999999999900
            1.23456e-9,         1.234e-9,               1.235e-9
            0,                  0,                      0
            1,                  1,                      1
            """)
    void boundsRoundOutward(double value, String lower, String upper) {
        assertThat(Digits.lowerBound(value)).isEqualTo(lower);
        assertThat(Digits.upperBound(value)).isEqualTo(upper);
    }

    @Test
    void printedBoundsHoldTheRateAndKeepItsGap() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 10_000; i++) {
            double rate = 1 - Math.pow(10, -13 * random.nextDouble());
            double slack = (1 - rate) / 99 + Math.ulp(1.0);
            assertThat(Double.parseDouble(Digits.upperBound(rate)))
                    .isBetween(rate, rate + slack)
                    .isLessThan(1);
            assertThat(Double.parseDouble(Digits.lowerBound(rate))).isBetween(rate - slack, rate);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0.793419380549, 1e-12,    0.793419
            0.793419380549, 3e-4,     0.793
            0.793419380549, 0.2,      0.8
            -1.32411701352, 0,        -1.32412
            0.999999975522, 1e-12,    0.9999999755
            0.999999975522, 1e-5,     1.00000
            1,              0,        1.00000
            3e-13,          1e-12,    0
            0.93,           2,        0.9 ± 2
            6.20737993e-7,  1e-10,    6.207e-7
            123456.7,       300,      1.23e5
            0.5,            Infinity, unknown
            """)
    void estimatesKeepTheDigitsThatTheirErrorSupports(double value, double error, String text) {
        assertThat(Digits.estimate(value, error)).isEqualTo(text);
    }

    @Test
    void errorsAndConstantsRoundUp() {
        assertThat(Digits.error(3.2e-11)).isEqualTo("4e-11");
        assertThat(Digits.constant(4.12301)).isEqualTo("4.124");
        assertThat(Digits.constant(Double.POSITIVE_INFINITY)).isEqualTo("inf");
    }

    @Test
    void statesStayApartInAnyUnits() {
        assertThat(ruled(-3.0902, 1e-16, 3.0902)).containsExactly("-3.09", "0", "3.09");
        assertThat(ruled(1e6 - 0.0030902, 1e6, 1e6 + 0.0030902))
                .containsExactly("999999.99691", "1000000", "1000000.0031");
        assertThat(ruled(1.23456e-30, 0.001, 5.0)).containsExactly("1.235e-30", "0.001", "5");
    }

    private static List<String> ruled(Double... states) {
        return List.of(states).stream()
                .map(Ruler.over(List.of(states), x -> x, 4)::text)
                .toList();
    }

    @Test
    void anEstimateIsNotRoundedBelowItsLowerLimit() {
        assertThat(Digits.estimate(0.5941, 0.005, 0.58)).isEqualTo("0.59");
        assertThat(Digits.estimate(0.5941, 0.005, 0.5936)).isEqualTo("0.5941");
    }
}
