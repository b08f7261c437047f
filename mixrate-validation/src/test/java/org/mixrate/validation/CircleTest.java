package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.mixrate.Convergence;
import org.mixrate.result.Curvature;
import org.mixrate.result.Rate;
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
        assertThat(rate.reason()).contains("periodic");
    }
}
