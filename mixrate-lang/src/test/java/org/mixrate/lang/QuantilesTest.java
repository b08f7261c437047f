package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PascalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.UniformDiscreteDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Update;

class QuantilesTest {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    @Test
    void quantilesAndTheirSlopesMatchMpmath() throws IOException {
        List<String> wrong = new ArrayList<>();
        for (String row : ReferenceValuesTest.rows("quantiles.csv")) {
            String[] cells = row.split("; ", -1);
            double score = Double.parseDouble(cells[2]);
            Update update = Formula.update("x = " + cells[0].replaceFirst("\\(", "_rng("));
            Step step = Step.of(update, Double.parseDouble(cells[1]), 0, score);
            // A law that has no density cannot be named alone.
            double named = cells[0].startsWith("polya_gamma")
                    ? step.landing()
                    : Formula.distribution(cells[0].replaceAll("\\bx\\b", cells[1]))
                            .atScore(score);
            double[] actual = {step.landing(), step.byX(), step.byNoise(), named};
            double[] tolerance = {2e-12, 2e-9, 1e-10, 2e-12};
            for (int k = 0; k < actual.length; k++) {
                double expected = Double.parseDouble(cells[3 + k % 3]);
                // A slope that is nothing beside the quantile is only as good as the quantile's rounding.
                double floor = k == 1 ? 1e-13 * Math.abs(named) : Double.MIN_NORMAL;
                if (!(Math.abs(actual[k] - expected) <= tolerance[k] * Math.abs(expected) + floor)) {
                    wrong.add("\n" + row + ": column " + k + " is " + actual[k]);
                }
            }
        }
        assertThat(String.join("", wrong)).isEmpty();
    }

    /** b times a beta(1, b) variate tends to an exponential one. */
    @ParameterizedTest
    @ValueSource(doubles = {1e30, 1e50, 1e155, 1e290})
    void aLopsidedBetaIsAGamma(double b) {
        assertThat(b * Formula.distribution("beta(1, " + b + ")").atScore(1))
                .isCloseTo(-Math.log(NORMAL.survivalProbability(1)), withinPercentage(1e-8));
        assertThat(Formula.distribution("beta(" + b + ", 3)").atScore(-1)).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("org.mixrate.lang.DistributionsTest#pairs")
    void continuousOnesAgreeWithCommonsStatistics(String text, ContinuousDistribution other) {
        Distribution distribution = Formula.distribution(text);
        assertThat(distribution).hasToString(text);
        for (double score : new double[] {-3, -0.4, 0, 1, 4}) {
            assertThat(other.cumulativeProbability(distribution.atScore(score)))
                    .isCloseTo(NORMAL.cumulativeProbability(score), within(1e-13));
        }
    }

    /** An expansion takes over from the iteration at a shape of 1e8. */
    @ParameterizedTest
    @ValueSource(strings = {"gamma_rng(x, 1)", "beta_rng(x, 3e8)", "beta_rng(5e8, x)"})
    void largeShapesJoinTheOthersSmoothly(String draw) {
        Update update = Formula.update("x = " + draw);
        for (double score : new double[] {-30, -1, 0.3, 8}) {
            Step below = Step.of(update, 1e8, 0, score);
            Step above = Step.of(update, Math.nextUp(1e8), 0, score);
            assertThat(above.landing()).isCloseTo(below.landing(), withinPercentage(1e-9));
            assertThat(above.byX()).isCloseTo(below.byX(), withinPercentage(1e-5));
            assertThat(above.byNoise()).isCloseTo(below.byNoise(), withinPercentage(1e-5));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gamma(%s, 1)",
                "beta(%s, %s)",
                "student_t(%s, 0, 1)",
                "skew_normal(0, 1, -%s)",
                "exp_mod_normal(0, 1, %s)"
            })
    void quantilesAscendAtAnyShape(String pattern) {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 30; trial++) {
            String text = pattern.formatted(Math.exp(random.nextDouble(-25, 25)), Math.exp(random.nextDouble(-25, 25)));
            Distribution distribution = Formula.distribution(text);
            for (double score = -37; score < 37; score += 3.7) {
                assertThat(distribution.atScore(score + 3.7) >= distribution.atScore(score))
                        .as("%s at %s", text, score)
                        .isTrue();
            }
        }
    }

    static Stream<Arguments> counts() {
        return Stream.of(
                arguments("bernoulli_rng(0.3)", BinomialDistribution.of(1, 0.3)),
                arguments("bernoulli_logit_rng(logit(0.3))", BinomialDistribution.of(1, 0.3)),
                arguments("uniform_rng(2, 4) < 2.6", BinomialDistribution.of(1, 0.3)),
                arguments("binomial_rng(100, 0.3)", BinomialDistribution.of(100, 0.3)),
                arguments("poisson_rng(0.02)", PoissonDistribution.of(0.02)),
                arguments("poisson_log_rng(log(45))", PoissonDistribution.of(45)),
                arguments("neg_binomial_rng(3, 0.5)", PascalDistribution.of(3, 1.0 / 3)),
                arguments("neg_binomial_2_rng(2, 8)", PascalDistribution.of(8, 0.8)),
                arguments("beta_binomial_rng(6, 1, 1)", UniformDiscreteDistribution.of(0, 6)),
                arguments("discrete_range_rng(-2, 4)", UniformDiscreteDistribution.of(-2, 4)));
    }

    @ParameterizedTest
    @MethodSource("counts")
    void countsAgreeWithCommonsStatistics(String draw, DiscreteDistribution other) {
        Update update = Formula.update("x = " + draw);
        double[] range = Step.range(update, 0, 0);
        assertThat(other.cumulativeProbability((int) range[0] - 1) + other.survivalProbability((int) range[1]))
                .isLessThan(1e-15);
        for (int k = (int) range[0] - 1; k <= range[1] + 1; k++) {
            assertThat(Step.of(update, 0, -1, k).logWeight()).isCloseTo(other.logProbability(k), within(1e-12));
        }
        for (double score = -6.1; score < 6; score += 0.25) {
            assertThat(Step.simulate(update, 0, score))
                    .isEqualTo(other.inverseCumulativeProbability(NORMAL.cumulativeProbability(score)));
        }
    }

    @Test
    void rememberingChangesNoResult() {
        Update update = Formula.update("x = gamma_rng(x, 1)");
        Update.Evaluator evaluator = update.evaluator();
        Update.Outcomes out = new Update.Outcomes(0);
        SplittableRandom random = new SplittableRandom(2);
        double[] x = new double[Moves.LANES];
        double[][] scores = new double[1][Moves.LANES];
        double[] fresh = new double[Moves.LANES];
        for (int round = 0; round < 10; round++) {
            for (int i = 0; i < x.length; i++) {
                x[i] = random.nextInt(1, 40);
                scores[0][i] = random.nextInt(-20, 20) / 4.0;
            }
            evaluator.differentiate(x.length, x, scores, 0, out);
            evaluator.simulate(x.length, x, scores, fresh);
            assertThat(out.landing).isEqualTo(fresh);
            assertThat(out.landingByX[round])
                    .isEqualTo(Step.of(update, x[round], 0, scores[0][round]).byX());
        }
    }
}
