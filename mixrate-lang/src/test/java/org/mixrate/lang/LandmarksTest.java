package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;

class LandmarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -(abs(x) - 3)^2 / 2;                0
            double_exponential_lpdf(x | 0.3, 1); 0.3
            -abs(x / 49 - 1);                   49
            -abs(exp(x) - 1);                   0
            log(fmax(0, 1 - (abs(x) - 2)^2));   -3 -1 0 1 3
            log((x - 3)^2);                     3
            log(x^2 - 6 * x + 9);               3
            1 / (x - 1e-30);                    1e-30
            x > 1 && x < 2 ? 0 : -x^2;          1 2
            asin(x / 4) + atanh(x / 2);         -4 -2 2 4
            cbrt(x - 1e100);                    1e100
            (x - 5)^1.5;                        5
            fmin(x^2, 4) + step(x - 7);         -2 2 7
            log_mix(0.5, uniform_lpdf(x | 2, 3), -x^2); 2 3
            """)
    void breaksAreExact(String formula, String points) {
        Landmarks landmarks = of(formula);
        assertThat(landmarks.breaks())
                .isEqualTo(Arrays.stream(points.split(" ", -1))
                        .map(Double::valueOf)
                        .toList());
        assertThat(landmarks.complete()).isTrue();
        assertThat(landmarks.periodic()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-x^4 / 4",
                "-sqrt(1 + x^2)",
                "-log(cosh(x))",
                "student_t_lpdf(x | 3, 1, 2)",
                "skew_normal_lpdf(x | 0, 1, 4)",
                "gumbel_lpdf(x | 0, 1)",
                "log(exp(-x^2) + 1 / (1 + x^2))",
                "log(0.3 * exp(-(x - 0.3)^2 / 2) + 0.7 * exp(-0.5 * (x + 2)^2))",
                "log_sum_exp(-(x - 1)^2 / (2 * 0.3^2), normal_lpdf(x | 2, 0.3))"
            })
    void aSmoothFormulaHasNoBreaksAndRoundingMakesNoCentres(String formula) {
        Landmarks landmarks = of(formula);
        assertThat(landmarks.breaks()).isEmpty();
        assertThat(landmarks.complete()).isTrue();
        assertThat(landmarks.centres()).isNotEmpty().isSorted().allMatch(x -> Math.abs(x) < 3);
    }

    @Test
    void aNamedTargetHasItsMode() {
        assertThat(Formula.target("normal(1e6, 0.001)").landmarks())
                .contains(new Landmarks(List.of(1e6), List.of(), true, false));
        assertThat(Formula.target("gamma(3, 1)").landmarks())
                .contains(new Landmarks(List.of(2.0), List.of(), true, false));
    }

    @Test
    void aMixtureHasEachModeAndCrossover() {
        List<Double> centres = of("log_mix(0.5, normal_lpdf(x | 0, 1), normal_lpdf(x | 30, 0.01))")
                .centres();
        assertThat(centres).contains(0.0, 30.0);
        // The densities are equal where 10⁴ (x − 30)² − x² = 2 log 100.
        double half = Math.sqrt(9e6 + 9999 * 2 * Math.log(100)) / 9999;
        assertHas(centres, 3e5 / 9999 - half, 1e-12);
        assertHas(centres, 3e5 / 9999 + half, 1e-12);
    }

    @Test
    void aNarrowBumpIsFound() {
        assertThat(of("-x^2/2 + 5*exp(-((x-1.3)/1e-4)^2)").centres()).contains(1.3);
        assertHas(of("-x^2/2 + 5*exp(-1e8*(x^3 - 2)^2)").centres(), Math.cbrt(2), 1e-15);
    }

    @Test
    void closeRootsOfAnExpandedPolynomialAreSeparated() {
        List<Double> breaks =
                of("abs(x^3 - 9.003*x^2 + 27.018002*x - 27.027006)").breaks();
        assertThat(breaks).hasSize(3);
        // Rounding of about 1e-14 over a slope of 1e-6.
        for (int i = 0; i < 3; i++) assertThat(breaks.get(i)).isCloseTo(3 + 0.001 * i, within(1e-7));
    }

    @Test
    void aDoubleRootNeedNotBeADouble() {
        assertHas(of("log(x^4 - 4*x^2 + 4)").breaks(), Math.sqrt(2), 1e-15);
    }

    @Test
    void endlessBreaksAreListedNearTheOriginAndTheMass() {
        Landmarks steps = of("floor(x) - (x - 1000.5)^2");
        assertThat(steps.complete()).isFalse();
        assertThat(steps.breaks()).contains(-1.0, 0.0, 1.0, 1000.0, 1001.0).hasSizeLessThan(600);

        Landmarks waves = of("abs(sin(x)) - x^2");
        assertThat(waves.complete()).isFalse();
        assertThat(waves.periodic()).isTrue();
        assertThat(waves.breaks()).contains(-Math.PI, 0.0, Math.PI);
        assertThat(of("lgamma(x)").complete()).isFalse();
    }

    @Test
    void kinksBeyondTheListedWavesAreNotDenied() {
        assertThat(of("abs(sin(x) - 2 + 1.5 * exp(-((x - 5000) / 1000)^2))").complete())
                .isFalse();
    }

    @Test
    void wavesThatNeverReachABreakLeaveTheListComplete() {
        Landmarks smooth = of("log(exp(-x^2) * (2 + sin(x)))");
        assertThat(smooth).returns(true, Landmarks::periodic).returns(true, Landmarks::complete);
        assertThat(smooth.breaks()).isEmpty();
        assertThat(smooth.centres()).hasSizeBetween(10, 400);

        Landmarks cut = of("fmax(sin(x), x^2 - 1)");
        assertThat(cut.complete()).isTrue();
        assertThat(cut.breaks()).hasSize(2);
    }

    @Test
    void wavesThatCrowdAnEndAreListedFromTheOtherSide() {
        Landmarks landmarks = of("sin(1 / x)", new Support(0, 1));
        assertThat(landmarks.periodic()).isTrue();
        assertHas(landmarks.centres(), 2 / Math.PI, 1e-15);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            floor(x);        0;    300; 299
            round(x^2);      -3;   3;   18
            abs(sin(x));     0;    100; 31
            log(1 + cos(x)); 0;    20;  3
            tan(x);          0;    10;  3
            lgamma(x);       -3.5; 1e9; 4
            """)
    void aBoundedSupportHasEveryBreak(String formula, double lower, double upper, int count) {
        Landmarks landmarks = of(formula, new Support(lower, upper));
        assertThat(landmarks.breaks()).hasSize(count).isSorted();
        assertThat(landmarks).returns(true, Landmarks::complete).returns(false, Landmarks::periodic);
    }

    @Property(seed = "7", tries = 100)
    void landmarksFollowAChangeOfUnits(
            @ForAll @DoubleRange(min = -1e6, max = 1e6) double shift,
            @ForAll @IntRange(min = -100, max = 100) int decades) {
        double scale = Math.pow(10, decades);
        String z = "((x - " + shift * scale + ") / " + scale + ")";
        List<Double> breaks = of("abs(" + z + "^4 - 5 * " + z + "^2 + 4)").breaks();
        assertThat(breaks).hasSize(4);
        for (double root : new double[] {-2, -1, 1, 2}) assertHas(breaks, (shift + root) * scale, 1e-8 * scale);
    }

    private static void assertHas(List<Double> points, double point, double error) {
        assertThat(points).anyMatch(x -> Math.abs(x - point) <= error, "near " + point);
    }

    private static Landmarks of(String formula) {
        return of(formula, Support.LINE);
    }

    private static Landmarks of(String formula, Support support) {
        return Formula.logDensity(formula, support).landmarks().orElseThrow();
    }
}
