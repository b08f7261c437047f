package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.States;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceComparison;
import org.mixrate.sampler.Kernel;
import org.mixrate.sampler.StepReport;

/** The contract of a sampler, put to every row of the table, and to a kernel that a user of the library brings. */
class EverySamplerTest {
    private static final Model NORMAL =
            Stan.model("parameters { real a; real b; } model { a ~ std_normal(); b ~ normal(0.5 * a, 1); }");
    private static final int CHAINS = 20_000;

    /** x' = ρx + √(1 − ρ²) ξ, repeated once or three times. It keeps the standard normal law, and has no Metropolis test. */
    record Autoregression(double rho) implements Sampler {
        @Override
        public int gradients() {
            return 1;
        }

        @Override
        public Kernel kernel(Model.Evaluator model, int dimension, int capacity) {
            return (lanes, from, streams, to, report) -> {
                for (int i = 0; i < lanes; i++) {
                    report.evaluations[i] = streams.uniform(i) < 0.5 ? 1 : 3;
                    double kept = Math.pow(rho, report.evaluations[i]);
                    for (int k = 0; k < dimension; k++)
                        to.x[k][i] = kept * from.x[k][i] + Math.sqrt(1 - kept * kept) * streams.normal(i);
                }
                model.evaluate(lanes, to.x, to.logDensity, to.gradient);
            };
        }
    }

    static Stream<Sampler> samplers() {
        return Stream.of(SamplerFamily.Kind.values()).map(kind -> kind.with(0.6, 3));
    }

    /** Both chains of each pair start at independent draws of the target. */
    private static States afterSteps(Sampler sampler, int lanes, boolean paired) {
        Model.Evaluator model = Model.of(List.of("a", "b"), (x, gradient) -> {
                    gradient[1] = 0.5 * x[0] - x[1];
                    gradient[0] = -x[0] - 0.5 * gradient[1];
                    return -(x[0] * x[0] + gradient[1] * gradient[1]) / 2;
                })
                .evaluator(lanes);
        Streams streams = new Streams(lanes);
        Arrays.setAll(streams.states, i -> Streams.key(7, i));
        States now = new States(2, lanes);
        streams.normals(lanes, now.x);
        for (int i = 0; i < lanes; i++) now.x[1][i] += 0.5 * now.x[0][i];
        model.evaluate(lanes, now.x, now.logDensity, now.gradient);
        Kernel kernel = sampler.kernel(model, 2, lanes);
        for (int step = 0; step < 6; step++) {
            States next = new States(2, lanes);
            StepReport report = new StepReport(lanes, 1);
            if (paired) kernel.stepPairs(lanes / 2, now, streams, next, report);
            else kernel.step(lanes, now, streams, next, report);
            now = next;
        }
        return now;
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void bothChainsOfAPairKeepTheTarget(Sampler sampler) {
        States states = afterSteps(sampler.exactTwin(), 2 * CHAINS, true);
        for (int first : new int[] {0, CHAINS}) {
            // −log π is exponential with the mean 1.
            double[] depth = Arrays.stream(states.logDensity, first, first + CHAINS)
                    .map(value -> -value)
                    .toArray();
            assertThat(Arrays.stream(depth).sum() / CHAINS).isCloseTo(1, within(4 / Math.sqrt(CHAINS)));
            assertThat(Arrays.stream(depth).filter(value -> value > 2).count() / (double) CHAINS)
                    .isCloseTo(Math.exp(-2), within(4 * 0.343 / Math.sqrt(CHAINS)));
            assertThat(Arrays.stream(states.x[0], first, first + CHAINS).sum() / CHAINS)
                    .isCloseTo(0, within(4 / Math.sqrt(CHAINS)));
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void aLaneDoesNotDependOnTheOthers(Sampler sampler) {
        assertThat(afterSteps(sampler, 64, false).x[1]).startsWith(afterSteps(sampler, 3, false).x[1]);
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void itIsReadFromItsOwnNameAndItsDrawsHaveTheTargetsMean(Sampler sampler) {
        assertThat(Formula.sampler(sampler.toString())).isEqualTo(sampler);
        Sample.Summary b = Posterior.of(NORMAL)
                .withBudget(200_000)
                .under(sampler)
                .sample(4000)
                .summary()
                .get(1);
        assertThat(b.mean()).isCloseTo(0, within(4 * b.meanError()));
    }

    @Test
    void aKernelOfOnesOwnGetsItsRateItsRunLengthAndItsCountedCost() {
        Posterior posterior = Posterior.of(Stan.model("parameters { vector[2] z; } model { z ~ std_normal(); }"))
                .withMass(Mass.Named.IDENTITY)
                .withBudget(8_000_000);
        SpaceComparison.Entry entry =
                posterior.compare(List.of(new Autoregression(0.8))).samplers().get(0);
        double rate = (0.8 + 0.512) / 2;
        assertThat(entry.rate().rate().orElseThrow()).isBetween(rate, rate + 0.1);
        assertThat(entry.rate().rateLower().orElseThrow()).isLessThanOrEqualTo(rate);
        assertThat(entry.autocorrelationTime().orElseThrow().value()).isCloseTo((1 + rate) / (1 - rate), within(0.4));
        assertThat(entry.burnin().steps().orElseThrow()).isBetween(5L, 20L);
        assertThat(entry.meanWork()).isCloseTo(2, within(0.1));
    }

    @Test
    void quadratureRefusesAKernelWithoutAFormForTheLine() {
        assertThatThrownBy(() -> Convergence.of(new Autoregression(0.8).on(Formula.target("normal(0, 1)")))
                        .rate())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Posterior.of(target)");
    }
}
