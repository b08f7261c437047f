package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.mixrate.reason.LineRateReason;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Each file's header says where its values come from. */
class ReferenceValuesTest {
    @ParameterizedTest
    @CsvFileSource(resources = "rates.csv", delimiter = ';')
    void rate(
            String target,
            String support,
            String sampler,
            double from,
            double to,
            Double lowerFrom,
            Double lowerTo,
            Double supW,
            Double tolerance) {
        Rate rate = Chains.of(target, support, sampler).rate();
        assertThat(rate.verdict()).as(rate.reason()).isEqualTo(Verdict.GEOMETRIC);
        assertThat(rate.rate().orElseThrow()).isBetween(from, to);
        if (lowerFrom != null) assertThat(rate.rateLower().orElseThrow()).isBetween(lowerFrom, lowerTo);
        if (supW != null)
            assertThat(rate.supW().estimate().orElseThrow().value()).isCloseTo(supW, within(tolerance));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "no-rate.csv", delimiter = ';')
    void noRate(String target, String support, String sampler) {
        Rate rate = Chains.of(target, support, sampler).rate();
        assertThat(rate.verdict()).as(rate.reason()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(rate.rate()).isEmpty();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "traps.csv", delimiter = ';')
    void neverTooGood(String target, String support, String sampler, double floor, LineRateReason code) {
        Rate rate = Chains.of(target, support, sampler).rate();
        assertThat(rate.cause().code()).isEqualTo(code);
        if (code == LineRateReason.WEIGHTED_CONTRACTION || code == LineRateReason.CONTRACTION_OVER_MANY_STEPS)
            assertThat(rate.rate().orElseThrow()).isBetween(floor, 1.0);
        else assertThat(rate.rate()).isEmpty();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "profiles.csv", delimiter = ';')
    void profile(
            String target,
            String support,
            String sampler,
            double x,
            double w,
            Double pointwise,
            Double rejection,
            double tolerance) {
        Profile.Figures figures = Chains.of(target, support, sampler)
                .profile(x)
                .points()
                .get(0)
                .figures()
                .orElseThrow();
        assertThat(figures.w()).isCloseTo(w, within(tolerance));
        if (pointwise != null) assertThat(figures.wPointwise()).isCloseTo(pointwise, within(tolerance));
        if (rejection != null) assertThat(figures.rejection()).isCloseTo(rejection, within(tolerance));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "curvatures.csv", delimiter = ';')
    void curvature(String target, String support, String sampler, double x, double y, double kappa, double tolerance) {
        Curvature curvature = Chains.of(target, support, sampler).curvature(List.of(new Curvature.Pair(x, y)));
        Estimate found = curvature.pairs().get(0).kappa().orElseThrow();
        assertThat(found.value()).isCloseTo(kappa, within(tolerance));
    }
}
