package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.mixrate.Convergence;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;

@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class PropertiesTest {
    /** Log densities in U, with tails between the exponential's and the normal's. */
    @Provide
    Arbitrary<String> shapes() {
        return Arbitraries.of(
                "-U^2/2",
                "-2*log(cosh(U))",
                "skew_normal_lpdf(U | 0, 1, 1)",
                "-U^2/4 - sqrt(1 + U^2)",
                "log_mix(0.6, normal_lpdf(U | -1, 1), normal_lpdf(U | 1.2, 1))");
    }

    /** Samplers with the step S. */
    @Provide
    Arbitrary<String> samplers() {
        return Arbitraries.of("rwm(2*S)", "mala(S)", "ula(S)", "hmc(S/2, 3)");
    }

    private static Convergence chain(String shape, String sampler, double step) {
        return Chains.of(shape.replace("U", "x"), sampler.replace("S", Double.toString(step)));
    }

    private static Profile.Figures at(Convergence chain, double x) {
        return chain.profile(x).points().get(0).figures().orElseThrow();
    }

    @Property(seed = "11", tries = 60)
    void wIsTheLimitOfOneMinusCurvature(
            @ForAll("shapes") String shape,
            @ForAll("samplers") String sampler,
            @ForAll @DoubleRange(min = 0.2, max = 1.8) double step,
            @ForAll @DoubleRange(min = -4, max = 4) double x) {
        Convergence chain = chain(shape, sampler, step);
        Curvature.Pair pair = new Curvature.Pair(x + 0.0031 - 2e-6, x + 0.0031 + 2e-6);
        double kappa = chain.curvature(List.of(pair))
                .pairs()
                .get(0)
                .kappa()
                .orElseThrow()
                .value();
        assertThat(at(chain, x + 0.0031).w()).isCloseTo(1 - kappa, within(1e-5));
    }

    @Property(seed = "12", tries = 25)
    void shiftingAndScalingChangeNothing(
            @ForAll("shapes") String shape,
            @ForAll("samplers") String sampler,
            @ForAll @DoubleRange(min = -1e4, max = 1e4) double shift,
            @ForAll @IntRange(min = -40, max = 40) int exponent) {
        double scale = Math.pow(10, exponent);
        Convergence plain = chain(shape, sampler, 0.7);
        Convergence moved =
                chain(shape.replace("U", "((x - " + shift * scale + ") / " + scale + ")"), sampler, 0.7 * scale);
        assertThat(at(moved, (shift + 0.8) * scale).w())
                .isCloseTo(at(plain, 0.8).w(), within(1e-8));
        double rate = plain.rate().rate().orElseThrow();
        assertThat(moved.rate().rate().orElseThrow()).isCloseTo(rate, within(2e-3 * (1 - rate)));
    }

    @Property(seed = "13", tries = 30)
    void theRateLiesBetweenItsLowerBoundAndSupW(
            @ForAll("shapes") String shape,
            @ForAll("samplers") String sampler,
            @ForAll @DoubleRange(min = 0.05, max = 1.1) double step) {
        Rate rate = chain(shape, sampler, step).rate();
        Estimate supW = rate.supW().estimate().orElseThrow();
        assertThat(rate.rate().orElseThrow()).isBetween(rate.rateLower().orElseThrow(), supW.value() + supW.error());
        assertThat(rate.supWPointwise().estimate().orElseThrow().value())
                .isLessThanOrEqualTo(supW.value() + supW.error());
    }

    @Property(seed = "14", tries = 40)
    void malaIsHmcWithOneLeapfrog(
            @ForAll("shapes") String shape,
            @ForAll @DoubleRange(min = 0.1, max = 2.5) double step,
            @ForAll @DoubleRange(min = -6, max = 6) double x) {
        Profile.Figures mala = at(chain(shape, "mala(S)", step), x);
        Profile.Figures hmc = at(chain(shape, "hmc(S, 1)", step), x);
        assertThat(hmc.w()).isCloseTo(mala.w(), within(1e-9));
        assertThat(hmc.rejection()).isCloseTo(mala.rejection(), within(1e-9));
    }

    @Property(seed = "15", tries = 6)
    void threadsAndBatchesChangeNoBit(@ForAll("shapes") String shape, @ForAll("samplers") String sampler) {
        Convergence chain = chain(shape, sampler, 0.9);
        Rate threaded = chain.withThreads(3).rate();
        Rate single = chain.withThreads(1).rate();
        assertThat(threaded.rate()).isEqualTo(single.rate());
        assertThat(threaded.cause()).isEqualTo(single.cause());
        List<Profile.Point> points = chain.profile().points();
        assertThat(points).isNotEmpty();
        for (Profile.Point point : points) assertThat(point.figures()).contains(at(chain, point.x()));
    }
}
