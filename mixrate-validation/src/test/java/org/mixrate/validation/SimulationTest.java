package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RunLength;

/** Seeded runs of every kind of chain, against what the analyses say of it. */
class SimulationTest {
    private static final String SKEWED = "skew_normal(0, 1, 1.5)";
    private static final double START = 3;
    private static final int CELLS = 4000;

    static Stream<Chain> chains() {
        return Stream.of(
                Chains.chain(SKEWED, null, "rwm(1)"),
                Chains.chain(SKEWED, null, "mala(0.6)"),
                Chains.chain(SKEWED, null, "ula(0.6)"),
                Chains.chain(SKEWED, null, "hmc(0.2, 3)"),
                Chains.chain(SKEWED, null, "barker(0.8)"),
                Chains.chain(SKEWED, null, "independence(normal(0, 3))"),
                Chains.chain("gamma(2, 2)", null, "rwm(0.8)"),
                Chains.chain("2 * cos(x)", "circle", "mala(0.7)"),
                Chain.of(Formula.update("x = uniform_rng(-0.8 * x - 1, -0.8 * x + 1);")),
                Chain.of(
                        Formula.update(
                                "if (bernoulli_rng(inv_logit(x))) x = normal_rng(0.5 * x, 1); else x = logistic_rng(-0.3, 0.5);")));
    }

    /** W1 from the runs to the target, from both distribution functions on a grid. */
    private static double distance(double[] states, double[] edges, double[] cumulative, boolean circular) {
        double[] sorted = states.clone();
        Arrays.sort(sorted);
        double[] gaps = new double[CELLS];
        for (int i = 0, below = 0; i < CELLS; i++) {
            while (below < sorted.length && sorted[below] <= edges[i]) below++;
            gaps[i] = (double) below / sorted.length - cumulative[i];
        }
        double level = circular ? Arrays.stream(gaps).sorted().toArray()[CELLS / 2] : 0;
        return Arrays.stream(gaps).map(gap -> Math.abs(gap - level)).sum() * (edges[1] - edges[0]);
    }

    @ParameterizedTest
    @MethodSource("chains")
    void theDistanceCurveIsWhatRunsShowAndTheBoundLiesAboveIt(Chain chain) {
        boolean circular = chain.support().circular();
        Convergence convergence = Convergence.of(chain);
        double from = circular ? -Math.PI : -10;
        double width = -2 * from / CELLS;
        double[] edges = new double[CELLS];
        Arrays.setAll(edges, i -> from + (i + 1) * width);
        double[] cumulative =
                convergence.density(Arrays.stream(edges).map(x -> x - width / 2).toArray());
        Arrays.setAll(cumulative, i -> (i == 0 ? 0 : cumulative[i - 1]) + cumulative[i] * width);
        Burnin burnin = convergence.burnin(Start.at(START), Tolerance.of(1e-3));
        Bound bound = convergence.bound(burnin).orElseThrow();
        Simulation runs = new Simulation(chain, 100, START, 5);
        // The empirical W1 of n runs is off by about ∫ √(F (1 − F)) dz / √n, which is at most 2.5 / √n here.
        double noise = 6 / Math.sqrt(runs.states.length);
        for (Burnin.Point point :
                burnin.curve().subList(1, Math.min(13, burnin.curve().size()))) {
            runs.run(1, () -> {});
            double simulated = distance(runs.states, edges, cumulative, circular);
            assertThat(simulated).as("step %d", point.step()).isCloseTo(point.distance(), within(noise));
            assertThat(bound.at(point.step()))
                    .isGreaterThan(simulated - noise)
                    .isGreaterThan(point.distance() - point.error());
        }
    }

    @ParameterizedTest
    @MethodSource("chains")
    @Tag("slow")
    void theAutocorrelationTimeIsWhatRunsShow(Chain chain) {
        Observable indicator = Chains.observable("x > 0.7");
        RunLength length = Convergence.of(chain).runLength(indicator, 0.01);
        Simulation runs = new Simulation(chain, 8, 1, 6);
        runs.run(100, () -> {});
        int steps = 600;
        double[] means = new double[runs.states.length];
        runs.run(steps, () -> Arrays.setAll(means, i -> means[i] + (runs.states[i] > 0.7 ? 1.0 / steps : 0)));
        double mean = length.mean().orElseThrow();
        double variance =
                Arrays.stream(means).map(m -> (m - mean) * (m - mean)).average().orElseThrow();
        double time = length.autocorrelationTime().orElseThrow().value();
        // A variance from n runs has the relative error √(2 / n), and the ends of a run bias it by about τ / steps.
        double relative = 3.5 * Math.sqrt(2.0 / means.length) + time / steps;
        assertThat(variance * steps / (mean * (1 - mean))).isCloseTo(time, within(relative * time));
    }
}
