package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.Samplers;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.MomentReason;
import org.mixrate.result.Sample;

class GeneratedQuantitiesTest {

    private static final String NORMAL = "parameters { real mu, nu; } model { {mu, nu} ~ normal(3, 1); } ";
    private static final int LANES = 4000;

    private static Model model(String block) {
        return Stan.model(NORMAL + "generated quantities { " + block + " }");
    }

    /** Of the first quantity, at mu = nu = 0.5. */
    private static double[] draws(String block) {
        GeneratedQuantities generated = model(block).generated();
        assertThat(generated.note()).isEmpty();
        double[][] values = new double[generated.names().size()][LANES];
        double[][] x = Lanes.repeated(new double[] {0.5, 0.5}, LANES);
        generated.fill(LANES, generated.inputs(LANES, x, lane -> Streams.key(1, lane)), values);
        return values[0];
    }

    private static Sample.Summary row(Sample sample, String name) {
        return sample.summary().stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSampleShowsThemWithTheMomentsThatExistAndMovesAsWithout() {
        Sample sample = Posterior.of(model("""
                        real shifted = mu - 2;
                        real ratio = 1 / (mu + 1);
                        real near = normal_rng(mu, 2);
                        array[40] real wide = student_t_rng(rep_array(1.9, 40), mu, 1);
                        """)).withBudget(200_000).sample(2000);
        assertThat(row(sample, "shifted").mean()).isCloseTo(row(sample, "mu").mean() - 2, within(1e-12));
        assertThat(row(sample, "near").sd()).isCloseTo(Math.sqrt(5), within(0.15));
        assertThat(row(sample, "ratio").mean()).isNaN();
        assertThat(sample.summary())
                .filteredOn(row -> row.name().startsWith("wide"))
                .hasSize(40)
                .allMatch(row -> Double.isNaN(row.sd()));
        assertThat(row(sample, "mu"))
                .isEqualTo(
                        row(Posterior.of(Stan.model(NORMAL)).withBudget(200_000).sample(2000), "mu"));
    }

    /** The count is 0 with the chance 6e-6, which no draw shows. The last is infinite only by rounding. */
    @Test
    void aQuantityThatIsInfiniteWithAPositiveChanceHasNoMean() {
        Sample sample = Posterior.of(model("""
                        real logCount = log(poisson_rng(12));
                        real wait = mu > 7.5 ? positive_infinity() : nu;
                        real exponential = -log1m(uniform_rng(0, 1));
                        """)).withBudget(200_000).sample(2000);
        assertThat(row(sample, "logCount").mean()).isNaN();
        assertThat(row(sample, "wait").mean()).isNaN();
        assertThat(row(sample, "exponential").mean()).isCloseTo(1, within(0.1));
    }

    @Test
    void aRunLengthCountsTheNoiseOfADrawAndNeedsItsVariance() {
        SpaceConvergence chain = Posterior.of(
                        model("real near = normal_rng(mu, 30); real far = student_t_rng(1.9, mu, 1);"))
                .withBudget(400_000)
                .under(Samplers.mala(1));
        // The noise is new at every step, and is nearly all of the variance: (30 / 0.3)² steps.
        assertThat(chain.runLength(new Quantity("near", List.of("near"), value -> value[0]), 0.3)
                        .rows()
                        .get(0)
                        .steps())
                .isBetween(9000.0, 12_500.0);
        Quantity far = new Quantity("far", List.of("far"), value -> value[0]);
        assertThat(chain.runLength(far, 0.3).omitted())
                .singleElement()
                .matches(one -> one.cause().is(MomentReason.MOMENT_DIVERGES_IN_TAIL));
        assertThatThrownBy(() -> chain.rate(far))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("random");
    }

    /** Each mean is within four standard errors. The count is geometric, and mostly needs more passes than the first tape has. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            int n = 1; while (bernoulli_rng(0.95)) n += 1; real after = normal_rng(0, 1);   @ 20
            real s = normal_rng(0, 1); while (s < 0) s = normal_rng(0, 1);                  @ 0.7978845608
            real r = square(lkj_corr_rng(4, 2)[4, 3]);                                      @ 0.1428571429
            int k = ordered_logistic_rng(mu, [0.5, 1.5]');                                  @ 1.7689414214
            int k = ordered_probit_rng(mu, [0.5, 1.5]');                                    @ 1.6586552539
            int k = multinomial_logit_rng([0, log(3)]', 8)[2];                              @ 6
            real k = square(dirichlet_multinomial_rng([1, 1]', 2)[1]);                      @ 1.6666666667
            int k = bernoulli_logit_glm_rng([[2.0]], [-1]', [mu]')[1];                      @ 0.5
            real y = square(multi_student_t_rng(10, {[0]', [1]'}, [[4.0]])[2, 1]);          @ 6
            real y = square(multi_normal_rng({[0], [mu]}, [[4.0]])[2, 1]);                  @ 4.25
            int z = hmm_latent_rng(log([[1, 1], [1, 3]]), [[0.75, 0.25], [0.5, 0.5]], [mu, nu]')[1];  @ 1.5714285714
            real p = hmm_hidden_state_prob(log([[1, 1], [1, 3]]), [[0.75, 0.25], [0.5, 0.5]], [mu, nu]')[2, 1];  @ 0.5714285714
            real q = quantile({3, mu, 2, 7}, 0.5);                                          @ 2.5
            """)
    void drawsFollowTheirLaws(String block, double expected) {
        double[] values = draws(block);
        double mean = Arrays.stream(values).average().orElseThrow();
        double variance = Arrays.stream(values)
                .map(value -> Math.pow(value - mean, 2))
                .average()
                .orElseThrow();
        assertThat(mean).isCloseTo(expected, within(1e-9 + 4 * Math.sqrt(variance / LANES)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"complex z = 2i;", "real y = lambert_w0(mu);", "vector[poisson_rng(3)] v;", "reject(\"no\");"})
    void aBlockThatCannotRunLeavesANote(String block) {
        Model model = model(block);
        assertThat(Batch.at(model, 3, 2).gradient()[1][0]).isEqualTo(1);
        assertThat(model.generated().names()).isEmpty();
        assertThat(model.generated().note().orElseThrow().is(DrawsReason.GENERATED_SKIPPED))
                .isTrue();
    }

    @Test
    void aDrawAtWhichTheyFailGetsNaNAndANote() {
        Sample sample = Posterior.of(model("real y = [1, 2][1 + 2 * (mu > 3)];"))
                .withBudget(200_000)
                .sample(2000);
        for (int draw = 0; draw < 2000; draw++)
            assertThat(Double.isNaN(sample.draws().value(draw, 2)))
                    .isEqualTo(sample.draws().value(draw, 0) > 3);
        assertThat(sample.caveats()).anyMatch(note -> note.is(DrawsReason.GENERATED_FAILED));
    }

    @Test
    void theLineReadsThoseThatAreNotRandom() {
        Model model = Stan.model("""
                parameters { real<lower=0> s; } model { s ~ exponential(1); }
                generated quantities { real v = square(s), j = bessel_first_kind(0, s), y = normal_rng(0, s); }
                """);
        assertThat(Stan.observable(model, "v + s").function().applyAsDouble(Math.log(3)))
                .isCloseTo(12, within(1e-12));
        // J₀(1), from Abramowitz and Stegun's table 9.1.
        assertThat(Stan.observable(model, "j").function().applyAsDouble(0)).isCloseTo(0.7651976866, within(1e-10));
        assertThatThrownBy(() -> Stan.observable(model, "y")).hasMessageContaining("y is random");
    }

    /** The slope at 0 is the mean of the draws, whose standard error is 0.06. */
    @Test
    void transformedDataDrawTheSameNumbersEveryTime() {
        String program = """
                transformed data { vector[1000] y = to_vector(gamma_rng(rep_vector(4, 1000), 1)); }
                parameters { real mu; } model { mean(y) ~ normal(mu, 1); }
                """;
        double slope = Batch.at(Stan.model(program), 0).gradient()[0][0];
        assertThat(slope)
                .isCloseTo(4, within(0.25))
                .isEqualTo(Batch.at(Stan.model(program), 0).gradient()[0][0]);
    }
}
