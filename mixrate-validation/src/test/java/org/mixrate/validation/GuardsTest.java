package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Samplers;
import org.mixrate.lang.Formula;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Atom;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Curvature;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/** What is refused, and what is answered with no figure. */
class GuardsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    x^2/2; ; minus sign
                    x^3; ; grows as x goes to inf
                    exp(-x^2/2); ; log of the density
                    -log(1 + abs(x)); ; no faster than 1/|x|
                    -log(x) - x; 0,inf; pole that holds infinite mass at x = 0
                    -x^2 - 2*log(abs(x - 1)); ; pole that holds infinite mass at x = 1
                    2*log(x) - x; ; give the support as 0,inf
                    -x^2/2 + log(1e4 - x); ; NaN
                    -x^2/2 + sqrt((x - 50)^2 - 1e-6); ; NaN at x = 50
                    1e16 - x^2/2; ; rounding
                    normal(1e17, 1); ; double precision
                    uniform(1e16, 1e16 + 2); ; double precision
                    -x^2/2 + cos(x) / (x + 2); ; pole that holds infinite mass at x = -2
                    -x^2/2 + 1/x; ; pole
                    gamma(0.001, 0.001); ; beyond the range of a double
                    """)
    void anUnfitDensityIsRefused(String target, String support, String cause) {
        assertThatThrownBy(() -> Chains.of(target, support, "rwm(1)"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    -x^2/2 - 1e-22*x^4; mala(1); TAIL_CHANGES_FORM
                    log_sum_exp(-abs(x), -1e10 - 0.9*abs(x)); rwm(1); TAIL_CHANGES_FORM
                    normal(0, 1); rwm(1e12); GAP_BELOW_ROUNDING
                    -floor(abs(x)); rwm(1); TOO_MANY_BREAKS
                    -x^2/2 + (floor(x) > 1); rwm(1); TOO_MANY_BREAKS
                    """)
    void whatCannotBeSeenIsUndecided(String target, String sampler, LineRateReason code) {
        Rate rate = Chains.of(target, sampler).rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(rate.cause().code()).isEqualTo(code);
        assertThat(rate.rate()).isEmpty();
    }

    @Test
    void aJumpMakesOmegaInfiniteAndLeavesNoWThere() {
        assertThat(Chains.of("-x^2/2 + (x > 1)", "rwm(1)").rate().supW().kind()).isEqualTo(Supremum.Kind.INFINITE);
        Profile profile = Chains.of("-x^2/2 + (x > 1)", "rwm(1)").profile(1);
        assertThat(profile.points().get(0).figures()).isEmpty();
        assertThat(profile.caveats()).contains(LineRateReason.W_INFINITE_AT_JUMP.of("x = 1"));
    }

    /** Far out, a proposal that overshoots to near −x is accepted; on either side of that window it is refused. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    -x^4/4; mala(0.3); 10
                    -x^4/4; mala(0.1); 25
                    -x^6/6; mala(0.2); 6
                    -cosh(x); mala(0.3); 10
                    """)
    void aNarrowWindowOfAcceptanceIsNotMissed(String target, String sampler, double reach) {
        Convergence chain = Chains.of(target, sampler);
        double coarse = highest(chain, 0, reach).x();
        Profile.Point peak = highest(chain, coarse - reach / 1e4, coarse + reach / 1e4);
        assertThat(chain.rate().supW().estimate().orElseThrow().value())
                .isCloseTo(peak.figures().orElseThrow().w(), within(1e-4));
    }

    private static Profile.Point highest(Convergence chain, double from, double to) {
        double[] x = new double[10_001];
        for (int i = 0; i < x.length; i++) x[i] = from + (to - from) * i / (x.length - 1);
        return chain.profile(x).points().stream()
                .max(Comparator.comparingDouble(
                        point -> point.figures().orElseThrow().w()))
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"rwm(1e-4)", "rwm(1e-5)", "rwm(1e-6)", "rwm(1e-7)", "barker(1e-6)"})
    void aVeryShortStepIsSlowButDoesNotStick(String sampler) {
        assertThat(Chains.of("normal(0, 1)", sampler).rate().verdict()).isNotEqualTo(Verdict.NOT_GEOMETRIC);
    }

    @Test
    void aRefusalZoneTooThinToSeeLeavesNoFigure() {
        // From x near 0, moves to within x of the other end are refused, which keeps the pointwise W near 0.0197.
        Profile profile = Chains.of("beta(2, 2)", "rwm(10)").profile(1e-5, 1e-7, 1e-8, 1e-13);
        assertThat(profile.points().get(0).figures().orElseThrow().wPointwise()).isCloseTo(0.019715, within(1e-5));
        assertThat(profile.points().subList(1, 4))
                .allMatch(point -> point.figures().isEmpty());
        assertThat(profile.caveats()).containsExactly(LineRateReason.W_NOT_CONVERGED_AT_SEVERAL.of("x = 1e-7", 2));
    }

    @Test
    void pointsLostInRoundingGetNoFigure() {
        assertThat(Chains.of("normal(0, 1)", "rwm(1)")
                        .profile(1e17)
                        .points()
                        .get(0)
                        .figures())
                .isEmpty();
        Curvature close = Chains.of("normal(0, 1)", "rwm(1)").curvature(List.of(new Curvature.Pair(1, 1 + 1e-15)));
        assertThat(close.pairs().get(0).kappa()).isEmpty();
        assertThat(close.caveats())
                .extracting(Reason::code)
                .containsExactly(LineRateReason.PAIR_CURVATURE_NOT_CONVERGED);
    }

    @Test
    void chaoticTrajectoriesGiveNoFigures() {
        Convergence chain = Chains.of("-x^4/4", "hmc(0.5, 20)");
        assertThat(chain.profile(1.2, 1.6).points())
                .hasSize(2)
                .allMatch(point -> point.figures().isEmpty());
        Rate rate = chain.rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(rate.caveats()).contains(LineChainReason.CHAOTIC_TRAJECTORIES.of());
    }

    @Test
    void aChaoticStepFromOnePointGivesNoFigureThere() {
        Survey survey = new Survey(Formula.logDensity("-x^4/4"));
        OneStepLaw law = new NoiseKernel(Samplers.hmc(0.5, 20), survey).at(new double[] {1.6}, new Accuracy(1e-9))[0];
        assertThat(law.error()).isInfinite();
    }

    @Test
    void roundingBetweenCloseKinksIsNoJump() {
        Survey survey = new Survey(Formula.logDensity("-x^2/2 - abs(x - 1) - abs(x - 1.0001) - abs(x - 1.0002)"));
        LineKernel walk = new NoiseKernel(Samplers.randomWalk(0.15), survey);
        // A sum of hundreds of terms can leave more error than is estimated, and on one side of a kink only.
        LineKernel rounded = (x, accuracy) -> Arrays.stream(walk.at(x, accuracy))
                .map(law -> withMove(law, 0.15, law.x() < 1.0001 ? 0 : 3e-12))
                .toArray(OneStepLaw[]::new);
        assertThat(new Discontinuities(survey, survey.kinks(), new OneStepLaws(rounded, Workers.ONE)).jumps())
                .isEmpty();
    }

    private static OneStepLaw withMove(OneStepLaw law, double shift, double mass) {
        return new OneStepLaw(
                law.x(),
                law.rejection() - mass,
                law.acceptance() + mass,
                law.logAcceptance(),
                law.branches(),
                List.of(new Atom(shift, mass, 0, 0)),
                4e-14,
                4e-14,
                law.shape());
    }

    @Test
    void aSmallKinkIsStillAJumpOfALangevinStep() {
        assertThat(Chains.of("-x^2/2 - 1e-7 * abs(x - 1)", "mala(0.5)")
                        .profile(0)
                        .caveats())
                .contains(LineRateReason.W_INFINITE_AT_JUMP.of("x = 1"));
    }
}
