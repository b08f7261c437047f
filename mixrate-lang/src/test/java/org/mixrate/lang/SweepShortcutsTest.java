package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.chain.Sweep;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

/** What a plan leaves out, or does in another way, changes no step. */
class SweepShortcutsTest {
    private static final int LANES = 200;

    private static double phi(double z) {
        return Scalars.apply(Op.PHI, 0, z, 0);
    }

    private static Arguments step(String update, DoubleBinaryOperator next) {
        return Arguments.of(update, next);
    }

    /** Each update of k, with its value at the state a and the score z. A broken bound gives NaN. */
    static Stream<Arguments> steps() {
        return Stream.of(
                step("k = bernoulli_logit_rng(a);", (a, z) -> phi(-z) < 1 / (1 + Math.exp(-a)) ? 1 : 0),
                step("k = bernoulli_rng(inv_logit(a));", (a, z) -> phi(-z) < 1 / (1 + Math.exp(-a)) ? 1 : 0),
                step("k = uniform_rng(0, 1) < a;", (a, z) -> phi(z) < a ? 1 : 0),
                step("k = a < uniform_rng(0, 1);", (a, z) -> a < phi(z) ? 1 : 0),
                step("k = uniform_rng(0, 2) < a;", (a, z) -> 2 * phi(z) < a ? 1 : 0),
                step("if (log(uniform_rng(0, 1)) < a) k = 1; else k = 0;", (a, z) -> Math.log(phi(z)) < a ? 1 : 0),
                step("real u = uniform_rng(0, 1); k = (u < a) + (u < -a);", (a, z) -> phi(z) < Math.abs(a) ? 1 : 0),
                // The maximum drops the NaN only in a careful run.
                step(
                        "k = uniform_rng(0, 1) < fmax(log(a), 0.3);",
                        (a, z) -> phi(z) < (a > 0 ? Math.max(Math.log(a), 0.3) : 0.3) ? 1 : 0),
                step("k = normal_rng(0, 1) < fmax(log(a), 0);", (a, z) -> z < (a > 1 ? Math.log(a) : 0) ? 1 : 0),
                step("k = 1 - (normal_rng(0, 1) < a);", (a, z) -> z < a ? 0 : 1),
                step("k = 1 + (normal_rng(0, 1) < a);", (a, z) -> z < a ? Double.NaN : 1),
                step(
                        "k = (a < 0) - (normal_rng(0, 1) < 0);",
                        (a, z) -> z >= 0 ? (a < 0 ? 1 : 0) : a < 0 ? 0 : Double.NaN),
                step("k = normal_rng(0, 1) < a ? 1 : -1;", (a, z) -> z < a ? 1 : Double.NaN));
    }

    @ParameterizedTest
    @MethodSource("steps")
    void aCoinAndItsBoundsAreAsWritten(String update, DoubleBinaryOperator expected) {
        Sweep sweep = Stan.sweep("parameters { real a; int<lower=0, upper=1> k; } update { " + update + " }");
        Random random = new Random(1);
        double[][] x = {normals(random), new double[LANES]};
        double[][] noise = {normals(random)};
        double[][] next = new double[2][LANES];
        sweep.evaluator(LANES).step(LANES, x, noise, next);
        double[] values = new double[LANES];
        Arrays.setAll(values, i -> expected.applyAsDouble(x[0][i], noise[0][i]));
        assertThat(next[1]).isEqualTo(values);
    }

    /** The state has a coordinate that stays, two that swap, and two with one value. */
    @Test
    void aStepIsTheSameInPlaceInPartsAndInFewLanes() {
        Sweep sweep = Stan.sweep("""
                parameters { real a; real b; real c; real<lower=0> d; real e; real f; }
                update {
                  real old = b; b = c; c = old;
                  d = gamma_rng(70 * exp(a), 2) - 20;
                  e = Phi(a) + Phi(-a) * inv_gamma_rng(90, 1) + bernoulli_logit_rng(fmax(log(b), -1));
                  f = e;
                }""");
        Random random = new Random(2);
        double[][] x = Stream.generate(() -> normals(random)).limit(6).toArray(double[][]::new);
        double[][] noise = Stream.generate(() -> normals(random)).limit(3).toArray(double[][]::new);
        double[][] before = copy(x);
        double[][] next = new double[6][LANES];
        sweep.evaluator(LANES).step(LANES, x, noise, next);
        assertThat(x).isDeepEqualTo(before);
        assertThat(Arrays.stream(next[0]).filter(Double::isNaN).count()).isBetween(20L, LANES - 20L);
        for (int width : new int[] {3, 64, LANES}) {
            Sweep.Evaluator evaluator = sweep.evaluator(width);
            for (int run = 0; run < 14; run++) {
                double[][] from = copy(x);
                double[][] to = run % 2 == 0 ? from : new double[6][LANES];
                evaluator.step(LANES, from, noise, to);
                assertThat(to).isEqualTo(next);
            }
        }
    }

    /** X ~ gamma(n, 1) has the mean n and E 1/X = 1 / (n − 1). */
    @Test
    void gammaDrawsHaveTheirMeans() {
        Sweep sweep = Stan.sweep("""
                parameters { real n; real a; real b; }
                update { a = gamma_rng(n, 1); b = inv_gamma_rng(n, 1); }""");
        double[] z = new double[LANES];
        Arrays.setAll(z, i -> (i - 100) / 10.0);
        for (double n : new double[] {5, 64, 1e4}) {
            double[][] x = new double[3][LANES];
            Arrays.fill(x[0], n);
            sweep.evaluator(LANES).step(LANES, x, new double[][] {z, z}, x);
            double[] means = new double[3];
            for (int i = 0; i < LANES; i++) {
                for (int k = 1; k < 3; k++) means[k] += x[k][i] * Math.exp(-z[i] * z[i] / 2) / Math.sqrt(200 * Math.PI);
            }
            assertThat(means[1] / n).isCloseTo(1, within(1e-12));
            assertThat(means[2] * (n - 1)).isCloseTo(1, within(1e-12));
        }
    }

    private static double[] normals(Random random) {
        return Stream.generate(() -> 1.5 * random.nextGaussian())
                .limit(LANES)
                .mapToDouble(z -> z)
                .toArray();
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
