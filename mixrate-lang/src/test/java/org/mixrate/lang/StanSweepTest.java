package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.SweepFamily;
import org.mixrate.chain.Update;

class StanSweepTest {
    @Test
    void aGibbsSweepOfTwoNormalsIsLinear() {
        Sweep sweep = Stan.sweep("""
                data { real rho; }
                parameters { vector<lower=-9>[2] x; }
                update { for (i in 1:2) x[i] = normal_rng(rho * x[3 - i], 2); }""", "{\"rho\": 0.5}");
        assertThat(sweep.coordinates()).containsExactly("x[1]", "x[2]");
        assertThat(sweep.supports()).containsOnly(new Support(-9, Double.POSITIVE_INFINITY));
        assertThat(sweep.draws()).isEqualTo(2);
        assertThat(sweep.onLine()).isEmpty();
        double[][] x = {{7, 7}, {4, 4}};
        double[][] noise = {{1, -10}, {-1, 0}};
        double[][] moved = new double[2][2];
        sweep.evaluator(2).stepAlong(2, x, noise, new double[][] {{1, 1}, {8, 8}}, x, moved);
        assertThat(Batch.lane(x, 0)).containsExactly(4, 0);
        assertThat(Batch.lane(moved, 0)).containsExactly(4, 2);
        assertThat(Batch.lane(x, 1)).containsOnly(Double.NaN);
        assertThat(sweep.evaluator(1).fault(new double[] {7, 4}, new double[] {-10, 0}))
                .contains("x must be at least -9, but the step moves x[1] to -18, in 'vector<lower=-9>[2] x'"
                        + " (line 2 of the program), at the state x[1] = 7, x[2] = 4");
    }

    /** Each row is an update, the score of its draws, and what the failure from a = -40, b = 2 must show. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            a = 1; b = normal_rng(0, -b);               @ 0 @ it has mu = 0, sigma = -2, in 'b = normal_rng(0, -b)'
            b = inv_Phi(uniform_rng(Phi(-a), 1));       @ 0 @ alpha = 1, beta = 1
            b = inv_Phi(uniform_rng(Phi(-a), 1));       @ 0 @ normal_truncated_rng
            b = inv_Phi(uniform_rng(Phi(b + 6), 1));    @ 5 @ normal_truncated_rng
            real c = a + 1; b = normal_rng(log(c), 1);  @ 0 @ log(-39), which is not a number
            b = bernoulli_logit_rng(log(a));            @ 0 @ needs parameters that are numbers
            b = sum(bernoulli_logit_rng([log(a)]));  @ 0 @ needs parameters that are numbers
            b = ordered_probit_rng(log(a), [0, 1]');    @ 0 @ needs parameters that are numbers
            b = b > 0 ? 1 / (b - 2) : sqrt(a);          @ 0 @ 1 / 0, which is infinite
            """)
    void aFailedStepShowsItsStatementItsValuesAndItsState(String update, double score, String shown) {
        Sweep sweep = Stan.sweep("parameters { real a; real b; } update { " + update + " }");
        assertThat(sweep.evaluator(1)
                        .fault(new double[] {-40, 2}, new double[] {score})
                        .orElseThrow())
                .contains(shown, "at the state a = -40, b = 2");
    }

    @Test
    void anOverflowIsNoFault() {
        Sweep sweep =
                Stan.sweep("parameters { real a; real b; } update { a = exp(b); b = a > 0 ? a - a^2 : log(-b); }");
        assertThat(sweep.evaluator(1).fault(new double[] {0, 800}, new double[0]))
                .isEmpty();
    }

    @Test
    void aConstantIsReplacedBeforeWhatIsComputedFromIt() {
        String program = """
                data { real<upper=5> d; }
                transformed data { real s; s = 2; real t = s * d; }
                parameters { real a; real b; }
                update { a = normal_rng(s, 1); b = t; }""";
        double[][] next = new double[2][1];
        SweepFamily family = Stan.sweepFamily(program, "{\"d\": 3}", "s");
        assertThat(family.given()).isEqualTo(2);
        family.at(10).evaluator(1).step(1, new double[2][1], new double[1][1], next);
        assertThat(Batch.lane(next, 0)).containsExactly(10, 30);
        SweepFamily bounded = Stan.sweepFamily(program, "{\"d\": 3}", "d");
        bounded.at(4).evaluator(1).step(1, new double[2][1], new double[1][1], next);
        assertThat(Batch.lane(next, 0)).containsExactly(2, 8);
        assertThatThrownBy(() -> bounded.at(6)).hasMessageContaining("at most 5");
        assertThatThrownBy(() -> Stan.sweepFamily(program, "{\"d\": 3}", "a")).hasMessageContaining("it has d, s, t");
    }

    /** Each row is an update that the command line takes too, and whether it is continuous in x. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            real y = gamma_rng(2 + x, 3); x = beta_rng(1 + y, 2);                           @ true
            x = double_exponential_rng(x, 1) + poisson_rng(3);                              @ true
            x = beta_rng(binomial_rng(10, x) + 1, 3);                                       @ false
            if (bernoulli_rng(0.5)) x = normal_rng(x, 1); else x = gamma_rng(2, 1);         @ true
            real y = normal_rng(x, 1); if (log(uniform_rng(0, 1)) < (x^2 - y^2) / 2) x = y; @ false
            x = normal_rng(x > 0.2 ? abs(x - 0.7) : 0, 1);                                  @ false
            """)
    void oneParameterIsAnUpdateOnTheLine(String statements, boolean continuous) {
        Sweep sweep = Stan.sweep("parameters { real x; } update { " + statements + " }");
        Update update = sweep.onLine().orElseThrow();
        Update written = Formula.update(statements);
        assertThat(sweep.isContinuous()).isEqualTo(continuous);
        assertThat(update.draws()).isEqualTo(written.draws());
        assertThat(update.switches()).isEqualTo(written.switches());
        assertThat(update.landmarks()).isEqualTo(written.landmarks());
        double[] x = {0.1, 0.3, 0.6, 0.9};
        double[][] scores = scores(sweep.draws(), x.length);
        double[] expected = new double[x.length];
        double[] next = new double[x.length];
        written.evaluator().simulate(x.length, x, scores, expected);
        update.evaluator().simulate(x.length, x, scores, next);
        assertThat(next).containsExactly(expected, within(1e-12));
        // On the line a Metropolis test is another kind of draw, and the arms of an if share theirs.
        if (statements.contains("if")) return;
        sweep.evaluator(x.length).step(x.length, new double[][] {x}, scores, new double[][] {next});
        assertThat(next).containsExactly(expected, within(1e-12));
    }

    @Test
    void anIndexOfACompoundAssignmentIsDrawnOnce() {
        Sweep sweep = Stan.sweep("parameters { vector[2] x; } update { x[discrete_range_rng(1, 2)] += 1; }");
        double[][] x = {{10, 10}, {20, 20}};
        sweep.evaluator(2).step(2, x, new double[][] {{-1, 1}}, x);
        assertThat(sweep.draws()).isEqualTo(1);
        assertThat(x).isDeepEqualTo(new double[][] {{11, 10}, {20, 21}});
    }

    @Test
    void theLineTellsHundredsOfDrawsApart() {
        Update update = Stan.sweep("""
                parameters { real x; }
                update {
                  int k = bernoulli_rng(0.5);
                  x = mean(normal_rng(rep_vector(x, 127), 1)) / 2 + abs(x - k) + (normal_rng(x, 1) > 0);
                }""").onLine().orElseThrow();
        assertThat(update.draws()).hasSize(129);
        assertThat(update.switches()).isEqualTo(1);
        assertThat(update.landmarks().orElseThrow().breaks()).containsExactly(0.0, 1.0);
    }

    /** Each row draws a vector, and gives the mean of its elements and of their product. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            multi_normal_rng([1, 2]', S)                           @ 1    @ 2    @ 2.5
            multi_normal_prec_rng([1, 2]', inverse(S))             @ 1    @ 2    @ 2.5
            multi_student_t_rng(10, [1, 2]', S)                    @ 1    @ 2    @ 2.625
            dirichlet_rng([1, 3]')                                 @ 0.25 @ 0.75 @ 0.15
            to_vector(multinomial_rng([0.2, 0.3, 0.5]', 4))[:2]    @ 0.8  @ 1.2  @ 0.72
            rep_vector(categorical_logit_rng(log([1, 1, 2]')), 2)  @ 2.25 @ 2.25 @ 5.75
            wishart_rng(3, S / 3)[:, 1]                            @ 1    @ 0.5  @ 0.8333
            inv_wishart_rng(13, 10 * S)[:, 1]                      @ 1    @ 0.5  @ 0.625
            """)
    void drawsOfVectorsHaveTheirMoments(String draw, double first, double second, double product) {
        Sweep sweep = Stan.sweep(
                "parameters { vector[2] x; } update { matrix[2, 2] S = [[1, 0.5], [0.5, 2]]; x = " + draw + "; }");
        int n = 40_000;
        double[][] x = new double[2][n];
        sweep.evaluator(sweep.lanes()).step(n, x, scores(sweep.draws(), n), x);
        double[] means = new double[3];
        for (int i = 0; i < n; i++) {
            means[0] += x[0][i] / n;
            means[1] += x[1][i] / n;
            means[2] += x[0][i] * x[1][i] / n;
        }
        assertThat(means).containsExactly(new double[] {first, second, product}, within(0.02 * (1 + product)));
    }

    private static double[][] scores(int draws, int lanes) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] scores = new double[draws][lanes];
        for (double[] row : scores) {
            for (int i = 0; i < lanes; i++) row[i] = random.nextGaussian();
        }
        return scores;
    }
}
