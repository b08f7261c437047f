package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;

class UpdateTest {
    private static final String PROPOSAL =
            "real u = uniform_rng(0, 1); real y = normal_rng(x, 1); real r = (x^2 - y^2) / 2; ";

    @Test
    void gibbsOnABivariateNormalIsLinear() {
        Update update = Formula.update("real y = normal_rng(x / 2, 2); x = normal_rng(y / 2, 3)");
        assertThat(Step.of(update, 4, 0, 1, -1)).isEqualTo(new Step(-1, 0.25, 1, 0, 0));
        assertThat(Step.of(update, 4, 1, 1, -1).byNoise()).isEqualTo(3);
        assertThat(Step.of(update, 4, -1, 1, -1).byNoise()).isZero();
    }

    @Test
    void theBetaBinomialMeanMovesByNOverNPlusTwo() {
        Update update = Formula.update("int k = binomial_rng(100, x); x = (k + 1) / 102;", new Support(0, 1));
        for (double x : new double[] {1e-30, 0.3, 1 - 1e-9}) {
            double[] range = Step.range(update, x, 0);
            double slope = 0;
            for (double k = range[0]; k <= range[1]; k++) {
                Step step = Step.of(update, x, -1, k);
                slope += Math.exp(step.logWeight()) * step.logWeightByX() * step.landing();
            }
            assertThat(slope).isCloseTo(100.0 / 102, within(1e-10));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            x += 1; x *= 2; x -= 3; x /= 5                                       @ 1
            real a, b = 2; a = b + x; { real c = a; x = c; } real c = 1; x += c; @ 6
            int n = 0; for (i in 1:4) for (j in i:4) n += j; x = n; // 30        @ 30
            int n = 3; for (i in 1:n) n += 1; x = n;                             @ 6
            real y = 1; if (x > 0) { if (x < 5) y = 7; } else y = 2; x *= y;     @ 21
            for (i in 2:1) x = 0; x = x;;                                        @ 3
            if (x > 5) x = 1; else if (x > 2) x = 2; else x = 3;                 @ 2
            if (x > 0) if (x > 5) x = 1; else x = 2;                             @ 2
            real y; if (x < 0) y = log(-x); else y = 1 / 2; x = y;               @ 0.5
            for (i in 1:2) if (i > 1) x /= i - 1; /* i = 1 is skipped */         @ 3
            """)
    void statementsRunAsInStanAndPrintBack(String text, double fromThree) {
        Update update = Formula.update(text);
        assertThat(Step.simulate(update, 3)).isEqualTo(fromThree);
        assertThat(Step.simulate(Formula.update(update.toString()), 3)).isEqualTo(fromThree);
    }

    /** C is a continuous draw and D a discrete one. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            x = normal_rng(0, 1) - normal_rng(0, 1)                                           @ CC  @ 0
            real y = gamma_rng(1, 1); x = normal_rng(y, 1); x = poisson_rng(2)                @ D   @ 0
            if (bernoulli_rng(0.5)) x = normal_rng(x, 1); else x = gamma_rng(2, 1);           @ DC  @ 0
            x = x > 0 ? poisson_rng(x) : normal_rng(0, 1)                                     @ DC  @ 0
            if (x > 0) x = normal_rng(0, 1); if (x > 1) x = normal_rng(0, 1);                 @ CC  @ 1
            if (x > 0) x = normal_rng(poisson_rng(1), 1); else x = poisson_rng(gamma_rng(1, 1)); @ DCD @ 0
            real u = uniform_rng(0, 1); if (u < 0.5) x = u;                                   @ C   @ 1
            real u = uniform_rng(0, 1); if (u < 0.2) x = 1; else if (u < 0.7) x = 2;          @ C   @ 2
            x = uniform_rng(0, 1) < uniform_rng(0, 2)                                         @ CD  @ 2
            x = binomial_rng(5, beta_rng(2, 2))                                               @ CD  @ 0
            x = abs(normal_rng(x, 1)) + fmax(x, 0)                                            @ C   @ 1
            x = floor(normal_rng(x, 1)) > 2                                                   @ C   @ 1
            """)
    void drawsAndSwitchesAreCounted(String text, String draws, int switches) {
        Update update = Formula.update(text);
        assertThat(update.draws().stream()
                        .map(draw -> draw.name().substring(0, 1))
                        .collect(Collectors.joining()))
                .isEqualTo(draws);
        assertThat(update.switches()).isEqualTo(switches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (log(u) < r) x = y;",
                "if (u < exp(r)) x = y;",
                "if (u <= fmin(1, exp(r))) x = y;",
                "real a = r > 0 ? 1 : exp(r); x = a > u ? y : x;",
                "real v = log(u); int stay = v - r > 0; if (!stay) x = y;",
                "if (u * exp(-x^2 / 2) < exp(-y^2 / 2)) x = y;",
                "if (r >= 0 || u < exp(r)) x = y;",
                "if (bernoulli_rng(fmin(1, exp(r)))) x = y;"
            })
    void metropolisByHandIsAProposalAndACoin(String test) {
        Update update = Formula.update(PROPOSAL + test);
        assertThat(update.draws()).containsExactly(Update.Draw.CONTINUOUS, Update.Draw.DISCRETE);
        assertThat(update.switches()).isEqualTo(1);
        Step moves = Step.of(update, 0.5, 0, 1, 1);
        assertThat(moves.landing()).isEqualTo(1.5);
        assertThat(moves.logWeight()).isCloseTo(-1, within(1e-15));
        assertThat(moves.logWeightByX()).isCloseTo(-1, within(1e-15));
        Step stays = Step.of(update, 0.5, 0, 1, 0);
        assertThat(new double[] {stays.landing(), stays.byX(), stays.byNoise()}).containsExactly(0.5, 1, 0);
        assertThat(stays.logWeight()).isCloseTo(Math.log1p(-Math.exp(-1)), within(1e-15));
        assertThat(Step.of(update, 100, 0, 9, 1).logWeight()).isCloseTo(-940.5, within(1e-11));

        double[] uphill = Step.range(update, 0.5, 1, -0.25);
        assertThat(uphill[0]).isEqualTo(uphill[1]);
        assertThat(Step.of(update, 0.5, 0, -0.25, uphill[0])).isEqualTo(new Step(0.25, 1, 1, 0, 0));
        // The test turns at y = −x.
        assertThat(Step.outcomes(update, 0.5, 0, -0.99, 1).switchValue[0][0]
                        * Step.outcomes(update, 0.5, 0, -1.01, 1).switchValue[0][0])
                .isNegative();
    }

    @Test
    void aDrawInABranchNotTakenIsZeroAndNeedsNoParameters() {
        Update update = Formula.update(
                "real u = uniform_rng(0, 1); real y = normal_rng(x, 1); if (y > 0 && log(u) < log(y / x)) x = y;");
        assertThat(Step.range(update, 1, 1, -2)).containsExactly(0, 0);
        assertThat(Step.of(update, 1, 0, -2, 0)).isEqualTo(new Step(1, 1, 0, 0, 0));
        assertThat(Step.of(update, 1, 0, -2, 1).logWeight()).isEqualTo(Double.NEGATIVE_INFINITY);
        for (double[] values : Step.outcomes(update, 1, 0, -2, 0).switchValue)
            assertThat(values[0]).isFinite();
    }

    /** Each has a continuous draw and then a discrete one. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "real g = gamma_rng(1 + x^2, 2); x = poisson_rng(g) + g",
                "real p = beta_rng(exp(x), 2 + x); x = binomial_rng(7, p) * x",
                "real t = student_t_rng(3 + x, x, 1); x = bernoulli_logit_rng(t) ? x : atan(t)",
                "real s = skew_normal_rng(0, 1, x); x = neg_binomial_2_rng(exp(s), 4 + x) - s",
                "real e = exp_mod_normal_rng(0, x, 2); x = beta_binomial_rng(5, exp(e / 4), x)",
                PROPOSAL + "if (log(u) < r) x = y;"
            })
    void slopesMatchDifferencesAndSimulationMatchesTheSum(String text) {
        Update update = Formula.update(text);
        SplittableRandom random = new SplittableRandom(3);
        double h = 1e-5;
        for (int trial = 0; trial < 5; trial++) {
            double x = random.nextDouble(0.5, 1);
            double z = random.nextDouble(0.1, 2);
            int k = random.nextInt(2);
            Step at = Step.of(update, x, 0, z, k);
            Step left = Step.of(update, x - h, 0, z, k);
            Step right = Step.of(update, x + h, 0, z, k);
            double rise = Step.of(update, x, 0, z + h, k).landing()
                    - Step.of(update, x, 0, z - h, k).landing();
            assertThat(at.byX()).isCloseTo((right.landing() - left.landing()) / (2 * h), within(1e-7));
            assertThat(at.logWeightByX()).isCloseTo((right.logWeight() - left.logWeight()) / (2 * h), within(1e-7));
            assertThat(at.byNoise()).isCloseTo(rise / (2 * h), within(1e-7));
        }
        // cos lies in [−1, 1], so 20,480 draws have a standard error under 0.007.
        assertThat(simulatedCosine(update.evaluator(), random)).isCloseTo(summedCosine(update), within(0.025));
    }

    private static double simulatedCosine(Update.Evaluator evaluator, SplittableRandom random) {
        double sum = 0;
        for (int batch = 0; batch < 40; batch++) {
            double[] x = random.doubles(Moves.LANES).map(unused -> 0.7).toArray();
            double[][] scores = new double[2][x.length];
            for (int i = 0; i < 2 * x.length; i++) scores[i % 2][i / 2] = random.nextGaussian();
            evaluator.simulate(x.length, x, scores, x);
            for (double next : x) sum += Math.cos(next);
        }
        return sum / (40 * Moves.LANES);
    }

    private static double summedCosine(Update update) {
        Update.Evaluator evaluator = update.evaluator();
        Update.Outcomes out = new Update.Outcomes(update.switches());
        double sum = 0;
        for (double z = -4; z <= 4; z += 0.125) {
            double[] range = Step.range(update, 0.7, 1, z);
            for (double k = range[0]; k <= range[1]; k++) {
                evaluator.differentiate(1, new double[] {0.7}, new double[][] {{z}, {k}}, -1, out);
                sum += Math.exp(out.logWeight[0] - z * z / 2) * Math.cos(out.landing[0]);
            }
        }
        return sum * 0.125 / Math.sqrt(2 * Math.PI);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            x = normal_rng(x > 0 ? 2 : -2, 1)                          @ [0.0]           @ true  @ false
            x = normal_rng((x - sin(x)) / 2, 1)                        @ []              @ true  @ true
            x = sin(normal_rng(x, 1))                                  @ []              @ true  @ true
            x = bernoulli_logit_rng(abs(x - 2))                        @ [2.0]           @ true  @ false
            x = normal_rng(abs(x - discrete_range_rng(1, 3)), 1)       @ [1.0, 2.0, 3.0] @ true  @ false
            if (bernoulli_rng(0.5)) x = normal_rng(0, 1); x = x > 1    @ [1.0]           @ true  @ false
            x = abs(x - poisson_rng(3))                                @ []              @ false @ false
            x = x > floor(normal_rng(0, 1))                            @ []              @ false @ false
            x = fmax(0, normal_rng(x, 1))                              @ []              @ true  @ false
            """)
    void landmarks(String text, String breaks, boolean complete, boolean periodic) {
        Landmarks landmarks = Formula.update(text).landmarks().orElseThrow();
        assertThat(landmarks.breaks()).hasToString(breaks);
        assertThat(landmarks.complete()).isEqualTo(complete);
        assertThat(landmarks.periodic()).isEqualTo(periodic);
    }
}
