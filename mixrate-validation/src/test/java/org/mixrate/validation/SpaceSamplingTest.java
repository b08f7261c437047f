package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.DrawsReason;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;

/** The pilot run, plain draws, and what must hold of every simulation. */
class SpaceSamplingTest {
    @Test
    void thePilotFindsADenseMassFarFromTheStarts() {
        Posterior posterior = Posterior.of(Models.correlated(-0.9999));
        posterior.under(Samplers.mala(1)).sample(4);
        Mass.Given mass = posterior.massFigures().orElseThrow();
        assertThat(mass.inverse(0, 0)).isCloseTo(1, withinPercentage(6));
        assertThat(mass.inverse(1, 1)).isCloseTo(1e4, withinPercentage(6));
        assertThat(mass.inverse(0, 1) / Math.sqrt(mass.inverse(0, 0) * mass.inverse(1, 1)))
                .isCloseTo(-0.9999, within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rwm(step=1.7)", "mala(step=1.3)", "barker(step=1.5)", "hmc(step=0.6, leapfrogs=3)"})
    void everySamplerKeepsTheTarget(String sampler) {
        Posterior posterior = Posterior.of(Models.correlated(0.9));
        Sample sample = sampler.isEmpty()
                ? posterior.sample(40_001)
                : posterior.under(Formula.sampler(sampler)).sample(40_001);
        Sample.Summary second = sample.summary().get(1);
        assertThat(sample.draws().count()).isEqualTo(40_001);
        assertThat(second.mean()).isCloseTo(-300, within(4 * second.meanError()));
        assertThat(second.sd()).isCloseTo(100, withinPercentage(4));
        assertThat(second.q95()).isCloseTo(-300 + 164.5, within(10.0));
    }

    /** In this funnel v is standard normal, and one step of HMC moves it little. */
    @Test
    void aSlowChainIsThinnedAndAQuickOneIsNot() {
        Model funnel = Stan.model(
                "parameters { real v; vector[20] x; } model { v ~ std_normal(); x ~ normal(0, exp(v / 3)); }");
        Sample sample = Posterior.of(funnel).sample(2000);
        Sample.Summary v = sample.summary().get(0);
        assertThat(sample.draws().thin()).isGreaterThan(1);
        assertThat(v.essBulk()).isGreaterThan(700);
        assertThat(v.mean()).isCloseTo(0, within(4 * v.meanError()));
        assertThat(v.sd()).isCloseTo(1, within(0.1));
        assertThat(Posterior.of(Models.correlated(0.9)).sample(2000).draws().thin())
                .isEqualTo(1);
    }

    @Test
    void wallsDoNotCollapseTheStep() {
        Model box = Model.of(
                Models.names(3),
                (x, gradient) ->
                        Arrays.stream(x).allMatch(value -> Math.abs(value) < 1) ? 0 : Double.NEGATIVE_INFINITY);
        Sample sample = Posterior.of(box).sample(20_000);
        assertThat(sample.summary().get(0).sd()).isCloseTo(Math.sqrt(1 / 3.0), withinPercentage(5));
        assertThat(sample.divergences()).isZero();
    }

    @Test
    void theEffectiveSizeOfAnAutoregressionIsItsClosedForm() {
        Sample sample = SpaceConvergence.of(Models.autoregression(2, 0.6)).sample(40_000);
        assertThat(sample.summary().get(0).essBulk()).isCloseTo(40_000 * 0.4 / 1.6, withinPercentage(10));
        assertThat(sample.warnings()).isEmpty();
    }

    @Test
    void slowChainsAreNotTrusted() {
        Sample sample = Models.plain(Models.standard(2))
                .under(Samplers.randomWalk(0.02))
                .sample(4000);
        assertThat(sample.doubts())
                .anyMatch(doubt -> doubt.is(DrawsReason.R_HAT_HIGH))
                .anyMatch(doubt -> doubt.is(DrawsReason.EFFECTIVE_SIZE_LOW));
    }

    /** The same model in batches of at most so many lanes. */
    private record Narrow(Model model, int lanes) implements Model {
        @Override
        public List<String> coordinates() {
            return model.coordinates();
        }

        @Override
        public List<String> outputs() {
            return model.outputs();
        }

        @Override
        public Evaluator evaluator(int capacity) {
            return model.evaluator(capacity);
        }

        @Override
        public Optional<Target> onLine() {
            return model.onLine();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mala(step=1)", "ula(step=0.4)", "barker(step=1)", "hmc(step=0.4, leapfrogs=3)"})
    void neitherThreadsNorBatchesChangeAnAnswer(String sampler) {
        Function<SpaceConvergence, List<Object>> answers = chain -> List.of(
                chain.burnin(Start.DEFAULT, Tolerance.DEFAULT),
                chain.rate(),
                chain.runLength(Observable.STATE, 0.1),
                chain.profile(new double[] {5, -290}),
                chain.sample(500).summary());
        Model model = Models.correlated(0.5);
        SpaceConvergence wide =
                Posterior.of(model).withBudget(1_000_000).withThreads(1).under(Formula.sampler(sampler));
        SpaceConvergence narrow = Posterior.of(new Narrow(model, 38))
                .withBudget(1_000_000)
                .withThreads(3)
                .under(Formula.sampler(sampler));
        assertThat(answers.apply(narrow)).isEqualTo(answers.apply(wide));
        assertThat(wide.withSeed(1).rate()).isNotEqualTo(wide.rate());
    }

    @Test
    void anInterruptedRunGivesWhatItKnows() {
        Posterior posterior = Models.plain(Models.standard(2));
        SpaceConvergence chain = posterior.under(Samplers.randomWalk(1));
        SpaceBurnin early = chain.withProgress(Models.stoppingAt("pilot")).burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(early.partial()).isTrue();
        assertThat(early.steps()).isEmpty();
        SpaceBurnin late = chain.withProgress(Models.stoppingAt("8,192 pairs"))
                .burnin(Start.DEFAULT, Tolerance.DEFAULT, Pairing.of(50, 100_000));
        assertThat(late.partial()).isTrue();
        assertThat(late.pairs()).isEqualTo(4096);
        assertThat(late.steps())
                .isEqualTo(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT, Pairing.of(50, 4096))
                        .steps());
        assertThat(chain.withProgress(Models.stoppingAt("draw 2,000 "))
                        .sample(4000)
                        .draws()
                        .count())
                .isEqualTo(2000);
        assertThat(posterior
                        .withProgress(Models.stoppingAt("trying"))
                        .tune(SamplerFamily.of(SamplerFamily.Kind.MALA), new Objective.Rate())
                        .partial())
                .isTrue();
    }

    @Test
    void aFallbackStartsThePilotRunWhereStansStartsAreOutside() {
        Posterior far = Posterior.of(Model.of(Chains.target("uniform(10, 12)", null)));
        assertThatThrownBy(() -> far.sample(4000)).hasMessageContaining("no start was found");
        assertThat(far.withFallback(Start.at(11)).sample(4000).summary().get(0).mean())
                .isCloseTo(11, within(0.08));
    }
}
