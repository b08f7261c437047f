package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The commands on Stan models and .chain files. */
class ModelsTest {
    private static final String SCHOOLS = " --model ../examples/schools.stan --data ../examples/schools.json";
    private static final String MALA = SCHOOLS + " --sampler 'mala(step=0.9)' --budget 4e6";
    private static final String COIN = "parameters { real<lower=0, upper=1> theta; } model { theta ~ beta(6, 6); }";

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    @Test
    void burninSaysWhatItMeans() {
        assertThat(Run.answered("burnin --mass diagonal" + MALA).prose())
                .contains("on the unconstrained scale, the mean of every coordinate is off by at most 0.1 sd");
        JsonNode burnin = Run.json("burnin --mass diagonal --lag 100 --pairs 2000" + MALA);
        // A script in NumPy with the same coupling gives 23, and the error of the mean 13.
        assertThat(burnin.get("steps").asInt()).isBetween(20, 32);
        assertThat(burnin.get("stepsLower").asInt()).isBetween(7, 14);
        assertThat(burnin.get("distance").size())
                .isEqualTo(burnin.get("distanceSteps").size());
        assertThat(burnin.get("evidence").asString()).isEqualTo("estimated");
    }

    @Test
    void anAnswerServesAsAMassFile() throws IOException {
        String first = Run.answered("burnin --json" + MALA).out();
        JsonNode again = Run.json("burnin --mass " + file("mass.json", first) + MALA);
        assertThat(again.get("mass").asString()).isEqualTo("given dense");
        assertThat(again.get("distance")).isEqualTo(Run.json("burnin" + MALA).get("distance"));
    }

    @Test
    void theTroubleOfTheCentredSchoolsIsSmallTau() {
        assertThat(Run.answered("profile"
                                + MALA.replace("schools.stan", "schools_centered.stan")
                                        .replace("0.9", "0.4"))
                        .prose())
                .startsWith("The trouble is where log(tau) is small");
    }

    @Test
    void aHalfCauchyScaleKeepsOnlyItsQuantiles() throws IOException {
        JsonNode sample = Run.json(
                "sample --model " + file("scale.stan", "parameters { real<lower=0> s; } model { s ~ cauchy(0, 1); }"));
        assertThat(sample.get("trusted").asBoolean()).isFalse();
        for (String key : List.of("mean", "sd", "meanError"))
            assertThat(sample.at("/summary/s/" + key).isNull()).isTrue();
        assertThat(sample.at("/summary/s/median").asDouble()).isCloseTo(1, within(0.15));
    }

    @Test
    void aCappedEffectiveSizeIsSaidToBe() {
        String antithetic = "sample --update 'x = normal_rng(-0.9 * x, 1);'";
        assertThat(Run.answered(antithetic).prose()).contains("The ESS of x is capped");
        assertThat(Run.json(antithetic).at("/summary/x/essCapped").asBoolean()).isTrue();
    }

    @Test
    void aTableOfDrawsKeepsItsWarnings() {
        assertThat(Run.answered("sample --csv --sampler 'rwm(step=0.01)'" + SCHOOLS)
                        .err())
                .contains("Warning: The chains do not agree");
    }

    @Test
    void oneParameterGetsTheLine() throws IOException {
        String coin = " --model " + file("coin.stan", COIN);
        JsonNode rate = Run.json("rate --sampler 'rwm(step=0.5)'" + coin);
        assertThat(rate.get("evidence").asString()).isEqualTo("numerical");
        JsonNode massed =
                Run.json("rate --sampler 'rwm(step=0.25)' --mass " + file("m.json", "{\"inv_metric\": [4]}") + coin);
        assertThat(massed.get("rate")).isEqualTo(rate.get("rate"));
        assertThat(massed.get("sampler").asString()).isEqualTo("rwm(step=0.25)");
        assertThat(Run.json("runlength --sampler 'rwm(step=1)' --of theta --error 0.01" + coin)
                        .get("mean")
                        .asDouble())
                .isCloseTo(0.5, within(1e-6));
        assertThat(Run.json("tune --sampler rwm --mass " + folder.resolve("m.json") + coin)
                        .get("step")
                        .asDouble())
                .isCloseTo(Run.json("tune --sampler rwm" + coin).get("step").asDouble() / 2, withinPercentage(0.1));
        assertThat(Run.json("burnin --sampler 'rwm(step=1)' --pairs 500" + coin)
                        .get("evidence")
                        .asString())
                .isEqualTo("estimated");
    }

    @Test
    void aWideBracketGivesNoSingleFigure() {
        JsonNode linear = Run.json("curvature --model examples/gibbs.chain --pair 0,0,0,1")
                .at("/pairs/0");
        // The step moves the two means apart by (0.8, 0.64).
        assertThat(linear.get("kappa").asDouble()).isCloseTo(1 - Math.hypot(0.8, 0.64), within(1e-6));
        JsonNode close = Run.json("curvature --pair 0,1e-6" + MALA).at("/pairs/0");
        assertThat(close.get("kappa").isNull()).isTrue();
        assertThat(close.get("kappaLower").asDouble())
                .isLessThan(close.get("kappaUpper").asDouble());
    }

    @Test
    void anIndependenceSamplerTakesNoMass() {
        String line =
                "profile --at 0,0,0,0,0,0,0,0,0,0 --budget 1e5 --sampler 'independence(student_t(4, 0, 3))'" + SCHOOLS;
        assertThat(Run.json(line).get("mass").asString()).isEqualTo("identity");
        assertThat(Run.of(line + " --mass diagonal").err())
                .contains("--mass has no bearing on an independence sampler");
    }

    @Test
    void aModelThatTheLineRefusesIsStillRead() throws IOException {
        JsonNode read = Run.json(
                "inspect --at 2 --model " + file("m.stan", "parameters { real x; } model { target += 3 * x; }"));
        assertThat(read.get("gradient").get(0).asDouble()).isEqualTo(3);
    }

    @Test
    void aStartTooFarForTheBudgetIsToldWhereTheBulkIs() throws IOException {
        String far = "burnin --sampler 'rwm(1)' --budget 2e6 --model "
                + file("far.stan", "parameters { real a; real b; } model { a ~ normal(5e5, 1); b ~ normal(0, 1); }");
        String note = Run.json(far).get("notes").get(0).asString();
        assertThat(note).contains("start nearer the bulk, whose mean is ");
        String mean =
                note.substring(note.lastIndexOf(" is ") + 4).split(" ", -1)[0].replaceFirst("\\.$", "");
        assertThat(Run.json(far + " --start " + mean).get("steps").asInt()).isBetween(1, 100);
    }

    @Test
    void aMissingValueInTheDataIsNamed() throws IOException {
        Run run = Run.of("sample --model "
                + file("n.stan", "data { vector[2] x; } parameters { real a; real b; } model { b ~ normal(a * x, 1); }")
                + " --data " + file("n.json", "{\"x\": [1, NaN]}"));
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).contains("x in ", "holds a NaN");
    }

    @Test
    void anUpdateNeedsNoSampler() {
        String gibbs = " --model examples/gibbs.chain";
        assertThat(Run.json("rate --budget 1e7" + gibbs).get("rate").asDouble()).isCloseTo(0.64, within(0.02));
        assertThat(Run.json("runlength --budget 1e7 --error 0.01 --of 'a - b'" + gibbs)
                        .get("sd")
                        .asDouble())
                .isCloseTo(Math.sqrt(0.4), within(0.01));
        assertThat(Run.json("inspect" + gibbs).get("draws").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inspect",
                "sample",
                "rate",
                "profile",
                "curvature",
                "burnin",
                "burnin --start 9",
                "runlength --error 0.1",
                "compare --sampler 'rwm(step=1)'"
            })
    void everyAnswerHasItsPageAndItsTable(String command) throws IOException {
        Path page = folder.resolve("page.html");
        String flags = command.equals("inspect") ? SCHOOLS : MALA.replace("4e6", "1e6");
        assertThat(Run.answered(command + flags + " --csv --report " + page + " --plot " + folder.resolve("plot.svg"))
                        .out())
                .contains(",");
        assertThat(Files.readString(page)).contains("<svg").doesNotContain("NaN");
    }

    @Test
    void tuningHasItsPageAndItsErrors() throws IOException {
        JsonNode tuning = Run.json("tune --sampler mala --objective burnin --budget 4e6 --report "
                + folder.resolve("page.html") + SCHOOLS);
        assertThat(tuning.get("step").asDouble()).isBetween(0.6, 1.2);
        assertThat(tuning.get("workError").asDouble()).isPositive();
        assertThat(tuning.at("/rule/acceptance").asDouble()).isCloseTo(0.574, within(0.02));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sample",
                "rate",
                "profile",
                "curvature",
                "burnin",
                "runlength --error 0.1",
                "compare --sampler 'rwm(step=1)'",
                "tune"
            })
    void ctrlCGivesAPartialAnswer(String command) {
        String flags = command.equals("tune") ? SCHOOLS + " --sampler mala" : MALA;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = Main.run(
                Run.words(command + flags + " --report " + folder.resolve("page.html")),
                out,
                new ByteArrayOutputStream(),
                () -> true);
        assertThat(status).isEqualTo(Main.INTERRUPTED);
        assertThat(out.toString(StandardCharsets.UTF_8)).startsWith("Partial answer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            burnin --start 1,2                    | --start: the start has 2 numbers, and the state has 10
            burnin --pairs 3                      | --pairs: the number of pairs must be
            burnin --mass dens                    | --mass: choose dense, diagonal or identity
            burnin --support 0,inf                | --model and --support cannot be combined
            profile --at 1,2                      | --at: a point needs 10 numbers
            profile --range 0:1:3                 | --range is for chains with one parameter
            curvature --pair 1,2,3                | --pair: a pair needs 20 numbers
            runlength --error 0.1 --of sigma      | --of:
            sample --draws 1e9                    | would not fit in memory
            sample --output ../examples/x.json    | end its name in .csv
            """)
    void badInputIsRefusedByName(String command, String words) {
        Run run = Run.of(command + SCHOOLS + " --sampler 'mala(step=1)'");
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).contains(words);
    }

    @Test
    void aTargetWithoutASamplerIsPointedToTune() {
        Run run = Run.of("burnin --target normal(0,1) --pairs 100");
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).contains("--sampler is missing", "mixrate tune finds a good step");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            {"inv_metric": [1, 1, 1]}             | has 3 coordinates, and the model has 2
            {"inv_metric": [1, -1]}               | entry 2 is -1
            {"inv_metric": [[1, 2], [2, 1]]}      | not positive definite
            {"inv_metric": [[1, 0.5], [0, 1]]}    | symmetric
            {"inv_metric": [[1, 0], [0]]}         | square
            {"inv_metric": [1, "a"]}              | list of numbers
            {"inv_metric": [1, 1                  | not valid JSON
            {"metric": [1, 1]}                    | no key inv_metric
            """)
    void aBadMassFileIsRefused(String json, String words) throws IOException {
        String model = file("m.stan", "parameters { vector[2] x; } model { x ~ std_normal(); }");
        Run run = Run.of("sample --model " + model + " --mass " + file("m.json", json));
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).contains("--mass", words);
    }

    @Test
    void aGivenStartIsShownOnTheParametersOwnScale() {
        assertThat(Run.answered(
                                "burnin --model examples/schools.stan --data examples/schools.json --sampler 'barker(1)'"
                                        + " --start 1,1,1,1,1,1,1,1,1,1 --pairs 64")
                        .prose())
                .contains("stands for tau = 2.718.");
    }
}
