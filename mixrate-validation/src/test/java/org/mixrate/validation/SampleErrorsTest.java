package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Samplers;
import org.mixrate.lang.Stan;
import org.mixrate.result.Sample;

/** A slow direction with little variance shows in no output's R-hat, and can still make most of a mean's error. */
class SampleErrorsTest {
    /** Along x₁ − x₂ each leapfrog turns by π / 3, so 24 end where they began. The true error is then 0.038, and 0.014 is stated. */
    @ParameterizedTest
    @CsvSource({"24, false", "22, true"})
    void hmcWithAFrozenDirectionIsNotTrusted(int leapfrogs, boolean trusted) {
        Sample sample = Models.plain(Stan.model(
                        "parameters { vector[2] x; } model { x ~ multi_normal([0, 0]', [[1, 0.99], [0.99, 1]]); }"))
                .withSeed(3)
                .under(Samplers.hmc(0.1, leapfrogs))
                .sample(4000);
        assertThat(sample.warnings().isEmpty()).isEqualTo(trusted);
    }

    /** The mean of a and b is an autoregression with the sd 0.12. With the factor 0.998, τ is 15, and four chains show 1. */
    @ParameterizedTest
    @CsvSource({"0.998, false", "0.5, true"})
    void norIsAnUpdateWithASlowCombination(double factor, boolean trusted) {
        Sample sample = SpaceConvergence.of(Stan.sweep("""
                        parameters { real a, b; }
                        update {
                          real u = normal_rng(%1$s * (a + b) / 2, 0.12 * sqrt(1 - %1$s^2));
                          real v = normal_rng(0, 1);
                          a = u + v;
                          b = u - v;
                        }
                        """.formatted(factor)))
                .withSeed(2)
                .sample(4000);
        assertThat(sample.warnings().isEmpty()).isEqualTo(trusted);
    }
}
