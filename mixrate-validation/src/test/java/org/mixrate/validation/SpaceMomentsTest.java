package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mixrate.validation.Withheld.assertWithheld;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Model;
import org.mixrate.chain.Quantity;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;

/** Means, standard deviations and run lengths are given only where they exist, on the scale on which they are shown. */
class SpaceMomentsTest {
    private static final long BUDGET = 4_000_000;

    private static Posterior model(String parameters, String transformed, String statements) {
        return Posterior.of(Stan.model("parameters { " + parameters + " } transformed parameters { " + transformed
                        + " } model { " + statements + " }"))
                .withBudget(BUDGET);
    }

    private static SpaceConvergence update(String statements) {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update { " + statements + " }"))
                .withBudget(BUDGET);
    }

    /** For each output, how many of its first two moments are given. */
    private static String moments(Sample sample) {
        assertThat(sample.summary()).allSatisfy(row -> {
            assertThat(row.median()).isFinite();
            assertThat(Double.isNaN(row.meanError())).isEqualTo(Double.isNaN(row.sd()));
            if (Double.isNaN(row.sd())) assertThat(sample.warnings()).anyMatch(text -> text.contains("quantiles"));
        });
        return sample.summary().stream()
                .map(row -> Double.isNaN(row.mean()) ? "0" : Double.isNaN(row.sd()) ? "1" : "2")
                .collect(Collectors.joining());
    }

    /** A flat prior on σ leaves n observations the index n − 2, and J groups the index J − 2 in their scale. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            0      @ real<lower=0> s;          @ ""                            @ s ~ cauchy(0, 1);
            12     @ real<lower=0> s, t;       @ ""                            @ s ~ student_t(2, 0, 1); t ~ student_t(4, 0, 1);
            110    @ real m; real<lower=0> s;  @ real v = s^2;                 @ [-1, 0.2, 0.5, 1] ~ normal(m, s);
            2210   @ real m; real<lower=0> s;  @ real v = s^2; real e = exp(m); @ [-1, 0.2, 0.5, 1, 2, 0] ~ normal(m, s);
            21     @ real<lower=0> g;          @ real r = 1 / g;               @ g ~ gamma(2, 1);
            2202   @ real a, b;                @ real r = a / b; real l = log(abs(b)); @ a ~ normal(1, 1); b ~ normal(6, 1);
            220    @ real a, b;                @ real r = 1 / (a^2 + b^2);     @ a ~ normal(1, 1); b ~ normal(0, 1);
            2221   @ vector[3] a;              @ real r = 1 / dot_self(a);     @ a ~ normal(1, 1);
            221    @ real a, b;                @ real f = a + 1e-9 * exp(a^2 / 4); @ a ~ normal(0, 1); b ~ normal(2 * a, 1);
            020    @ real<lower=0> s; real z;  @ real x = s * z;               @ s ~ cauchy(0, 1); z ~ normal(0, 1);
            122    @ real<lower=0> s; real z;  @ real x = s * z;               @ s ~ cauchy(0, 1); z ~ normal(0, 1); 1 ~ normal(x, 1);
            2222   @ real<lower=0> s; vector[3] z; @ ""                        @ s ~ cauchy(0, 1); z ~ normal(0, 1); [1, 0, -1] ~ normal(s * z, 1);
            00222  @ real<lower=0> s; real m; vector[3] z; @ ""                @ z ~ normal(0, 1); [28, 8, -3] ~ normal(m + s * z, 10);
            1122   @ real<lower=0> s; real m; vector[2] z; @ ""                @ s ~ cauchy(0, 1); z ~ normal(0, 1); [12, 8] ~ normal(m + s * z, 10);
            2122   @ real t, m; vector[2] z;   @ ""                            @ t ~ logistic(0, 1); z ~ normal(0, 1); [12, 8] ~ normal(m + exp(t) * z, 10);
            2122   @ real<lower=0> p; real m; vector[2] z; @ ""                @ p ~ gamma(0.5, 0.5); z ~ normal(0, 1); [3, 5] ~ normal(m + z / sqrt(p), 2);
            12222  @ real<lower=0> s; real m; vector[3] z; @ ""                @ m ~ normal(0, 10); z ~ normal(0, 1); [1, 3, -2] ~ normal(m + s * z, 3);
            112222 @ real<lower=0> s; real m; vector[4] z; @ ""                @ z ~ normal(0, 1); [1, 3, -2, 0] ~ normal(m + s * z, 3);
            2200   @ real a, b;                @ real c = a > 2.5 ? 1 / b : b; real m = fmax(a - 2, 0) / b; @ a ~ normal(0, 1); b ~ normal(0, 1);
            220    @ real a, b;                @ real r = fmax(a, 0) / b;      @ a ~ normal(-1, 1); b ~ normal(3, 1);
            2220   @ real a, b, c;             @ real r = (a > 4) * (b < -4) / c; @ a ~ normal(0, 1); b ~ normal(0, 1); c ~ normal(0, 1);
            2222   @ real a, b;                @ real m = fmax(a - 1, 0) * b; real i = a > b; @ a ~ normal(0, 1); b ~ normal(0, 1);
            220    @ real a, b;                @ real e = exp(a);              @ a ~ student_t(200, 0, 0.2); b ~ normal(0, 1);
            222    @ real a, b;                @ real e = exp(a);              @ a ~ normal(0, 10); 0 ~ student_t(400, a, 0.2); b ~ normal(0, 1);
            2222   @ real a, b;                @ real e = fmin(exp(a), 1e30); real p = a^8 / 1e4 + b; @ a ~ student_t(200, 0, 0.2); b ~ normal(0, 1);
            220    @ real<lower=0> s; real z;  @ real e = exp(s * z);          @ s ~ exponential(20); z ~ normal(0, 1);
            1111   @ vector[4] a;              @ ""                            @ target += -3 * log1p(dot_self(a) / 2);
            """)
    void aModelKeepsTheMomentsThatItHas(String expected, String parameters, String transformed, String statements) {
        assertThat(moments(model(parameters, transformed, statements).sample(4000)))
                .isEqualTo(expected);
    }

    /** The half-Cauchy prior and eight groups give both μ and τ the index 8. */
    @Test
    void eightSchoolsKeepsItsMomentsUnderAFlatMean() {
        Posterior schools = model("real mu; real<lower=0> tau; vector[8] z;", "vector[8] theta = mu + tau * z;", """
                tau ~ cauchy(0, 5); z ~ std_normal();
                [28, 8, -3, 7, -1, 1, 18, 12] ~ normal(theta, [15, 10, 16, 11, 9, 11, 10, 18]);
                """);
        assertThat(moments(schools.sample(4000))).isEqualTo("2".repeat(18));
    }

    /** Four sites leave their mean and scale the index 2, however many subjects there are. */
    @Tag("slow")
    @Test
    void aLargeHierarchyLosesTheSameMomentsAsASmallOne() {
        Posterior sites = model("real mu; real<lower=0> tau; vector[4] z; vector[600] u;", "", """
                z ~ std_normal(); u ~ std_normal();
                for (i in 1:600) 3 * sin(1.3 * i * i) ~ normal(mu + tau * z[1 + i % 4] + u[i] / 2, 4);
                """);
        assertThat(moments(sites.withBudget(BUDGET / 8).sample(1000))).matches("[01]{2}2+");
    }

    /** The posterior of S is inverse Wishart with 5 degrees of freedom, so its diagonal is inverse gamma with the shape 2. */
    @ParameterizedTest
    @ValueSource(ints = {0, 7, 9})
    void aCovarianceMatrixOfThreeObservationsHasNoVariance(int seed) {
        Posterior posterior = model("vector[2] mu; cov_matrix[2] S;", "", """
                S ~ inv_wishart(3, identity_matrix(2));
                {[1, 0.5]', [-0.7, 0.2]', [0.3, -1.2]'} ~ multi_normal(mu, S);
                """);
        assertThat(moments(posterior.withSeed(seed).sample(4000))).isEqualTo("221111");
    }

    /** Quadrature gives m the sd 12.4, and a third of its variance from beyond 100. Draws that never get there give 8. */
    @Test
    void aLightTailCanHoldMuchOfAVariance() {
        Sample sample = model(
                        "real<lower=0> s; real m; vector[3] z;",
                        "",
                        "m ~ normal(0, 100); z ~ normal(0, 1); [1, 3, -2] ~ normal(m + s * z, 3);")
                .sample(4000);
        assertThat(sample.summary().get(1).sd()).matches(sd -> Double.isNaN(sd) || Math.abs(sd / 12.4 - 1) < 0.15);
    }

    /** Its distance from 1 is nearly lognormal with σ = 3, which looks like a power in the draws. */
    @Test
    void aProbabilityHasAMean() {
        Sample sample = model("real a, b;", "real p = inv_logit(a);", "a ~ normal(8, 3); b ~ std_normal();")
                .sample(4000);
        assertThat(sample.summary().get(2).mean()).isBetween(0.98, 0.995);
    }

    /** A decoded state is often like this. Its true mean is 1 + 3e-7, and that of the indicator 3e-7. */
    @Test
    void aValueThatHardlyEverChangesPutsNoDrawInDoubt() {
        Sample sample = model(
                        "real a, b;",
                        "real state = 1 + (a > 5); real far = a > 5;",
                        "a ~ std_normal(); b ~ std_normal();")
                .sample(4000);
        assertThat(sample.warnings()).isEmpty();
        assertThat(sample.summary().get(2).mean()).isEqualTo(1);
        assertThat(sample.summary().get(2).sd()).isNaN();
        assertThat(sample.summary().get(3).mean()).isNaN();
        assertThat(sample.notes()).anyMatch(text -> text.contains("state and far"));
    }

    @Test
    void aTargetOnTheLineIsCheckedToo() {
        assertThat(moments(Posterior.of(Formula.target("inv_gamma(2, 1)")).sample(4000)))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            20 @ a = normal_rng(0.9 * a, 1); b = normal_rng(0.5 * b, 1) + 1e-7 * cauchy_rng(0, 1);
            20 @ a = normal_rng(0.9 * a, 1); b = 1 / normal_rng(6, 1);
            12 @ a = normal_rng(0.5 * a, 1) + 1e5 * bernoulli_rng(1e-8); b = normal_rng(0, 1);
            02 @ a = normal_rng(0.5 * a, 1) + bernoulli_rng(1e-5) * pareto_rng(0.01, 0.9); b = normal_rng(0, 1);
            02 @ if (bernoulli_rng(0.001)) a = cauchy_rng(0, 1); else a = normal_rng(0.5 * a, 1); b = normal_rng(0, 1);
            02 @ a = normal_rng(0, 1) + bernoulli_rng(1e-4) * bernoulli_rng(1e-4) * fmax(cauchy_rng(0, 1) - 50, 0); b = normal_rng(0, 1);
            12 @ a = normal_rng(0.5 * a, 1) + bernoulli_rng(1e-4) * lognormal_rng(0, 3); b = normal_rng(0, 1);
            22 @ a = normal_rng(0.5 * a, 1) + bernoulli_rng(1e-4) * normal_rng(0, 5); b = bernoulli_rng(0.2) * normal_rng(0, 1);
            20 @ a = lognormal_rng(0, 0.5); b = exp(student_t_rng(200, 0, 0.2));
            22 @ a = normal_rng(0.9 * a + b, 1); b = student_t_rng(5, 0, 1);
            """)
    void anUpdateKeepsTheMomentsThatItsDrawsCanGive(String expected, String statements) {
        assertThat(moments(update(statements).sample(4000))).isEqualTo(expected);
    }

    @Test
    void aSearchThatWasCutShortIsNoted() {
        String laws = "a ~ std_normal(); b ~ std_normal();";
        assertThat(model("real a, b;", "real r = a * b;", laws).sample(1000).notes())
                .isEmpty();
        assertThat(model("vector[12] a; real b;", "vector[12] r = fmax(a - 3, 0) * b / 10 + a;", laws)
                        .sample(1000)
                        .notes())
                .anyMatch(note -> note.contains("4 of the 25 outputs"));
    }

    @Test
    void aCappedEffectiveSizeIsMarked() {
        List<Sample.Summary> rows = update("a = normal_rng(-0.9 * a, 1); b = normal_rng(0, 1);")
                .sample(4000)
                .summary();
        assertThat(rows).extracting(Sample.Summary::essCapped).containsExactly(true, false);
    }

    private static RunLength runLength(SpaceConvergence chain, String formula) {
        List<String> names = List.of("a", "b");
        return chain.runLength(new Quantity(formula, names, Formula.function(formula, names)), 0.05)
                .longest();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            no standard deviation @ a + 1e-9 * exp(a^2 / 4) @ a = normal_rng(0.9 * a, sqrt(0.19));
            too rare              @ a                       @ a = normal_rng(0.5 * a, 1) + 1e5 * bernoulli_rng(1e-9);
            too rare              @ a + 1e6 * (a > 6.5)     @ a = normal_rng(0.9 * a, sqrt(0.19));
            no standard deviation @ a                       @ a = normal_rng(0.5 * a, 1) + bernoulli_rng(0.01) * student_t_rng(1.5, 0, 1);
            pole                  @ fmax(a - 3, 0) / b      @ a = normal_rng(0.8 * b, 0.6);
            too rare              @ a                       @ a = normal_rng(0.5 * a, 1) + bernoulli_rng(1e-9) * lognormal_rng(8, 2);
            may be as low as      @ a                       @ a = normal_rng(0.5 * a, 14) + lognormal_rng(-6, 3.5);
            central limit theorem @ a                       @ real p = normal_rng(a, 3); if (log(uniform_rng(0, 1)) < 2.5 * log((4 + a^2) / (4 + p^2))) a = p;
            """)
    void anUpdateGetsNoRunLengthThatRestsOnWhatNoRunSees(String reason, String of, String statements) {
        RunLength length =
                runLength(update(statements + " b = normal_rng(0, 1);").withBudget(20_000_000), of);
        assertThat(length.steps()).isEmpty();
        assertThat(length.reason()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            pole                  @ mala(1)  @ a / (b + 7)       @ a ~ normal(1, 1); b ~ normal(0, 1);
            too rare              @ mala(1)  @ a + 1e5 * (a > 6) @ a ~ normal(0, 1); b ~ normal(a, 1);
            too rare              @ rwm(1.7) @ a + 1e5 * (a + b > 8.5) @ a ~ normal(0, 1); b ~ normal(0, 1);
            central limit theorem @ rwm(1.5) @ a                 @ a ~ cauchy(0, 1); b ~ cauchy(0, 1); 0 ~ normal(a + b, 1);
            """)
    void norDoesASampler(String reason, String sampler, String of, String statements) {
        RunLength length = runLength(model("real a, b;", "", statements).under(Formula.sampler(sampler)), of);
        assertThat(length.steps()).isEmpty();
        assertThat(length.reason()).contains(reason);
    }

    /** The event has the chance Φ(−8.5 / √2), so it adds 0.093 to the variance of 1. */
    @Test
    void aRareValueOnADiagonalIsCounted() {
        SpaceConvergence chain =
                model("real a, b;", "", "a ~ normal(0, 1); b ~ normal(0, 1);").under(Formula.sampler("rwm(1.7)"));
        assertThat(runLength(chain, "a + 1e4 * (a + b > 8.5)").sd().orElseThrow())
                .isBetween(1.03, 1.06);
    }

    /** Beside 0 the drift of MALA throws every move away, so the stays there have no finite mean. */
    @Test
    void aPlaceThatHoldsChainsForGoodLeavesNoRunLength() {
        SpaceConvergence chain =
                Models.plain(Model.of(Formula.target("gamma(2, 1)"))).under(Formula.sampler("mala(1)"));
        assertWithheld(chain.runLength(Quantity.named("x"), 0.05).longest(), AutocorrelationReason.RARE_LONG_SOJOURNS);
    }

    /** Four leapfrogs of 2 sin(π / 8) make a half turn in a, which keeps a² for good. */
    @Test
    void aFrozenSquareIsNotOverlooked() {
        SpaceConvergence chain = Models.plain(
                        Stan.model("parameters { real a, b; } model { a ~ normal(0, 1); b ~ normal(0, 2); }"))
                .under(Formula.sampler("hmc(step=0.7653, leapfrogs=4)"));
        assertWithheld(runLength(chain, "b + 0.01 * a^2"), AutocorrelationReason.BATCHES_STILL_CORRELATED);
    }
}
