package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.cli.Run.WALK;
import static org.mixrate.cli.Run.column;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    @Test
    void rateAnswersFirstAndThenSaysHowItWasChecked() {
        assertThat(Run.answered("rate" + WALK).prose())
                .startsWith("The chain converges at rate 0.9177:")
                .contains("lower bound 0.9176", "ω, pointwise 0.7934", "neither gives a rate", "no bound on the rate")
                .containsPattern("at each of \\d+ points from -\\S+ to \\S+,")
                .contains("quantile x g(x) C(x)");
    }

    @Test
    void rateAsJson() {
        JsonNode rate = Run.json("rate" + WALK);
        assertThat(rate.propertyNames())
                .containsExactly(
                        "target",
                        "support",
                        "sampler",
                        "verdict",
                        "reason",
                        "reasonCode",
                        "rate",
                        "rateLower",
                        "supW",
                        "supWPointwise",
                        "curvature",
                        "interval",
                        "supWDetail",
                        "supWPointwiseDetail",
                        "certificate",
                        "version",
                        "seed",
                        "evidence",
                        "partial",
                        "notes",
                        "noteCodes");
        assertThat(rate.get("verdict").asString()).isEqualTo("geometric");
        assertThat(rate.get("evidence").asString()).isEqualTo("numerical");
        assertThat(rate.get("sampler").asString()).isEqualTo("rwm(step=0.5)");
        assertThat(rate.get("rate").asDouble()).isBetween(0.917662, 0.9177);
        assertThat(rate.get("rateLower").asDouble()).isBetween(0.9176, 0.917667);
        assertThat(rate.get("supW").asDouble()).isCloseTo(1, within(1e-4));
        assertThat(rate.get("supWPointwise").asDouble()).isCloseTo(0.793419, within(1e-5));
        assertThat(rate.at("/certificate/points").asInt()).isPositive();
        assertThat(rate.at("/certificate/quantiles/0").propertyNames())
                .containsExactly("probability", "x", "weight", "constant");
    }

    @Test
    void noRateIsAnAnswer() {
        JsonNode rate = Run.json("rate --target 'student_t(3, 0, 1)' --sampler 'rwm(step=2)'");
        assertThat(rate.get("verdict").asString()).isEqualTo("not-geometric");
        assertThat(rate.get("rate").isNull()).isTrue();
        assertThat(rate.get("certificate").isNull()).isTrue();
    }

    @Test
    void profileKeepsTheOrderOfRepeatedPoints() {
        JsonNode points =
                Run.json("profile" + WALK + " --at -1,0 --at 'fmax(0.3, -1)'").get("points");
        assertThat(column(points, "x")).containsExactly(-1.0, 0.0, 0.3);
        assertThat(points.at("/0/w").asDouble()).isCloseTo(0.954128263603, within(1e-8));
        assertThat(points.at("/0/wPointwise").asDouble()).isCloseTo(0.777718876656, within(1e-8));
        assertThat(points.at("/0/rejection").asDouble()).isCloseTo(0.176409386947, within(1e-8));
    }

    @Test
    void rangeHitsItsEndsAndRoundNumbers() {
        assertThat(column(Run.json("profile" + WALK + " --range -1:1:11").get("points"), "x"))
                .containsExactly(-1.0, -0.8, -0.6, -0.4, -0.2, 0.0, 0.2, 0.4, 0.6, 0.8, 1.0);
    }

    @Test
    void csvHoldsTheFiguresOfTheJson() {
        String line = "profile" + WALK + " --at 0,1.7";
        List<String> rows = Run.answered(line + " --csv").out().lines().toList();
        assertThat(rows).hasSize(3).first().isEqualTo("x,w,wPointwise,rejection,error");
        assertThat(List.of(rows.get(2).split(",", -1)).stream().map(Double::valueOf))
                .containsExactlyElementsOf(Run.json(line)
                        .at("/points/1")
                        .valueStream()
                        .map(JsonNode::asDouble)
                        .toList());
    }

    @Test
    void curvatureOfNamedPairsHasNoInfimum() {
        JsonNode curvature = Run.json("curvature" + WALK + " --pair -0.5,0.5 --pair 3,-3");
        assertThat(column(curvature.get("pairs"), "y")).containsExactly(0.5, -3.0);
        assertThat(curvature.at("/pairs/0/kappa").asDouble()).isCloseTo(0.148521723941, within(1e-8));
        assertThat(curvature.get("curvature").isNull()).isTrue();
    }

    @Test
    void curvatureWithoutPairsGivesTheInfimum() {
        JsonNode curvature = Run.json("curvature --target 'normal(0, 1)' --sampler 'ula(step=1)'");
        assertThat(curvature.get("curvature").asDouble()).isCloseTo(0.5, within(1e-8));
    }

    @Test
    void inspectShowsTheHeaviestOfManyModesAndSaysWhereTheRestAre() {
        String rippled = "inspect --log-density cos(x) --support 1,320";
        assertThat(Run.json(rippled).get("modes")).hasSizeGreaterThanOrEqualTo(50);
        assertThat(Run.of(rippled).out()).contains("the heaviest modes. --json gives all");
    }

    @Test
    void inspectNeedsNoSamplerAndTakesLeadingMinusSigns() {
        JsonNode inspection = Run.json("inspect --log-density -x^4/4 --support -inf,0 --at -2,-1");
        assertThat(inspection.get("logDensity").asDouble()).isEqualTo(-4);
        assertThat(inspection.at("/gradient/0").asDouble()).isEqualTo(8);
        assertThat(inspection.get("support").toString()).isEqualTo("[null,0.0]");
        assertThat(inspection.get("sampler").isNull()).isTrue();
        assertThat(column(inspection.get("points"), "gradient")).containsExactly(8.0, 1.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--log-density -hypot(1,x)", "--log-density=-hypot(1,x)"})
    void aFormulaMayLookLikeAFlag(String flag) {
        assertThat(Run.json("inspect " + flag + " --at 0").get("logDensity").asDouble())
                .isCloseTo(-1, within(1e-15));
    }

    @Test
    void threadsChangeNothing() {
        String line = "profile" + WALK + " --range -4:4:500 --csv --threads ";
        assertThat(Run.answered(line + 3)).isEqualTo(Run.answered(line + 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void theLocaleChangesNothing(String tag) {
        List<String> lines =
                List.of("rate" + WALK, "rate --json" + WALK, "profile --at 0.5 --csv" + WALK, "inspect" + WALK);
        List<Run> expected = lines.stream().map(Run::answered).toList();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(lines.stream().map(Run::of)).containsExactlyElementsOf(expected);
        } finally {
            Locale.setDefault(before);
        }
    }
}
