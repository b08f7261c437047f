package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;

/** Each chain of a coupled pair must move as it would alone, and proposals should meet as often as their laws allow. */
class CouplingLawsTest {
    private static final int DRAWS = 20_000;

    /** The statistic of Kolmogorov and Smirnov exceeds this with a chance of 10⁻⁴. */
    private static final double LIMIT = 2.23 * Math.sqrt(2.0 / DRAWS);

    private static final double[] X = {1, 2};
    private static final double[] Y = {1.5, 2};

    /** The test depends on the proposal but always passes. The last figure is one less the total variation distance. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            p[1] = normal_rng(x[1], 0.5);                                            @ 0.6171
            p[1] += normal_rng(0, 0.5);                                              @ 0.6171
            real e = std_normal_rng(); real s = x[2] / 4; p[1] = s * e + x[1];       @ 0.6171
            p[1] = uniform_rng(x[1] - 1, x[1] + 1);                                  @ 0.75
            p[1] += 2 * (uniform_rng(0, 1) - 0.5);                                   @ 0.75
            p[1] += 0.25 * cauchy_rng(0, 1);                                         @ 0.5
            p[1] = double_exponential_rng(x[1], 0.25);                               @ 0.3679
            p[1] = student_t_rng(2, x[1], 0.25);                                     @ 0.4226
            p = multi_normal_rng(x, [[0.25, 0.15], [0.15, 0.25]]);                   @ 0.5320
            p = multi_normal_prec_rng(x, [[6.25, -3.75], [-3.75, 6.25]]);            @ 0.5320
            p[discrete_range_rng(1, 2)] += normal_rng(0, 0.5);                       @ 0.3085
            p[1] = normal_rng(x[1], 0.5); p[2] = normal_rng(x[2] + p[1] - x[1], 1);  @ 0.5762
            p[1] *= exp(normal_rng(0, 0.5));                                         @
            p[1] = gamma_rng(5, 5 / x[1]);                                           @
            p[1] = normal_rng(x[1], x[1]);                                           @
            p[1] = student_t_rng(x[1], x[1], 1);                                     @
            vector[3] c = to_vector(normal_rng(rep_vector(x[1], 3), 1)); p[1] = c[categorical_logit_rng(-c^2)]; @
            """)
    void aWrittenProposalKeepsItsLawAndMeets(String proposal, Double meeting) {
        SpaceKernel kernel =
                kernel("vector[2] p = x; " + proposal + " if (uniform_rng(0, 1) < 2 + sin(sum(p))) x = p;");
        double share = checkLaws(kernel, X, Y);
        if (meeting != null) assertThat(share).isCloseTo(meeting, within(0.015));
    }

    @Test
    void stepsInARowAreCoupledInTurn() {
        SpaceKernel kernel = kernel(
                "for (n in 1:3) { real p = normal_rng(x[1], 1); x[1] = log(uniform_rng(0, 1)) < (x[1]^2 - p^2) / 2 ? p : x[1]; }");
        assertThat(checkLaws(kernel, X, Y)).isGreaterThan(0.7);
    }

    /** The laws are (1, 1, 1, 1) / 4 and (1.5, 1, 1, 0.5) / 4. One uniform draw for both would meet in only 5 of 8. */
    @Test
    void aCategoricalDrawIsCoupledMaximally() {
        SpaceKernel kernel = kernel("x[1] = categorical_rng([x[1], 1, 1, 2 - x[1]]' / 4);");
        assertThat(checkLaws(kernel, X, Y)).isCloseTo(0.875, within(0.01));
    }

    /** The first chain's weights are 0 / 0, or do not add up to 1. */
    @ParameterizedTest
    @ValueSource(strings = {"w / sum(w)", "w / 3.5"})
    void aCategoricalDrawKeepsItsLawWhereTheOtherChainMakesNone(String weights) {
        SpaceKernel kernel =
                kernel("vector[3] w = (x[1] - 1) * [1, 2, 4]'; if (x[1] > 1) x[1] = categorical_rng(" + weights + ");");
        assertThat(checkLaws(kernel, X, Y)).isCloseTo(1 / 7.0, within(0.01));
    }

    /** Opposite spins flip with the chances 0.7 and 0.5, so at best just one of them does in 0.8 of the steps. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (uniform_rng(0, 1) < 0.7 - 0.2 * s[1]) s[1] = 1 - s[1];",
                "s[1] = bernoulli_rng(0.7 - 0.2 * s[1]) ? 1 - s[1] : s[1];"
            })
    void oppositeSpinsFlipInTurn(String update) {
        SpaceKernel kernel = new SweptKernel(Stan.sweep("parameters { array[2] int s; } update { " + update + " }"));
        assertThat(checkLaws(kernel, new double[] {0, 1}, new double[] {1, 1})).isCloseTo(0.8, within(0.01));
    }

    @Test
    void aSmoothUpdateKeepsCommonNoise() {
        assertThat(kernel("x[1] = normal_rng(x[1] / 2, 1);").otherCoupling()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwm(step=0.3)", "barker(step=0.8)"})
    void theCouplingsForManyDimensionsKeepTheirLaws(String sampler) {
        PooledModel model = new PooledModel(Models.gaussian(Vectors.of(16, k -> 0.7 + k / 8.0)));
        SpaceKernel kernel = SampledKernel.of(model, Whitening.identity(16), Formula.sampler(sampler));
        checkLaws(
                kernel.otherCoupling().orElseThrow(),
                kernel,
                Vectors.of(16, Math::sin),
                Vectors.of(16, k -> 2 * Math.cos(k)));
    }

    private static SpaceKernel kernel(String update) {
        return new SweptKernel(Stan.sweep("parameters { vector[2] x; } update { " + update + " }"));
    }

    private static double checkLaws(SpaceKernel kernel, double[] x, double[] y) {
        return checkLaws(kernel, kernel, x, y);
    }

    /** Compares each side with single chains, in two coordinates and their difference. Returns the share that met. */
    private static double checkLaws(SpaceKernel coupled, SpaceKernel plain, double[] x, double[] y) {
        double[][][] paired = steps(coupled, x, y, true);
        double[][][] alone = steps(plain, x, y, false);
        for (int side = 0; side < 2; side++) {
            for (double[] weights : new double[][] {{1, 0}, {0, 1}, {1, -1}}) {
                double[] first = Matrices.times(weights, Arrays.copyOf(paired[side], 2));
                assertThat(kolmogorov(first, Matrices.times(weights, Arrays.copyOf(alone[side], 2))))
                        .isLessThan(LIMIT);
            }
        }
        double[] gaps = Matrices.columnNorms(Matrices.blend(1, paired[0], -1, paired[1]));
        return Arrays.stream(gaps).filter(gap -> gap < 1e-9).count() / (double) DRAWS;
    }

    /** As {@code [side][coordinate][draw]}. */
    private static double[][][] steps(SpaceKernel kernel, double[] x, double[] y, boolean coupled) {
        int pairs = 100;
        double[][][] landings = new double[2][x.length][DRAWS];
        try (Batch batch = kernel.batch(0, 2 * pairs, Workers.ONE)) {
            Arrays.setAll(batch.streams.states, lane -> Streams.key(coupled ? 1 : 2, lane));
            for (int done = 0; done < DRAWS; done += pairs) {
                batch.place(2 * pairs, Lanes.of(List.of(x, y), pairs));
                if (coupled) batch.stepPairs(pairs);
                else batch.step(2 * pairs);
                for (int side = 0; side < 2; side++)
                    Lanes.copy(batch.positions(2 * pairs), side * pairs, landings[side], done, pairs);
            }
        }
        return landings;
    }

    private static double kolmogorov(double[] a, double[] b) {
        Arrays.sort(a);
        Arrays.sort(b);
        int largest = 0;
        for (int i = 0, j = 0; i < DRAWS && j < DRAWS; ) {
            double level = Math.min(a[i], b[j]) + 1e-9;
            while (i < DRAWS && a[i] <= level) i++;
            while (j < DRAWS && b[j] <= level) j++;
            largest = Math.max(largest, Math.abs(i - j));
        }
        return largest / (double) DRAWS;
    }
}
