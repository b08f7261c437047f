package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Posterior;
import org.mixrate.lang.Stan;
import org.mixrate.result.Sample;

/** A centred hierarchy with weak data is sampled in a partly non-centred form, which must keep its law. */
@Tag("slow")
class FunnelSamplingTest {
    private static final double[] Y = {28, 8, -3, 7, -1, 1, 18, 12};
    private static final double[] ERRORS = {15, 10, 16, 11, 9, 11, 10, 18};

    /** With μ ~ N(0, 5²) and the effects integrated out, under a half-normal prior with the scale 6. */
    private static double density(double tau) {
        double log = -tau * tau / 72;
        double mean = 0;
        double variance = 25;
        for (int j = 0; j < Y.length; j++) {
            double total = variance + tau * tau + ERRORS[j] * ERRORS[j];
            log -= (Math.log(total) + (Y[j] - mean) * (Y[j] - mean) / total) / 2;
            mean += variance / total * (Y[j] - mean);
            variance -= variance * variance / total;
        }
        return Math.exp(log);
    }

    /** Where τ is large so is some effect, but which one differs from draw to draw. None has a heavy tail. */
    @Test
    void theEffectsKeepTheirStandardDeviations() {
        Sample sample = Posterior.of(Stan.model("""
                        parameters { real mu; real<lower=0> tau; vector[8] theta; }
                        model { mu ~ normal(0, 5); tau ~ exponential(0.2); theta ~ normal(mu, tau); %s ~ normal(theta, %s); }
                        """.formatted(Arrays.toString(Y), Arrays.toString(ERRORS))))
                .withSeed(1)
                .sample(4000);
        assertThat(sample.warnings()).isEmpty();
    }

    /** Each x has the sd e^(9/4) = 9.5, of which 4,000 draws show about 7. */
    @Test
    void nealsFunnelGetsNoStandardDeviationThatIsTooSmall() {
        Sample sample = Posterior.of(Stan.model(
                        "parameters { real v; vector[5] x; } model { v ~ normal(0, 3); x ~ normal(0, exp(v / 2)); }"))
                .withSeed(1)
                .sample(4000);
        assertThat(sample.summary().get(0).sd()).isCloseTo(3, within(0.15));
        assertThat(sample.summary().subList(1, 6)).noneMatch(row -> row.sd() < 0.85 * Math.exp(2.25));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            real mu; real<lower=0> tau; @ real s = tau;     @ tau ~ normal(0, 6);
            real<lower=0> v; real mu;   @ real s = sqrt(v); @ target += normal_lpdf(s | 0, 6) - log(s);
            """)
    void theScaleHasItsMarginalLaw(String scale, String derived, String prior) {
        double[] sums = new double[3];
        for (double tau = 0.005; tau < 50; tau += 0.01) {
            sums[0] += density(tau);
            sums[1] += density(tau) * tau;
            sums[2] += tau < 0.1 ? density(tau) : 0;
        }

        Sample sample = Posterior.of(
                        Stan.model("""
                        parameters { %s vector[8] theta; }
                        transformed parameters { %s }
                        model { %s mu ~ normal(0, 5); theta ~ normal(mu, s); %s ~ normal(theta, %s); }
                        """.formatted(scale, derived, prior, Arrays.toString(Y), Arrays.toString(ERRORS))))
                .sample(16_000);

        Sample.Summary s = sample.summary().get(10);
        assertThat(sample.sampler()).contains("non-centred");
        assertThat(sample.divergences()).isZero();
        assertThat(s.essBulk()).isGreaterThan(5000);
        assertThat(s.mean()).isCloseTo(sums[1] / sums[0], within(4 * s.meanError()));
        double inNeck = 0;
        for (int draw = 0; draw < 16_000; draw++) inNeck += sample.draws().value(draw, 10) < 0.1 ? 1.0 / 16_000 : 0;
        assertThat(inNeck).isCloseTo(sums[2] / sums[0], within(0.005));
    }
}
