package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.cli.Run.WALK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** burnin and runlength. */
class RunsTest {
    private static final String FROM_TEN = "burnin" + WALK + " --start 10 --tolerance 0.01";
    private static final String TUNED = "runlength --target 'normal(0, 1)' --sampler 'rwm(step=2.4)' --error 0.01";

    @Test
    void burninAnswersFirstAndKeepsItsTableShort() {
        Run run = Run.answered(FROM_TEN);
        assertThat(run.prose())
                .startsWith("Discard the first 115 steps. From 10, the chain then stays within 0.01 of the target:"
                        + " the mean is off by at most 0.01.")
                .contains("step distance error total variation bound", "the rate 0.9177");
        assertThat(run.out().lines()).hasSizeLessThan(25);
    }

    @Test
    void burninGivesEveryStepUnderItsBound() {
        JsonNode burnin = Run.json(FROM_TEN);
        assertThat(burnin.get("steps").toString()).isEqualTo("115");
        assertThat(burnin.get("bias").isNull()).isTrue();
        assertThat(burnin.at("/distance/1").asDouble()).isCloseTo(9.807536, within(0.002));
        assertThat(burnin.at("/totalVariation/0").asDouble()).isCloseTo(1, within(0.01));
        for (int step = 0; step <= 115; step++) {
            assertThat(burnin.get("distanceSteps").get(step).asInt()).isEqualTo(step);
            assertThat(burnin.get("distance").get(step).asDouble())
                    .isLessThan(burnin.get("bound").get(step).asDouble());
        }
        List<String> rows = Run.answered(FROM_TEN + " --csv").out().lines().toList();
        assertThat(rows)
                .hasSize(1 + burnin.get("distance").size())
                .first()
                .isEqualTo("distanceSteps,distance,distanceError,totalVariation,bound");
    }

    @Test
    void theDefaultsFollowTheTarget() {
        String line = "burnin --target 'normal(0, 5)' --sampler 'rwm(step=10)'";
        JsonNode burnin = Run.json(line);
        assertThat(Math.abs(burnin.get("start").asDouble())).isCloseTo(5 * 3.090232, within(1e-3));
        assertThat(burnin.get("tolerance").asDouble()).isCloseTo(0.5, within(1e-6));
        assertThat(Run.json(line + " --tolerance 0.1sd")).isEqualTo(burnin);
    }

    @Test
    void aStartMayBeADistribution() {
        JsonNode burnin = Run.json("burnin" + WALK + " --start 'normal(0, 10)'");
        assertThat(burnin.get("start").asString()).isEqualTo("normal(0, 10)");
        assertThat(burnin.at("/distance/0").asDouble()).isCloseTo(9 * Math.sqrt(2 / Math.PI), within(0.002));
    }

    @Test
    void aBiasAboveTheToleranceLeavesNoBurnin() {
        String line = "burnin --target 'normal(0, 1)' --sampler 'ula(step=1)' --start 3 --tolerance 0.01";
        assertThat(Run.json(line).get("steps").isNull()).isTrue();
        assertThat(Run.answered(line).prose()).startsWith("No burn-in").contains("0.1234");
    }

    @Test
    void aTargetWithoutAMeanHasNoCurve() {
        String line = "burnin --target 'cauchy(0, 1)' --sampler 'rwm(step=1)' --start 0";
        assertThat(Run.json(line).get("distance")).isEmpty();
        assertThat(Run.answered(line).prose()).startsWith("No burn-in").contains("mean");
    }

    @Test
    void runLengthOfTheState() {
        JsonNode run = Run.json(TUNED);
        assertThat(run.get("of").asString()).isEqualTo("x");
        assertThat(run.get("autocorrelationTime").asDouble()).isCloseTo(4.396755, within(0.002));
        assertThat(run.get("effectiveDrawsPerStep").asDouble()).isCloseTo(1 / 4.396755, within(2e-4));
        assertThat(run.get("steps").isIntegralNumber()).isTrue();
        assertThat(Run.answered(TUNED).prose())
                .matches("After the burn-in, a run of 43,9\\d\\d steps gives the mean of x a standard error of 0.01.*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--target 'normal(0, 30)' --sampler 'rwm(step=70)'",
                "--log-density 'cos(x)' --support circle --sampler 'rwm(step=2)' --of 'cos(x)'",
                "--matrix examples/weather.csv --of rain"
            })
    void theDefaultIsAnErrorInStandardDeviations(String chain) {
        JsonNode run = Run.json("runlength " + chain);
        assertThat(run.get("steps").asDouble())
                .isCloseTo(400 * run.get("autocorrelationTime").asDouble(), within(3.0));
        assertThat(run.get("unit").asString()).isEqualTo("sd");
        assertThat(Run.json("runlength --error 0.05sd " + chain)).isEqualTo(run);
        assertThat(Run.json("runlength --ess 400 " + chain).get("steps")).isEqualTo(run.get("steps"));
    }

    @Test
    void inSpaceEachQuantityHasItsOwnStandardDeviation(@TempDir Path folder) throws IOException {
        Path chain = Files.writeString(
                folder.resolve("m.chain"),
                "parameters { real a; real b; } update { a = normal_rng(0.9 * a, 0.01); b = normal_rng(0, 30); }");
        JsonNode run = Run.json("runlength --model " + chain);
        assertThat(run.get("of").asString()).isEqualTo("a");
        assertThat(run.get("steps").asDouble()).isBetween(400 * 19.0, 400 * 22.0);
    }

    @Test
    void aFiniteChainsQuantileHasAnEffectiveSizeOnly() {
        String line = "runlength --matrix examples/weather.csv";
        JsonNode median = Run.json(line + " --quantile 0.5 --ess 400");
        assertThat(median.get("quantile").asDouble()).isEqualTo(2);
        assertThat(median.get("steps"))
                .isEqualTo(Run.json(line + " --of 'x <= 2'").get("steps"));
        assertThat(Run.answered(line + " --quantile 0.5").prose())
                .startsWith("No run length")
                .contains("atom");
    }

    @Test
    void runLengthOfAnIndicator() {
        JsonNode run = Run.json(TUNED + " --of 'x > 1'");
        assertThat(run.get("mean").asDouble()).isCloseTo(0.158655, within(1e-5));
        assertThat(run.get("steps").asDouble()).isCloseTo(5475, within(6.0));
    }
}
