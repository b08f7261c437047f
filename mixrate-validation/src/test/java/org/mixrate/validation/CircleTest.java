package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.reason.LineRateReason;
import org.mixrate.result.Curvature;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.Verdict;

class CircleTest {
    private static double w(Convergence chain, double x) {
        return chain.profile(x).points().get(0).figures().orElseThrow().w();
    }

    @Property(seed = "31", tries = 20, shrinking = ShrinkingMode.OFF)
    void turningTheCircleChangesNothingAndWIsTheLimitOfOneMinusCurvature(
            @ForAll @DoubleRange(min = -7, max = 7) double turn,
            @ForAll @DoubleRange(min = -3, max = 3) double x,
            @ForAll boolean hamiltonian) {
        String sampler = hamiltonian ? "hmc(0.4, 2)" : "barker(1.5)";
        Convergence plain = Chains.of("2 * cos(x) + sin(2 * x) / 3", "circle", sampler);
        Convergence turned =
                Chains.of("2 * cos(U) + sin(2 * U) / 3".replace("U", "(x - " + turn + ")"), "circle", sampler);
        assertThat(w(turned, x + turn)).isCloseTo(w(plain, x), within(1e-7));
        Curvature near = turned.curvature(List.of(new Curvature.Pair(x + turn - 1e-5, x + turn + 1e-5)));
        assertThat(1 - near.pairs().get(0).kappa().orElseThrow().value()).isCloseTo(w(plain, x), within(1e-5));
    }

    @Test
    void curvatureAcrossTheSeamUsesTheShorterArc() {
        Convergence flat = Chains.of("0 * x", "circle", "rwm(1)");
        List<Curvature.Entry> pairs = flat.curvature(
                        List.of(new Curvature.Pair(3, -3), new Curvature.Pair(0, 2 * Math.PI - 6)))
                .pairs();
        assertThat(pairs.get(0).kappa().orElseThrow().value())
                .isCloseTo(pairs.get(1).kappa().orElseThrow().value(), within(1e-9));
    }

    @Test
    void theFlatCircleIsBoundedBelowByItsFirstFourierMode() {
        Rate rate = Chains.of("0 * x", "circle", "rwm(1)").rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(Math.exp(-0.5) - 1e-5, Math.exp(-0.5));
        assertThat(rate.rate().orElseThrow()).isBetween(Math.exp(-0.5), 0.767555);
    }

    @Test
    void aConcentratedTargetHasARateNearThatOfItsNormalApproximation() {
        Rate rate = Chains.of("100 * cos(x)", "circle", "rwm(0.1)").rate();
        assertThat(rate.rateLower().orElseThrow()).isCloseTo(0.798132, within(2e-3));
        assertThat(rate.rate().orElseThrow()).isBetween(0.798, 0.9);
    }

    @Test
    void aFormulaThatDoesNotCloseIsUndecided() {
        Rate rate = Chains.of("x", "circle", "rwm(1)").rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(rate.cause().code()).isEqualTo(LineRateReason.DENSITY_NOT_PERIODIC);
    }

    /** ULA with step 1 on exp(cos x) is this update, and reaches the circle by another road. */
    @Test
    void anUpdateAgreesWithTheSamplerThatItWritesOut() {
        Convergence written = Chains.update("x = normal_rng(x - sin(x) / 2, 1);", "circle");
        Convergence sampled = Chains.of("cos(x)", "circle", "ula(1)");
        for (double x : new double[] {-3, 0.4, 2}) assertThat(w(written, x)).isCloseTo(w(sampled, x), within(1e-7));
        assertThat(written.rate().rate().orElseThrow())
                .isCloseTo(sampled.rate().rate().orElseThrow(), within(2e-4));
        assertThat(written.inspect().mean()).isEmpty();
    }

    /** The references are from a matrix on 900 cells, in NumPy. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = normal_rng(x + 0.5 * sin(x), 0.15);                          |                           | -0.98496 | 1.7222 | 0.4228
            x = normal_rng(2 * x + 0.3 * sin(x), 0.4);                       |                           | 0.00923  | 0.7688 | -0.4059
            x = x - 0.5 * sin(x) + uniform_rng(-1, 1);                       |                           | 0.76376  | 3.1350 | -0.1510
            x = normal_rng(bernoulli_rng(0.3) ? -x : x - 0.5 * sin(x), 0.5); |                           | 0.73496  | 6.4944 | 0.3699
            2 * cos(x)                                                       | normal(0, 1.5)            | 0.69777  | 2.1743 | 0.9665
            """)
    void updatesAndIndependenceMatchAGrid(String text, String proposal, double meanCosine, double time, double kappa) {
        Convergence chain = proposal == null
                ? Chains.update(text, "circle")
                : Chains.of(text, "circle", "independence(" + proposal + ")");
        RunLength length = chain.runLength(Chains.observable("cos(x)"), 0.01);
        assertThat(length.mean().orElseThrow()).isCloseTo(meanCosine, within(2e-5));
        assertThat(length.autocorrelationTime().orElseThrow().value()).isCloseTo(time, within(3e-4));
        Curvature across = chain.curvature(List.of(new Curvature.Pair(2.000147, -2.502802)));
        assertThat(across.pairs().get(0).kappa().orElseThrow().value()).isCloseTo(kappa, within(2e-4));
        Sample.Summary cosine = chain.sample(8000).summary().get(1);
        assertThat(cosine.mean()).isCloseTo(meanCosine, within(4 * cosine.meanError()));
    }

    @Test
    void aUniformProposalHasTheRateOfItsLargestWeight() {
        // 1 − inf q / π = 1 − I₀(2) / e².
        double truth = 1 - 2.2795853023360673 / Math.exp(2);
        Rate rate = Chains.of("2 * cos(x)", "circle", "independence(uniform(-pi(), pi()))")
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(truth - 1e-4, truth);
        assertThat(rate.rate().orElseThrow()).isBetween(truth, 0.75);
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform(-1, 1)", "exponential(1)", "cauchy(0, 1)"})
    void aProposalThatCannotBeWrappedIsRefused(String proposal) {
        assertThatThrownBy(() -> Chains.chain("cos(x)", "circle", "independence(" + proposal + ")"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("on the circle");
    }

    /** The autocovariance of cos x at the lag k is exp(−k σ² / 2) cos(k θ) / 2. */
    @Test
    void theRunOfAChainThatRotatesAllowsForItsEnds() {
        RunLength length =
                Chains.update("x = normal_rng(x + 0.1, 0.02);", "circle").runLength(Chains.observable("cos(x)"), 0.02);
        int steps = (int) length.steps().orElseThrow();
        double variance = steps / 2.0;
        for (int k = 1; k < steps; k++) variance += (steps - k) * Math.exp(-k * 0.0002) * Math.cos(0.1 * k);
        assertThat(Math.sqrt(variance) / steps).isBetween(0.005, 0.02);
    }

    @Test
    void drawsOfTheTargetCrossTheSeam() {
        Sample sample = Chains.of("-2 * cos(x)", "circle", "rwm(1)").sampleTarget(8000);
        assertThat(sample.warnings()).isEmpty();
        assertThat(sample.summary().get(0).mean()).isNaN();
        // −I₁(2) / I₀(2).
        assertThat(sample.summary().get(1).mean()).isCloseTo(-0.697775, within(0.02));
        assertThat(sample.summary().get(2).mean()).isCloseTo(0, within(0.03));
    }
}
