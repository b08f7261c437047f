package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mixrate.Posterior;
import org.mixrate.Sweeps;
import org.mixrate.TunedAnalysis;
import org.mixrate.Tuner;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Sweep;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.RunLengthResult;
import org.mixrate.result.SweepComparison;
import org.mixrate.result.SweepTuning;
import tools.jackson.databind.JsonNode;

/** Samplers that are given without a step, and the choice among .chain files and their constants. */
class TunedChainsTest {
    private static final String STATE = "parameters { real a; real b; } ";
    private static final String UNBLOCKED =
            STATE + "update { a = normal_rng(0.9 * b, sqrt(0.19)); b = normal_rng(0.9 * a, sqrt(0.19)); }";
    private static final String BLOCKED =
            STATE + "update { a = normal_rng(0, 1); b = normal_rng(0.9 * a, sqrt(0.19)); }";
    private static final String METROPOLIS = "transformed data { real step = 0.5; real scale = 1; } " + STATE + """
            update {
              a = normal_rng(0, scale);
              real p = normal_rng(b, step);
              if (log(uniform_rng(0, 1)) < (b^2 - p^2) / 2) b = p;
            }""";

    @TempDir
    Path folder;

    private String model(String name, String text) throws IOException {
        return " --model '" + Files.writeString(folder.resolve(name), text) + "'";
    }

    /** Gelman, Roberts and Gilks 1996: on a normal target the best step is 2.4, with τ = 4.4. */
    @Test
    void aRandomWalkIsTunedForTheQuestion() {
        JsonNode answer = Run.json("runlength --target 'normal(0, 1)' --sampler rwm");
        assertThat(answer.get("sampler").asString()).startsWith("rwm(step=2.4");
        assertThat(answer.at("/tuned/0/objective").asString()).isEqualTo("precision");
        assertThat(answer.get("autocorrelationTime").asDouble()).isCloseTo(4.4, within(0.05));
        TunedAnalysis.Answer<RunLengthResult> same = Tuner.on(Formula.target("normal(0, 1)"))
                .tuned(SamplerFamily.of(SamplerFamily.Kind.RWM))
                .runLength(RunGoal.DEFAULT);
        assertThat(same.choice().sampler()).hasToString(answer.get("sampler").asString());
    }

    @Test
    void aTunedAnswerIsThatOfItsSettingAlone() {
        Posterior posterior = Posterior.of(Stan.model("parameters { vector[2] x; } model { x ~ std_normal(); }"))
                .withBudget(300_000);
        TunedAnalysis.Answer<RunLengthResult> answer =
                posterior.tuned(SamplerFamily.of(SamplerFamily.Kind.MALA)).runLength(RunGoal.DEFAULT);
        assertThat(answer.choice().cause().is(TuningReason.CHOSEN_FOR_QUESTION)).isTrue();
        assertThat(answer.result().steps().orElseThrow()).isBetween(400.0, 1200.0);
        assertThat(answer.result().steps())
                .isEqualTo(posterior
                        .withSeed(0)
                        .under(answer.choice().sampler())
                        .runLength(RunGoal.DEFAULT)
                        .steps());
    }

    /** The unblocked sweep has the rate 0.9², and the blocked one draws independently. */
    @Test
    void blockingWins() throws IOException {
        JsonNode answer =
                Run.json("compare" + model("one.chain", UNBLOCKED) + model("both.chain", BLOCKED) + " --budget 3e5");
        assertThat(answer.get("bestPerStep").asString()).endsWith("both.chain");
        assertThat(answer.get("bestPerWork").asString()).endsWith("both.chain");
        assertThat(answer.at("/updates/0/bulkRate").asDouble()).isCloseTo(0.81, within(0.02));
        assertThat(answer.get("warnings")).isEmpty();
    }

    /** Updating both coordinates from the old state keeps each margin, and loses their correlation. */
    @Test
    void anotherJointLawIsCalledOut() throws IOException {
        String both = STATE + "update { real old = a; a = normal_rng(0.9 * b, sqrt(0.19));"
                + " b = normal_rng(0.9 * old, sqrt(0.19)); }";
        Report report =
                Run.report("compare" + model("one.chain", BLOCKED) + model("wrong.chain", both) + " --budget 3e5");
        assertThat(report.result().doubts()).singleElement().matches(doubt -> doubt.is(TuningReason.SWEEP_LAWS_DIFFER));
        assertThat(report.story().answer()).doesNotContain("fastest");
        PictureData.assertWhole(report.gallery().get());
    }

    @Test
    void equalLawsAreNotCalledDifferent() {
        List<Sweep> sweeps = List.of(Stan.sweep(UNBLOCKED), Stan.sweep(BLOCKED));
        int seeds = Integer.getInteger("mixrate.seeds", 1);
        int alarms = 0;
        for (int seed = 1; seed <= seeds; seed++) {
            SweepComparison comparison =
                    Sweeps.standard().withSeed(seed).withBudget(100_000).compare(sweeps);
            assertThat(comparison.caveats()).noneMatch(note -> note.is(TuningReason.SWEEP_LAW_UNCHECKED));
            alarms += comparison.doubts().size();
        }
        assertThat(alarms).isLessThanOrEqualTo(seeds / 100);
    }

    /** By quadrature on the line, τ is 4.40 at the step 2.4 and 22.6 at 0.5. */
    @Test
    void aMetropolisStepIsTuned() throws IOException {
        Report report = Run.report(
                "tune" + model("m.chain", METROPOLIS) + " --constant step --objective precision --budget 1e7");
        SweepTuning tuning = (SweepTuning) report.result();
        assertThat(tuning.best().orElseThrow().value()).isBetween(1.7, 3.4);
        assertThat(tuning.gain().orElseThrow()).isCloseTo(22.6 / 4.4, within(0.8));
        PictureData.assertWhole(report.gallery().get());
    }

    @Test
    void aConstantThatChangesTheLawHasNoBestValue() {
        SweepTuning tuning = Sweeps.standard()
                .withBudget(10_000_000)
                .tune(Stan.sweepFamily(METROPOLIS, "{}", "scale"), new Objective.Rate(), 0.9, 1.1);
        assertThat(tuning.best()).isEmpty();
        assertThat(tuning.cause().is(TuningReason.CONSTANT_CHANGES_LAW)).isTrue();
    }
}
