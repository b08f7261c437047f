package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.LineRateReason;
import org.mixrate.result.Bound;
import org.mixrate.result.Certificate;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;

/** Rates of chains whose steps from neighbouring points cross, so that no single step contracts by the true rate. */
class SharpRateTest {
    private static Certificate assertSharp(Rate rate, double truth) {
        assertThat(rate.cause().is(LineRateReason.CONTRACTION_OVER_MANY_STEPS)).isTrue();
        assertThat(rate.rate().orElseThrow()).isBetween(truth, truth + 0.03 * (1 - truth));
        Certificate certificate = rate.certificate().orElseThrow();
        assertThat(certificate.steps()).isGreaterThan(1);
        return certificate;
    }

    /** The truths are second eigenvalues on a fine grid. */
    @ParameterizedTest
    @CsvSource({"mala(1.7), 0.43748", "mala(2), 0.64815", "barker(2), 0.42205"})
    void tunedSamplersOnTheNormalAreSharp(String sampler, double truth) {
        assertSharp(Chains.of("normal(0, 1)", sampler).rate(), truth);
    }

    @Test
    void theBestRandomWalkKeepsItsOneStepBoundForShortRuns() {
        Certificate certificate =
                assertSharp(Chains.of("normal(0, 1)", "rwm(2.4)").rate(), 0.65174);
        Certificate single = certificate.oneStep().orElseThrow();
        assertThat(single.steps()).isOne();
        for (double w : single.weight().contraction(-2.2, 0.1, 1.3, 40))
            assertThat(w).isLessThan(single.rate());
        for (double w : certificate.weight().contraction(-2.2, 0.1, 1.3, 40))
            assertThat(w).isLessThan(certificate.rate());
        Certificate shortRun = certificate.shortRun().orElseThrow();
        assertThat(shortRun.rate()).isGreaterThan(certificate.rate());
        assertThat(shortRun.weight().constant(3))
                .isLessThan(certificate.weight().constant(3) / 5);
    }

    /** In a tail the chain is a walk with drift h² / 2 and sd h, whose rate is exp(−h² / 8). Its step jumps at 0. */
    @Test
    void ulaOnLaplaceHasTheRateOfItsTails() {
        assertSharp(Chains.of("double_exponential(0, 1)", "ula(0.5)").rate(), Math.exp(-0.25 / 8));
    }

    /** The slowest functions are sin x and cos x, which a normal step of sd h multiplies by exp(−h² / 2). */
    @Test
    void aShortWalkOnAFlatCircleHasTheRateOfItsFirstHarmonic() {
        assertSharp(Chains.of("0*x", "circle", "rwm(0.3)").rate(), Math.exp(-0.09 / 2));
    }

    @Test
    void bothBoundsLieAboveTheDistanceOnAGrid() {
        GridChain grid = new GridChain(-8, 8, 160, (x, noise, out) -> {
            out[0] = x + 2.4 * noise;
            return Math.min(1, Math.exp((x * x - out[0] * out[0]) / 2));
        });
        Convergence chain = Chains.of("normal(0, 1)", "rwm(2.4)");
        Certificate certificate = chain.rate().certificate().orElseThrow();
        assertThat(grid.rate()).isBetween(0.6512, certificate.rate());
        assertThat(SharpRateStudyTest.closest(certificate, grid, 0)).isBetween(0.1, 1.0);
        Bound bound = chain.bound(chain.burnin(Start.at(3), Tolerance.of(0.01))).orElseThrow();
        assertThat(bound.rate()).isEqualTo(certificate.shortRun().orElseThrow().rate());
    }

    /** A grid on ±40 gives 0.96496, and the tails are a little slower. */
    @Test
    void theWeightFollowsAPeriodicTail() {
        Rate rate = Chains.of("-sqrt(1+x^2)+1.5*sin(x)", "rwm(1)").rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.96496, 0.9652);
        assertThat(rate.rate().orElseThrow()).isLessThan(0.98);
    }

    /** A step spans a period. The tilted |K⁴| on one period gives 0.86841, and a grid on ±35 gives 0.86518. */
    @Tag("slow")
    @Test
    void aTailWithStrongRipplesHasARate() {
        Rate rate = Chains.of("-abs(x)+sin(2*x)", "rwm(2)").rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.868, 0.86841);
        assertThat(rate.rate().orElseThrow()).isBetween(0.86841, 0.95);
    }

    /**
     * The drift has the period π and the spread 2π. The tilted kernel on 64 points of the longer period has the least
     * Perron root 0.877132, and the bulk is faster.
     */
    @Test
    void aTailHasThePeriodOfItsWholeStepAndNotOfItsMean() {
        Rate rate = Chains.update("x = normal_rng(x - 0.5*tanh(x) + 0.1*sin(2*x), 1 + 0.6*cos(x));", null)
                .rate();
        assertThat(rate.rateLower().orElseThrow()).isBetween(0.877, 0.877133);
        assertThat(rate.rate().orElseThrow()).isBetween(0.877132, 0.91);
    }

    /** The truth is 1 − 1 / sup(π / q). W has a pole at 0, and the other end proposes moves to it. */
    @Test
    void anIndependenceSamplerOnABetaIsSharp() {
        assertSharp(
                Chains.of("1.6*log(x)+3.94*log(1-x)", "0,1", "independence(normal(0.51, 0.5432))")
                        .rate(),
                0.710544);
    }

    /** Each pole follows from the exponents. A scan sees W fall toward the first, and the others lie beyond it. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"beta(1.54, 1.5); rwm(0.5356); 1", "beta(1.4, 4); rwm(0.1); 0", "weibull(3, 1); rwm(0.1); 0"})
    void aPoleOfWAtAWallIsFoundAndLeavesTheRateSharp(String target, String sampler, double wall) {
        Rate rate = Chains.of(target, sampler).rate();
        assertThat(rate.supW().kind()).isEqualTo(Supremum.Kind.INFINITE);
        assertThat(rate.supW().at()).isEqualTo(wall);
        double lower = rate.rateLower().orElseThrow();
        assertThat(rate.rate().orElseThrow()).isBetween(lower, lower + 0.01 * (1 - lower));
    }

    /** Equal exponents give no pole. On the gamma W is finite too, but peaks near exp(−36), where no scan reaches. */
    @Test
    void withoutAPoleWIsNotCalledInfinite() {
        assertThat(Chains.of("beta(2, 2)", "rwm(0.3)").rate().supW().estimate()).isPresent();
        assertThat(Chains.of("gamma(1.5, 1)", "rwm(3)").rate().supW().kind()).isEqualTo(Supremum.Kind.UNSETTLED);
    }

    /** The truth is the second eigenvalue on 1200 points. The slowest Ritz function is an artefact at a wall. */
    @Test
    void theLowerBoundOnABetaIsItsEigenvalue() {
        assertThat(Chains.of("beta(2, 5)", "rwm(0.4)").rate().rateLower().orElseThrow())
                .isBetween(0.686, 0.6860313);
    }

    /** The harmonic k has the eigenvalue (exp(2ik) + exp(−k² / 8)) / 2, whose modulus is largest at k = 3. */
    @Test
    void anAtomThatTurnsTheCircleLeavesTheRateSharp() {
        assertSharp(
                Chains.update("x = bernoulli_rng(0.5) ? x + 2 : normal_rng(x, 0.5);", "circle")
                        .rate(),
                Math.hypot(Math.cos(6) + Math.exp(-9.0 / 8), Math.sin(6)) / 2);
    }

    /** The truth is the rejection probability at the lower wall, where the best weight is all but an atom. */
    @Test
    void aMonotoneIndependenceSamplerIsSharp() {
        Rate rate = Chains.of("-x^2/2", "0.21,1.88", "independence(normal(1.16, 1.3324))")
                .rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.76984, 0.76984 + 0.03 * (1 - 0.76984));
    }

    /** A symmetric matrix on 800 points gives 0.832666. The step is twice as long as the support. */
    @Test
    void theGridResolvesALongStepBetweenWalls() {
        assertThat(new RandomChain(200_027).grid(240, 0).rate()).isBetween(0.8324, 0.8329);
    }

    /** The chain relaxes over 300,000 steps, and the grid must follow it for many more. */
    @Test
    void theGridAgreesOnAVerySlowChain() {
        RandomChain chain = new RandomChain(100_164);
        double gap = 1 - chain.convergence().rate().rate().orElseThrow();
        assertThat(1 - chain.grid(120, 0.5).rate()).isBetween(gap, 1.03 * gap);
    }

    /** The truth is the second eigenvalue on a grid that is even in √x. Rounding at the wall limits each step. */
    @Test
    void aWallLeavesTheRateSharp() {
        assertSharp(Chains.of("0.5*log(x)-x", "0,inf", "rwm(3)").rate(), 0.79916);
    }

    /** The first truth is the rejection probability beside the jump, and the second an eigenvalue on 600 points. */
    @Test
    void aJumpLeavesTheRateSharp() {
        assertSharp(Chains.of("-x^2/2 + (x > 0.5 ? 1 : 0)", "rwm(3)").rate(), 0.79876);
        assertSharp(
                Chains.update("x = normal_rng(x > 0 ? 0.6*x - 1.5 : 0.6*x + 1, 0.3);", null)
                        .rate(),
                0.7581);
    }
}
