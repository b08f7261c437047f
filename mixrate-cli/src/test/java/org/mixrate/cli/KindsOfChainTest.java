package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Written updates and the circle, through the commands. */
class KindsOfChainTest {
    private static final String AUTOREGRESSION = " --update 'x = normal_rng(0.6 * x, 0.8);'";
    private static final String THREE_DRAWS =
            " --update 'real a = normal_rng(0.9 * x, 1); real b = normal_rng(tanh(a), 1); x = normal_rng(0.9 * b, 1);'";
    private static final String CIRCLE = " --log-density '2 * cos(x)' --support circle --sampler 'rwm(step=1)'";

    @ParameterizedTest
    @ValueSource(strings = {"rate", "profile", "curvature", "inspect", "burnin", "runlength --error 0.1"})
    void everyCommandNamesTheChainAsItWasGiven(String command) {
        assertThat(Run.answered(command + AUTOREGRESSION).prose())
                .contains("normal_rng(0.6 * x, 0.8)")
                .doesNotContain("target", "sampler");
        assertThat(Run.answered(command + CIRCLE).prose()).contains("on the circle");
    }

    @Test
    void anAutoregressionMeetsItsClosedForms() {
        JsonNode rate = Run.json("rate" + AUTOREGRESSION);
        assertThat(rate.get("rate").asDouble()).isBetween(0.599998, 0.6001);
        assertThat(rate.get("update").asString()).contains("normal_rng");
        assertThat(Run.json("inspect" + AUTOREGRESSION).get("sd").asDouble()).isCloseTo(1, within(1e-4));
        assertThat(Run.json("runlength --error 0.1" + AUTOREGRESSION)
                        .get("autocorrelationTime")
                        .asDouble())
                .isCloseTo(4, within(0.002));
    }

    @Test
    void manyDrawsGiveEstimatesThatTheSeedRepeats() {
        String line = "profile --at 0.5" + THREE_DRAWS + " --seed ";
        JsonNode profile = Run.json(line + 1);
        assertThat(profile.get("evidence").asString()).isEqualTo("estimated");
        assertThat(Run.of(line + "1 --json")).isEqualTo(Run.answered(line + "1 --json"));
        assertThat(Run.json(line + 2)).isNotEqualTo(profile);
    }

    @Test
    void theCircleSpeaksOfArcsAndNotOfAMean() {
        assertThat(Run.answered("curvature --pair -3,3" + CIRCLE).prose()).contains("along the shorter arc");
        assertThat(Run.answered("burnin --start 3" + CIRCLE).prose()).contains("the means of sin(x) and cos(x)");
        assertThat(Run.answered("inspect" + CIRCLE).prose())
                .contains("no ordinary mean")
                .doesNotContain("tails");
    }

    @Test
    void anAngleIsDrawnWithItsCosineAndSine() {
        JsonNode summary = Run.json("sample" + CIRCLE).get("summary");
        assertThat(summary.propertyNames()).containsExactly("x", "cos_x", "sin_x");
        assertThat(summary.at("/x/mean").isNull()).isTrue();
    }

    @Test
    void anUpdateThatWandersOffHasNoLawToDescribe() {
        assertThat(Run.answered("inspect --update 'x = normal_rng(x, 1);'").prose())
                .startsWith("No stationary law was found")
                .doesNotContain("quantile");
    }
}
