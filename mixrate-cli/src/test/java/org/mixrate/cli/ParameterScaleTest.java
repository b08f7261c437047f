package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A transformed coordinate is named as such, and run lengths are about the parameters themselves. */
class ParameterScaleTest {
    private static final String COIN = " --model examples/coin.stan --sampler 'rwm(step=1.5)'";
    private static final String SCALE = "parameters { real<lower=0> s; real m; } model { m ~ normal(0, 1); s ~ ";

    @TempDir
    Path folder;

    private String model(String text) throws IOException {
        return " --model " + Files.writeString(folder.resolve("m.stan"), text);
    }

    @Test
    void aDirectionKeepsItsNameAndGainsALabel() throws IOException {
        String line = "rate --sampler 'rwm(step=1)' --mass identity --budget 1e6" + model(SCALE + "lognormal(0, 3); }");
        JsonNode rate = Run.json(line);
        assertThat(rate.get("coordinates")).hasToString("[\"s\",\"m\"]");
        assertThat(rate.get("coordinateLabels")).hasToString("[\"log(s)\",\"m\"]");
        assertThat(rate.at("/direction/0/name").asString()).isEqualTo("s");
        assertThat(rate.at("/direction/0/label").asString()).isEqualTo("log(s)");
        assertThat(Run.answered(line).prose()).contains("The coordinate log(s) is the slowest.");
    }

    @Test
    void aModeIsGivenInTheParametersOwnUnits() throws IOException {
        String twin = model("parameters { real<lower=0> s; real m; } model { m ~ normal(0, 1);"
                + " target += log_mix(0.7, lognormal_lpdf(s | 0, 0.05), lognormal_lpdf(s | log(5), 0.05)); }");
        assertThat(Run.answered("runlength --sampler 'rwm(step=0.5)' --budget 1e6" + twin)
                        .prose())
                .contains("one at s = 5 ");
    }

    @Test
    void oneParameterIsNamedInTextAndPictures() throws IOException {
        Path page = folder.resolve("page.html");
        assertThat(Run.answered("profile --at 0 --report " + page + COIN.replace("examples", "../examples"))
                        .prose())
                .contains("at theta = 0.5 (x = 0)", "Here x is logit(theta)");
        assertThat(Files.readString(page)).contains("x = logit(theta)");
        // The 2.5% quantile of beta(7, 5).
        assertThat(Run.json("inspect" + COIN).at("/quantiles/1/parameter").asDouble())
                .isCloseTo(0.3079, within(1e-4));
    }

    @Test
    void oneParameterIsTimedOnItsOwnScale() {
        JsonNode length = Run.json("runlength" + COIN);
        assertThat(length.get("of").asString()).isEqualTo("theta");
        assertThat(length.get("mean").asDouble()).isCloseTo(7.0 / 12, within(1e-6));
        assertThat(Run.json("compare" + COIN + " --sampler 'rwm(step=1)'").at("/samplers/0/autocorrelationTime"))
                .isEqualTo(length.get("autocorrelationTime"))
                .isNotEqualTo(Run.json("runlength --of x" + COIN).get("autocorrelationTime"));
        assertThat(Run.json("tune --sampler rwm --objective precision --model examples/coin.stan")
                        .get("of")
                        .asString())
                .isEqualTo("theta");
    }

    @Test
    void runLengthsListTheParameters() throws IOException {
        String line = "runlength --sampler 'rwm(step=1.5)' --budget 2e6" + model(SCALE + "gamma(5, 1); }");
        assertThat(Run.json(line).at("/means/0/mean").asDouble()).isCloseTo(5, within(0.1));
        JsonNode coordinate = Run.json(line + " --of x").at("/means/0");
        assertThat(coordinate.get("of").asString()).isEqualTo("s");
        assertThat(coordinate.get("label").asString()).isEqualTo("log(s)");
        // The digamma function at 5.
        assertThat(coordinate.get("mean").asDouble()).isCloseTo(1.506, within(0.02));
    }

    @Test
    void theStepsOfOthersDoNotPassForThoseOfParametersThatCouldNotBeMeasured() {
        // With so long a step, MALA sticks where tau is large.
        String line =
                "runlength --model examples/schools.stan --data examples/schools.json --sampler 'mala(step=0.9)' --budget 1e7";
        assertThat(Run.answered(line).prose())
                .startsWith("No run length")
                .contains("all but tau", "which may need far more");
    }

    @Test
    void aParameterWithoutAVarianceDoesNotSilenceTheRest() throws IOException {
        String heavy = " --budget 2e6" + model(SCALE + "cauchy(0, 1); }");
        String line = "runlength --sampler 'rwm(step=1.5)'" + heavy;
        JsonNode length = Run.json(line);
        assertThat(length.get("steps").isNull()).isTrue();
        assertThat(length.at("/omitted/0/of").asString()).isEqualTo("s");
        assertThat(length.at("/means/0/of").asString()).isEqualTo("m");
        assertThat(Run.answered(line).prose()).contains("every parameter but s ", "has no mean");
        JsonNode compared = Run.json("compare --sampler 'rwm(step=1.5)' --sampler 'rwm(step=1)'" + heavy);
        assertThat(compared.at("/samplers/0/autocorrelationTime")).isEqualTo(length.at("/means/0/autocorrelationTime"));
        assertThat(compared.get("notes").toString()).contains("leaves out s,");
        assertThat(compared.get("noteCodes").toString()).contains("tau-omits-a-parameter");
        JsonNode tuned = Run.json("tune --sampler rwm --objective precision" + heavy);
        assertThat(tuned.get("step").isNumber()).isTrue();
        assertThat(tuned.get("notes").toString()).contains("judged without s,");
    }
}
