package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.mixrate.Tuner;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.result.Comparison;
import org.mixrate.result.Tuning;

/** The optima for the random walk are from grids (NumPy and SciPy). */
class TuningTest {
    private static Tuning tune(String target, String family, Objective objective) {
        return Tuner.on(Chains.target(target, null)).tune(Formula.samplerFamily(family), objective);
    }

    @Test
    void theRandomWalkHasItsClassicalOptimumInAnyUnits() {
        Tuning tuning = tune("normal(5e4, 1e-3)", "rwm", new Objective.Precision(Observable.STATE));
        Tuning.Setting best = tuning.best().orElseThrow();
        assertThat(best.step()).isCloseTo(2.459e-3, within(1e-5));
        assertThat(best.acceptance()).isCloseTo(2 / Math.PI * Math.atan(2e-3 / best.step()), within(1e-5));
        assertThat(tuning.rule().orElseThrow().step()).isCloseTo(2e-3 / Math.tan(0.22 * Math.PI), within(1e-6));
        assertThat(tuning.tried()).hasSizeLessThan(25);
    }

    @Test
    void theAcceptanceRulePicksNothingWhereNoStepIsRefusedThatOften() {
        // Uniform proposals on this circle are accepted over 80% of the time.
        Tuner tuner = Tuner.on(Formula.logDensity("cos(x) / 4", Support.CIRCLE));
        assertThat(tuner.tune(Formula.samplerFamily("rwm"), new Objective.Precision(Observable.STATE))
                        .rule())
                .isEmpty();
    }

    @Test
    void theBestRateIsAtAShorterStep() {
        assertThat(tune("normal(0, 1)", "rwm", new Objective.Rate())
                        .best()
                        .orElseThrow()
                        .step())
                .isCloseTo(2.216, within(0.01));
    }

    @Test
    void aWalkBetweenFarModesMustBeLongEnoughToCross() {
        String modes = "log_mix(0.5, normal_lpdf(x | -10, 1), normal_lpdf(x | 10, 1))";
        Tuning.Setting best = tune(modes, "rwm", new Objective.Rate()).best().orElseThrow();
        assertThat(best.step()).isBetween(17.0, 22.0);
        assertThat(best.figure().orElseThrow()).isCloseTo(0.9305, within(5e-4));
        assertThat(Chains.of(modes, "rwm(4.967)").rate().rateLower().orElseThrow())
                .isCloseTo(0.999667, within(1e-6));
    }

    @Test
    void everyCountOfLeapfrogsIsTriedAroundAResonantBand() {
        // For the mean, τ = (1 + cos L) / (1 − cos L) falls until the path L = 2.5 resonates.
        Tuning tuning = tune("normal(0, 1)", "hmc(step=0.1)", new Objective.Precision(Observable.STATE));
        assertThat(tuning.best().orElseThrow().leapfrogs()).isEqualTo(24);
    }

    @Test
    void ulaIsTunedAgainstItsBias() {
        Tuning.Setting best = tune("normal(0, 1)", "ula", new Objective.Burnin(Start.at(3), Tolerance.of(0.05)))
                .best()
                .orElseThrow();
        double bias = (1 / Math.sqrt(1 - best.step() * best.step() / 4) - 1) * Math.sqrt(2 / Math.PI);
        assertThat(bias).isBetween(0.025, 0.05);
    }

    @Test
    void hmcFindsAQuarterOrbitAmongSeveralOptimaAndWarnsOfResonance() {
        Tuning tuning = tune("normal(0, 1)", "hmc(leapfrogs=10)", new Objective.Rate());
        assertThat(10 * tuning.best().orElseThrow().step()).isCloseTo(Math.PI / 2, within(0.02));
        assertThat(tuning.notes()).anyMatch(note -> note.startsWith("Resonance"));
        Tuning byLeapfrogs = tune("normal(0, 1)", "hmc(step=0.1)", new Objective.Rate());
        assertThat(byLeapfrogs.best().orElseThrow().leapfrogs()).isEqualTo(16);
    }

    @Test
    void aFamilyWithoutARateSaysWhatToTryInstead() {
        Tuning tuning = tune("-x^4/4", "mala", new Objective.Rate());
        assertThat(tuning.best()).isEmpty();
        assertThat(tuning.reason()).contains("tends to 1", "burnin");
    }

    @Test
    void comparisonCountsGradientsAndFlagsResonance() {
        Comparison comparison = Tuner.on(Chains.target("normal(0, 1)", null))
                .compare(List.of(Samplers.hmc(0.75, 2), Samplers.hmc(0.3, 10)));
        Comparison.Entry quarterOrbit = comparison.samplers().get(0);
        assertThat(quarterOrbit.rate().supW().estimate().orElseThrow().value()).isCloseTo(0.09936114, within(1e-6));
        assertThat(quarterOrbit.ratePerWork())
                .hasValue(Math.pow(quarterOrbit.rate().rate().orElseThrow(), 0.5));
        assertThat(comparison.samplers()).extracting(Comparison.Entry::resonant).containsExactly(false, true);
    }
}
