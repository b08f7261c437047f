package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ThesisTest {
    @TempDir
    Path folder;

    private static List<JsonNode> claims(JsonNode thesis, String key) {
        return thesis.get("claims")
                .valueStream()
                .filter(claim -> claim.get("key").asString().equals(key))
                .toList();
    }

    private static List<String> holds(JsonNode thesis, String key) {
        return claims(thesis, key).stream()
                .map(claim -> claim.get("holds").asString())
                .toList();
    }

    private static double[] values(JsonNode thesis, String key, int index) {
        return claims(thesis, key)
                .get(index)
                .get("values")
                .valueStream()
                .mapToDouble(JsonNode::asDouble)
                .toArray();
    }

    @Test
    void theDefaultsGiveTheReferenceValuesAndSevenFiles() throws IOException {
        Path output = Run.WRITTEN.resolve("thesis");
        assertThat(Run.example("thesis --output thesis").status()).isZero();
        JsonNode thesis = Run.json("thesis");
        assertThat(values(thesis, "figure1Pointwise", 0)).containsExactly(new double[] {0.7934}, within(1e-4));
        assertThat(values(thesis, "figure3", 0)).containsExactly(new double[] {0.515, 0.099, 0.074}, within(1e-3));
        assertThat(values(thesis, "figure3", 1)).containsExactly(new double[] {0.524, 0.537, 0.540}, within(1e-3));
        assertThat(thesis.get("claims").findValuesAsString("holds"))
                .containsExactly("yes", "no", "yes", "yes", "yes", "yes", "yes", "no", "no", "no", "no", "no", "no");
        assertThat(thesis.get("claims")
                        .valueStream()
                        .filter(claim -> claim.get("proved").asBoolean()))
                .containsExactlyElementsOf(claims(thesis, "geometric"));
        assertThat(output.toFile().list())
                .containsExactlyInAnyOrder(
                        "index.html",
                        "figure-1.svg",
                        "figure-1.csv",
                        "figure-2.svg",
                        "figure-2.csv",
                        "figure-3.svg",
                        "figure-3.csv");
        double peak = Files.readAllLines(output.resolve("figure-1.csv")).stream()
                .skip(1)
                .mapToDouble(row -> Double.parseDouble(row.split(",", -1)[2]))
                .max()
                .orElseThrow();
        assertThat(peak).isCloseTo(0.7934, within(1e-3));
    }

    @Test
    void theReferenceHasTheTableOfTheDefaults() throws IOException {
        String reference = Files.readString(Path.of("../docs/thesis.md"));
        assertThat(Run.json("thesis").get("claims").valueStream())
                .hasSize(13)
                .allSatisfy(claim -> assertThat(reference)
                        .contains("| " + claim.get("claim").asString() + " | "
                                + claim.get("computed").asString() + " | "
                                + claim.get("holds").asString() + " |"));
    }

    @Test
    void otherParametersGiveOtherVerdicts() {
        JsonNode thesis = Run.json("thesis --step 6 --sd 2 --lengths 1,1.5,3.14 --leapfrogs 2,20");
        assertThat(holds(thesis, "figure3")).containsExactly("no", "yes", "partly");
        assertThat(holds(thesis, "figure2")).containsExactly("yes");
        assertThat(thesis.get("noteCodes").toString()).contains("beyond-thesis");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --output @file                       | --output: .* is not a folder
            --output @file/below                 | --output: .* cannot be written
            --output @taken                      | --output: .*figure-2.svg' is a folder
            --output @ --report @index.html      | --report and --output name the same file
            --output @new --step 0               | --step: give a number from
            --output @new --step 0.001           | --step must be within a factor of 100 of --sd
            --output @new --leapfrogs 1          | --leapfrogs: give from 1 to 6 numbers above 1
            --output @new --leapfrogs 2.5        | --leapfrogs: hmc.s leapfrogs must be a whole number
            """)
    void badInputLeavesNothing(String flags, String message) throws IOException {
        Files.createFile(folder.resolve("file"));
        Files.createDirectories(folder.resolve("taken/figure-2.svg"));
        Run run = Run.of("thesis " + flags.replace("@", folder + "/"));
        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).containsPattern(message);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "taken");
    }
}
