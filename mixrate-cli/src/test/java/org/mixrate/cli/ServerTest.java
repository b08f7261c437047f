package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.cli.command.Command;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The protocol, from a script of requests. .ci/clients-test covers what needs a live client. */
class ServerTest {
    private static final JsonMapper JSON = JsonMapper.builder().build();
    private static final String WALK = "{'command':'rate','flags':{'target':'normal(0, 1)','sampler':'rwm(step=0.5)'}";

    /** The replies to these lines, in which single quotes stand for double ones. */
    private static List<JsonNode> replies(String... lines) {
        byte[] input = String.join("\n", lines).replace('\'', '"').getBytes(UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(Serving.run(new ByteArrayInputStream(input), out)).isEqualTo(Main.ANSWERED);
        return out.toString(UTF_8)
                .lines()
                // The raw points of a call back stand before the next message.
                .filter(line -> line.contains("{\""))
                .map(line -> line.substring(line.indexOf("{\"")))
                .map(JSON::readTree)
                .filter(message -> !message.has("method"))
                .toList();
    }

    private static String request(int id, String method, String params) {
        return "{'jsonrpc':'2.0','id':" + id + ",'method':'" + method + "','params':" + params + "}";
    }

    @Test
    void anAnswerIsThatOfTheCommandLine() {
        JsonNode result = replies(request(1, "run", WALK + "}")).get(0).get("result");
        JsonNode printed = JSON.readTree(Run.answered("rate --json" + Run.WALK).out());
        assertThat(result.get("answer").propertyNames()).containsExactlyElementsOf(printed.propertyNames());
        assertThat(result.at("/answer/rate")).isEqualTo(printed.get("rate"));
        assertThat(result.get("text").asString())
                .isEqualTo(Run.answered("rate" + Run.WALK).out());
    }

    @Test
    void aPageIsKeptUntilItIsReleased() {
        List<JsonNode> replies = replies(
                request(1, "run", "{'command':'inspect','flags':{'matrix':'../examples/weather.csv'},'keep':true}"),
                request(2, "page", "{'id':1}"),
                "{'jsonrpc':'2.0','method':'release','params':{'id':1}}",
                request(3, "page", "{'id':1}"));
        assertThat(replies).hasSize(3);
        assertThat(replies.get(1).get("result").asString()).contains("<svg", "mixrate inspect --matrix");
        assertThat(replies.get(2).at("/error/code").asInt()).isEqualTo(-32602);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'id':1,|-32700",
                "[1, 2]|-32600",
                "{'id':1,'method':'walk'}|-32601",
                "{'id':1,'method':'run','params':3}|-32602",
                "{'id':1,'method':'run','params':{'command':'rat'}}|1",
                "{'id':1,'method':'run','params':{'command':'rate','flags':{'graph':{'$kind':'graph','values':'?'}}}}|-32602",
                "{'id':1,'method':'run','params':{'command':'sample','flags':{'model':"
                        + "{'$kind':'density','function':0,'name':'f','dimension':2}}}}|2"
            })
    void aBadRequestGetsItsErrorAndTheNextOneItsAnswer(String line, int code) {
        List<JsonNode> replies = replies(line, request(2, "commands", "{}"));
        assertThat(replies.get(0).at("/error/code").asInt()).isEqualTo(code);
        assertThat(replies.get(1).get("result")).hasSameSizeAs(Commands.ALL);
    }

    @Test
    void everyCommandHasAFunctionInEachClient() throws IOException {
        String python = Files.readString(Path.of("../python/src/mixrate/_commands.py"));
        String r = Files.readString(Path.of("../r/R/commands.R"));
        for (Command command : Commands.ALL) {
            assertThat(python).contains("\ndef " + command.name() + "(");
            assertThat(r).contains("\n" + command.name() + " <- function(");
        }
    }

    @Test
    void jsonMayStandInPlaceOfItsFile() throws IOException {
        String line = "inspect --json --at 1,1,1,1,1,1,1,1,1,1 --model ../examples/schools.stan --data ";
        String json = Files.readString(Path.of("../examples/schools.json")).replaceAll("\\s", "");
        assertThat(JSON.readTree(Run.answered(line + json).out()).get("gradient"))
                .isEqualTo(JSON.readTree(
                                Run.answered(line + "../examples/schools.json").out())
                        .get("gradient"));
    }
}
