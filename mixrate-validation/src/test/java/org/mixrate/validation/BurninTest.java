package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.validation.ClosedFormsTest.cdf;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.LineRunReason;
import org.mixrate.result.Burnin;

class BurninTest {
    private static Burnin burnin(String target, String sampler, double start, double tolerance) {
        return Chains.of(target, sampler).burnin(Start.at(start), Tolerance.of(tolerance));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "burnins.csv", delimiter = ';')
    void referenceValues(
            String target,
            String sampler,
            double start,
            double tolerance,
            long steps,
            int step,
            double distance,
            double error) {
        Burnin burnin = burnin(target, sampler, start, tolerance);
        assertThat(burnin.steps()).hasValue(steps);
        assertThat(burnin.curve().get(step).distance()).isCloseTo(distance, within(error));
    }

    @ParameterizedTest
    @CsvSource({"0.1, 1000", "0.003, 1000", "0.002, 3"})
    void ulaOnTheNormalLosesItsMeanGeometricallyFromAnyDistance(double step, double start) {
        Burnin burnin = burnin("normal(0, 1)", "ula(" + step + ")", start, 0.02);
        // Once the variance has settled the bias is far below the mean, which is then the distance.
        long exact = (long) Math.ceil(Math.log(0.02 / start) / Math.log1p(-step * step / 2));
        assertThat(exact)
                .isBetween(burnin.stepsLower().orElseThrow(), burnin.steps().orElseThrow());
        assertThat(burnin.steps().orElseThrow()).isLessThanOrEqualTo(exact + exact / 1000);
        assertThat(burnin.curve())
                .hasSizeLessThan(1500)
                .anyMatch(point -> point.step() == burnin.steps().orElseThrow());
    }

    @Test
    void ulaNeverGetsBelowItsBias() {
        Burnin burnin = burnin("normal(0, 1)", "ula(1)", 3, 0.01);
        assertThat(burnin.bias().orElseThrow())
                .isCloseTo((Math.sqrt(4.0 / 3) - 1) * Math.sqrt(2 / Math.PI), within(1e-6));
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(LineRunReason.LIMIT_LAW_BEYOND_TOLERANCE);
    }

    @Test
    void aShiftedStationaryLawKeepsItsShapeSoBothDistancesAreKnown() {
        Convergence chain = Chains.update("x = normal_rng(0.8 * x, 0.6);", null);
        Burnin burnin = chain.burnin(Start.from(Chains.target("normal(4, 1)", null)), Tolerance.sd(0.05));
        assertThat(burnin.curve()).hasSizeGreaterThan(1);
        for (Burnin.Point point : burnin.curve()) {
            double mean = 4 * Math.pow(0.8, (double) point.step());
            assertThat(point.distance()).isCloseTo(mean, within(1e-6));
            assertThat(point.totalVariation().orElseThrow()).isCloseTo(2 * cdf(mean / 2) - 1, within(1e-4));
            assertThat(chain.bound(burnin).orElseThrow().at(point.step())).isGreaterThan(mean);
        }
        assertThat(burnin.steps()).hasValue(20);
    }

    @Test
    void aLawWithAtomsGetsNoTotalVariationAndErrorsThatCoverItsDistance() {
        // After n steps the law is even on 2ⁿ points, each at the left of its share of the limit, uniform(0, 2).
        Burnin burnin = Chains.update("x = x / 2 + bernoulli_rng(0.5);", null).burnin(Start.at(0), Tolerance.of(0.01));
        assertThat(burnin.curve()).hasSizeGreaterThan(7);
        assertThat(burnin.curve()).hasSizeGreaterThan(1);
        for (Burnin.Point point : burnin.curve()) {
            assertThat(point.distance()).isCloseTo(Math.pow(0.5, (double) point.step()), within(point.error()));
            assertThat(point.totalVariation()).isEmpty();
        }
    }

    @Test
    void theDefaultStartIsTheWorseFarQuantile() {
        Burnin burnin = Chains.of("gamma(3, 1)", "rwm(2)").burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(((Start.Point) burnin.start()).x()).isCloseTo(11.228872, within(1e-5));
        assertThat(burnin.tolerance().orElseThrow()).isCloseTo(0.1 * Math.sqrt(3), within(1e-9));
    }

    @Test
    void onTheFlatCircleTheFirstFourierModeDecides() {
        Burnin burnin = Chains.of("0 * x", "circle", "rwm(1)").burnin(Start.at(3), Tolerance.of(0.01));
        assertThat(burnin.curve().get(0).distance()).isCloseTo(Math.PI / 2, within(1e-9));
        assertThat(burnin.curve().get(8).distance()).isCloseTo(4 / Math.PI * Math.exp(-4), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    cauchy(0, 1); rwm(1); 0; TARGET_HAS_NO_MEAN
                    -x^4/4; ula(0.3); 1; SAMPLER_OVERSHOOTS
                    -x^4/4; mala(0.5); 10; LAW_STILL_DISTANT
                    """)
    void whatNeverConvergesSaysWhy(String target, String sampler, double start, String code) {
        Burnin burnin = burnin(target, sampler, start, 0.1);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code().name()).isEqualTo(code);
    }

    @Test
    void modesThatOnlyRareJumpsJoinMixAtTheRateOfThoseJumps() {
        // From a uniform point of one interval, a step lands in the other with this probability, about 1.6e-10.
        Convergence chain = Chains.of("log((x > 0 && x < 1) || (x > 7 && x < 8))", "rwm(1)");
        double crossing = overshoot(6) - 2 * overshoot(7) + overshoot(8);
        double expected = Math.log(3.5 / 0.5) / (2 * crossing);
        assertThat((double)
                        chain.burnin(Start.at(0.5), Tolerance.of(0.5)).steps().orElseThrow())
                .isCloseTo(expected, within(2e-3 * expected));
    }

    /** E (ξ − a)⁺. */
    private static double overshoot(double a) {
        return ClosedFormsTest.pdf(a) - a * cdf(-a);
    }

    @Test
    void aStartOutsideTheSupportIsRefused() {
        Convergence chain = Chains.of("gamma(3, 1)", "rwm(1)");
        assertThatThrownBy(() -> chain.burnin(Start.from(Chains.target("normal(3, 1)", null)), Tolerance.DEFAULT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("outside the support");
    }

    @Test
    void aStartThatNoMoveLeavesKeepsItsDistance() {
        // From −0.1 the gradient throws every proposal to about 36, where the density is e^−650.
        Burnin burnin = Chains.of("-x^2/2 - log1p_exp(-50 * x)", "mala(1.2)").burnin(Start.at(-0.1), Tolerance.DEFAULT);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.curve().get(burnin.curve().size() - 1).distance())
                .isCloseTo(burnin.curve().get(0).distance(), within(1e-6));
    }
}
