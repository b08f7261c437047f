package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.cli.docs.Reference;
import tools.jackson.databind.JsonNode;

class ProofTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --update 'x = normal_rng((x - sin(x)) / 2, 1);'     | 0.255    | 0.3295
            --graph ../examples/karate.txt                      | 0.933863 | 0.9345
            """)
    void whatIsProvedIsWrittenAndVerified(String chain, double truth, double most) throws IOException {
        Path file = folder.resolve("c.json");
        JsonNode answer = Run.json("rate " + chain + " --prove " + file);
        assertThat(answer.get("evidence").asString()).isEqualTo("proved");
        assertThat(answer.get("rate").asDouble()).isBetween(truth, most);
        assertThat(new Reference().keys("rate").stream().map(Reference.Key::path))
                .containsAll(answer.propertyNames());
        JsonNode verified = Run.json("verify " + file);
        assertThat(verified.get("rate")).isEqualTo(answer.get("rate"));
        assertThat(verified.get("theorem")).isEqualTo(answer.get("theorem"));

        Files.writeString(
                file, Files.readString(file).replaceFirst("\"rate\" : [0-9.]+", "\"rate\" : " + (truth - 1e-5)));
        Run refused = Run.of("verify " + file);
        assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("claims the rate");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --update 'x = normal_rng(x, 1);'                            | no-rate-to-prove
            --log-density '-x^2/2' --support 0,inf --sampler 'rwm(1)'   | not-covered-by-verifier
            --model ../examples/coin.stan --sampler 'mala(0.5)'         | not-covered-by-verifier
            """)
    void withoutAProofTheAnswerIsNumericalAndTheFileUntouched(String chain, String code) throws IOException {
        Path file = Files.writeString(folder.resolve("c.json"), "earlier");
        JsonNode answer = Run.json("rate " + chain + " --prove " + file);
        assertThat(answer.get("evidence").asString()).isEqualTo("numerical");
        assertThat(answer.get("noProofCode").asString()).isEqualTo(code);
        assertThat(answer.get("rate")).isEqualTo(answer.get("numericalRate"));
        assertThat(folder.toFile().list()).containsExactly("c.json");
        assertThat(file).hasContent("earlier");
    }

    @Test
    void ctrlCEndsAProofWithNoFile() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int status = Main.run(
                Run.words("rate --matrix ../examples/weather.csv --json --prove " + folder.resolve("c.json")),
                out,
                new ByteArrayOutputStream(),
                () -> true);
        assertThat(status).isEqualTo(Main.INTERRUPTED);
        assertThat(out.toString(StandardCharsets.UTF_8)).contains("proof-interrupted");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rate --matrix ../examples/weather.csv --prove @no/c.json    | --prove: .* does not exist
            rate --matrix ../examples/weather.csv --prove @c.html       | --prove: .* end its name in .json
            verify                                                      | --certificate is missing
            verify @c.json                                              | there is no such file
            verify @a.json @b.json                                      | belongs to no flag
            verify ../examples/schools.json                             | it has no 'format'
            """)
    void badInputIsRefused(String line, String message) {
        Run run = Run.of(line.replace("@", folder + "/"));
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).containsPattern(message);
        assertThat(folder).isEmptyDirectory();
    }
}
