package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.apache.commons.numbers.gamma.Erfc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Weight;

class ClosedFormsTest {
    static double cdf(double z) {
        return Erfc.value(-z / Math.sqrt(2)) / 2;
    }

    static double pdf(double z) {
        return Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    }

    /**
     * The acceptance and the mean move of a random walk on N(0, 1) from x ≥ 0. Moves into (−x, x) are all accepted;
     * the others have density (s/σ) exp(s²x²/2) times that of N(m x, s²), with m = 1/(1 + σ²) and s² = m σ².
     */
    private static double[] randomWalkOnTheNormal(double sigma, double x) {
        double m = 1 / (1 + sigma * sigma);
        double s = sigma * Math.sqrt(m);
        double scale = s / sigma * Math.exp(s * s * x * x / 2);
        double above = (x - m * x) / s;
        double below = (-x - m * x) / s;
        double outer = scale * (cdf(-above) + cdf(below));
        double innerMove = sigma * (pdf(2 * x / sigma) - pdf(0));
        double outerMove = (m - 1) * x * outer + scale * s * (pdf(above) - pdf(below));
        return new double[] {0.5 - cdf(-2 * x / sigma) + outer, innerMove + outerMove};
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.003, 0.01, 0.2, 0.667, 1.5, 4, 12})
    void theThesisRandomWalkIsMonotoneSoWIsTheSlopeOfItsMean(double x) {
        double h = Math.min(1e-3, x / 4);
        double near = randomWalkOnTheNormal(0.5, x + h)[1] - randomWalkOnTheNormal(0.5, x - h)[1];
        double far = randomWalkOnTheNormal(0.5, x + 2 * h)[1] - randomWalkOnTheNormal(0.5, x - 2 * h)[1];
        Profile.Figures figures = Chains.of("-x^2/2", "rwm(0.5)")
                .profile(x)
                .points()
                .get(0)
                .figures()
                .orElseThrow();
        assertThat(figures.w()).isCloseTo(1 + (8 * near - far) / (12 * h), within(1e-9));
        assertThat(figures.rejection()).isCloseTo(1 - randomWalkOnTheNormal(0.5, x)[0], within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.003, 0.5, 1.4142135623730951, 1.99})
    void ulaOnTheNormalIsAnAutoregression(double step) {
        double coefficient = Math.abs(1 - step * step / 2);
        double sd = step / Math.sqrt(1 - coefficient * coefficient);
        Rate rate = Chains.of("normal(0, 1)", "ula(" + step + ")").rate();
        assertThat(rate.rate().orElseThrow()).isBetween(coefficient, coefficient + 1e-3 * (1 - coefficient));
        assertThat(rate.rateLower().orElseThrow()).isBetween(coefficient - 1e-3 * (1 - coefficient), coefficient);
        Weight weight = rate.certificate().orElseThrow().weight();
        double meanDistance = 2 * (2 * cdf(2 / sd) - 1) + 2 * sd * pdf(2 / sd);
        assertThat(weight.constant(2)).isBetween(meanDistance * (1 - 1e-6), meanDistance * 1.01);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1, 1.5})
    void anExponentialTailSetsTheRateOfLangevin(double step) {
        // Far out on the logistic the chain is a walk with drift ε²/2 and variance ε².
        double limit = Math.exp(-step * step / 8);
        Rate rate = Chains.of("logistic(0, 1)", "ula(" + step + ")").rate();
        assertThat(rate.rate().orElseThrow()).isBetween(limit, limit + 1e-3 * (1 - limit));
    }

    @Test
    void theSurveyFindsBothModesAndTheirMassesInAnyUnits() {
        Inspection found = Convergence.inspect(
                Chains.target("log_mix(0.3, normal_lpdf(x | -2e-30, 1e-31), normal_lpdf(x | 5e-27, 1e-33))", null));
        assertThat(found.modes()).hasSize(2);
        assertThat(found.modes().get(0).mass()).isCloseTo(0.3, within(1e-8));
        assertThat(found.mean().orElseThrow()).isCloseTo(0.7 * 5e-27 - 0.3 * 2e-30, within(1e-35));
    }

    @Test
    void theSurveyIntegratesPolesAndKnowsWhichMomentsExist() {
        assertThat(Convergence.inspect(Chains.target("beta(0.1, 0.2)", null))
                        .mean()
                        .orElseThrow())
                .isCloseTo(1.0 / 3, within(1e-4));
        assertThat(Convergence.inspect(Chains.target("student_t(3, 0, 1)", null))
                        .sd()
                        .orElseThrow())
                .isCloseTo(Math.sqrt(3), within(1e-6));
        assertThat(Convergence.inspect(Chains.target("student_t(2, 0, 1)", null))
                        .sd())
                .isEmpty();
        assertThat(Convergence.inspect(Chains.target("cauchy(0, 1)", null)).mean())
                .isEmpty();
    }

    /** The rate of an independence sampler is 1 − 1 / sup(π / q) (Liu 1996), here reached at the end of the support. */
    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1.2, 2, 2.9})
    void anIndependenceSamplerConvergesAtItsLargestRejection(double proposalRate) {
        double truth = 1 - proposalRate / 3;
        Convergence chain = Chains.of("exponential(3)", "independence(exponential(" + proposalRate + "))");
        assertThat(chain.rate().rate().orElseThrow()).isBetween(truth, truth + 0.01 * (1 - truth));
    }
}
