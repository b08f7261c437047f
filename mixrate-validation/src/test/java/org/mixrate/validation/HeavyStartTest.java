package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.PairsReason;
import org.mixrate.result.SpaceBurnin;

/** After n steps a is 0.6ⁿ times its start plus normal noise, so it lacks every moment that the start lacks. */
class HeavyStartTest {
    private final SpaceConvergence chain = SpaceConvergence.of(Stan.sweep(
                    "parameters { real a, b; } update { a = normal_rng(0.6 * a, 0.2); b = normal_rng(0.6 * b, 1); }"))
            .withBudget(2_000_000);

    private static void assertAnswered(SpaceBurnin burnin, boolean answered) {
        assertThat(burnin.steps().isPresent()).isEqualTo(answered);
        assertThat(burnin.marginalSteps().isPresent()).isEqualTo(answered);
        assertThat(burnin.cause().is(PairsReason.START_TOO_HEAVY)).isEqualTo(!answered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            cauchy(0, 1); false
            student_t(1.2, 0, 1); false
            lognormal(0, 3); false
            student_t(3, 0, 1); true
            normal(5, 100); true
            """)
    void theWholeStateNeedsAStartWhoseVarianceCanBeSeen(String law, boolean answered) {
        assertAnswered(chain.burnin(Start.eachFrom(Formula.distribution(law)), Tolerance.DEFAULT), answered);
    }

    /** The first step adds a normal draw over √λ, whose mean is infinite for a shape of 1/2 or less. */
    @ParameterizedTest
    @CsvSource({"0.5, false", "2, true"})
    void aLightStartMayBeHeavyAfterAStep(double shape, boolean answered) {
        SpaceConvergence sweep = SpaceConvergence.of(Stan.sweep("""
                parameters { real x; real<lower=0> lambda; }
                update { x = normal_rng(0.5 * x, inv_sqrt(lambda)); lambda = gamma_rng(10, 10); }
                """)).withBudget(2_000_000);
        assertAnswered(
                sweep.burnin(Start.eachFrom(Formula.distribution("gamma(" + shape + ", 1)")), Tolerance.DEFAULT),
                answered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            student_t(7, 0, 1); exp(a); false
            student_t(7, 0, 1); tanh(a); true
            normal(0, 1); exp(a); true
            """)
    void soDoesAQuantity(String law, String quantity, boolean answered) {
        assertAnswered(
                chain.burnin(
                        Start.eachFrom(Formula.distribution(law)),
                        Tolerance.DEFAULT,
                        new Quantity(quantity, List.of("a"), Formula.function(quantity, List.of("a")))),
                answered);
    }
}
